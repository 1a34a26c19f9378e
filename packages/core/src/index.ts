export { bigintAsText, guardCell, isBlank, toBoolean, toNumber, toText, unguardCell } from './cell.js';
export { dateOrderOf } from './date-order.js';
export { type Embed, unitVectors } from './embed.js';
export { countBy, distinct, groupBy, sumOf } from './group.js';
export { hashJson, sha256 } from './hash.js';
export { describeFault, type Fault, FaultList, InputError, quote, refuse } from './input-error.js';
export { type JobControls, type Pool, type Progress, type Warning, warningsFrom } from './job.js';
export { expandLiteral } from './literal.js';
export type { Model, ModelFailure, ModelReply } from './model.js';
export { flagOf, optionName, type Speller, spellOptions } from './option-name.js';
export {
  type CheckedOptions,
  checkOptions,
  type GivenOptions,
  type Option,
  option,
  type OptionShape,
  type OptionSpec,
  pickOptions,
} from './options.js';
export { baseName } from './path.js';
export { type Absent, present, sentences } from './present.js';
export { withoutReasoning } from './reasoning.js';
export { readRoles, type Role, type RoleColumns, type RoleKeys, roleOptions, type Roles } from './roles.js';
export { type Scale, toScale } from './scale.js';
export { systemFault } from './system-fault.js';
export {
  findColumn,
  isRecord,
  missingColumn,
  type Records,
  requireColumn,
  type Row,
  type Table,
  tableOf,
  tablesOf,
  valueAt,
  withCells,
} from './table.js';
export {
  compareText,
  countOf,
  listSome,
  shellWord,
  truncate,
  UNSPACED_SCRIPTS,
  withThousands,
} from './text.js';
export { type DateOrder, type Timestamp, toTimestamp } from './timestamp.js';
