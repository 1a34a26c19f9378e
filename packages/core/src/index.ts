export { isBlank, toBoolean, toNumber, toText } from './cell.js';
export { groupBy } from './group.js';
export { hashJson, sha256 } from './hash.js';
export { describeFault, type Fault, FaultList, InputError, quote } from './input-error.js';
export type { JobControls, Pool, Progress, Warning } from './job.js';
export type { RunLogRow } from './run-log.js';
export { findColumn, requireColumn, type Row, type Table, tableOf, valueAt } from './table.js';
export { compareText, countOf, listSome, UNSPACED_SCRIPTS, withThousands } from './text.js';
export { type Timestamp, toTimestamp } from './timestamp.js';
