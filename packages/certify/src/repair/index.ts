export { type FixName, repairOptions } from './options.js';
export { repair, type RepairOptions } from './repair.js';
export type { Repair, RepairResult } from './result.js';
export { versionHash, type Worksheet } from './worksheet/sheet.js';
export { openSource } from './version.js';
export { decisionSheet } from './worksheet/decisions.js';
export { applyWorksheet, worksheetVersion } from './worksheet/read-edits.js';
