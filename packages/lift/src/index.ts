export { inspectArchive, isFloor, isToolLog, lmEvalResultsFile } from '@floor/results';
export { LogImporter, logOptions, readLogs, type ReadLogsOptions } from '@floor/results';
export type { Doubt, FigureCheck, GivenRow, LoggedBenchmark, LoggedOutput } from '@floor/results';
export type { LogInput, LogKeys, LogSource, ResultRow, RunLog } from '@floor/results';
export { measureLift } from './analysis/measure-lift.js';
export { liftOptions, type LiftOptions } from './analysis/options.js';
export type * from './analysis/result.js';

export { builtInFloors, type FloorOptions, type FloorSolver } from './harness/floors.js';
export { checkAgainstPack, frozenRepeats, type PackCheck, type PackLock, parseLock } from './harness/lock.js';
export { choiceTasks, PACK_ROLES, type PackKeys, readTasks, type Task } from './harness/pack.js';
export type { FreezeResult, RunResult } from './harness/results.js';
export { type Marking, markReply, SCORER_REVISION } from './harness/scorers.js';
export { SCORERS, type Setup } from './harness/setup-schema.js';
export { setupFor } from './harness/setup.js';
export { promptFor, templateColumns } from './harness/template.js';

export { compareSystems } from './compare/compare-systems.js';
export { compareOptions, type CompareOptions } from './compare/options.js';
export type * from './compare/result.js';
export { planPower, powerOptions, type PowerOptions, type PowerResult } from './power/plan-power.js';
export type { RepeatFigures } from './analysis/repeats.js';
export { analyseItems, itemsOptions, type ItemsOptions } from './items/analyse-items.js';
export type { Item } from './items/join.js';
export type { ItemsResult, Reranking, Suspect } from './items/result.js';
