import { option, type Speller } from '@floor/core';
import { spellAsFlag } from '@floor/pipeline';

/** The options that the CLI adds to every job. */
export const COMMON_OPTIONS = {
  json: option.switch('print the result, or the fault, as one JSON object'),
  html: option.output('write the report as one self-contained page'),
  markdown: option.output('write a summary for a pull request'),
  verbose: option.switch('print all of the evidence, and not only what fits a screen'),
  quiet: option.switch('show no progress and no notices'),
  jobs: option.integer('threads to use, where the work can be shared (default: all cores)', { min: 1 }),
  config: option.input('read flags from a JSON file; those typed here win'),
};

/** Spells these options as flags, and leaves other words in backticks alone. */
export const flagSpeller =
  (keys: readonly string[]): Speller =>
  (key, value) =>
    keys.includes(key) ? spellAsFlag(key, value) : undefined;
