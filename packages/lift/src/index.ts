export { isFloor, type LiftRow } from './analysis/log-index.js';
export { measureLift } from './analysis/measure-lift.js';
export type { LiftOptions } from './analysis/options.js';
export type * from './analysis/result.js';
export { inspectArchive } from './readers/inspect.js';
export { isToolLog, readLogs, type ReadLogsOptions, type RunLog } from './readers/read-logs.js';
export type { LogKeys, LogSource } from './readers/reading.js';
