export type { Outcome, OutputFile } from './outcome.js';
export { commandLine } from './command-line.js';
export { jsonText } from './json-text.js';
