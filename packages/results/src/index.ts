export type { Format, ImportContext, LogSource } from './format.js';
export { inspectArchive } from './formats/inspect-archive.js';
export { lmEvalResultsFile } from './formats/lm-eval.js';
export { LogImporter } from './log-importer.js';
export { type Attempt, type GivenRow, type Matrix, matrixOf, scoresByTask, type Solver } from './matrix.js';
export { isToolLog, readLogs } from './read-logs.js';
export { isFloor, type ResultRow, type Tally, type Winner } from './row.js';
export type { LogInput } from './run-log/open-log.js';
export { type LogKeys, logOptions, type ReadLogsOptions } from './run-log/options.js';
export type * from './run-log/run-log.js';

// For the packages that analyse results.
export { commonestAnswers, foldAnswer, resultOf, toTargets } from './answers.js';
export { stemOf } from './format.js';
export { ImportedLog } from './imported-log.js';
export { POINTS, seriesKey } from './judgments/figures.js';
export { type GradingRecord, type Judgment, type Source, type ToolFigure } from './judgments/judgment.js';
export { judgmentImporter, readJudgments } from './judgments/read-judgments.js';
export {
  CATEGORY_ROLE,
  ID_NAMES,
  QUESTION_NAMES,
  type SheetOptions,
  sheetOptions,
  SYSTEM_ROLE,
} from './judgments/roles.js';
export { parseScale, type ScaleInput, scaleText, TOLERANCE } from './judgments/scale.js';
export { isScored, NOT_RUN, taskScore, tasksOf } from './matrix.js';
export { observationImporter, readObservations } from './observations/read-observations.js';
export { OBSERVATION_ROLES } from './observations/roles.js';
export { matchesIn, type Mention, objectsIn } from './rating/mentions.js';
export { ownRatings } from './rating/own-words.js';
export { scorePatternOf } from './rating/pattern.js';
export { axesIn, bracketedIn, type Rating, ratingIn, ratingOf, readable } from './rating/rating.js';
export { areSources, importAll } from './read-logs.js';
export { CONTEXT_KEYS, isRunLog, openLog } from './run-log/open-log.js';
export { JUDGMENT_FORMAT } from './tables/grade-log.js';
export { lengthOf, plainText, recordsOf, TableRecord } from './tables/record.js';
export { itemColumn } from './tables/sheet-columns.js';
export { parseTime } from './time.js';
