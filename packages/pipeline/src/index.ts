export type { Outcome, OutputFile } from './outcome.js';
