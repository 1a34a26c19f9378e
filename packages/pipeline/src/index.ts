export { commandLine, parseCommandLine, type ParsedCommand, spellAsFlag } from './command-line.js';
export { type Environment, pathIn, type Reservation } from './environment.js';
export { type AnyJob, defineJob, describeJob, isSelfContained, type JobDescription } from './job.js';
export { jsonText } from './json-text.js';
export { loadJob } from './load-job.js';
export type { Outcome, OutputFile } from './outcome.js';
export { folderOptions, inFolder } from './output-folder.js';
export { type CommandSpeller, spelledOutcome, spelledReport } from './spelling.js';
export type { Embedder } from './vectors/options.js';
