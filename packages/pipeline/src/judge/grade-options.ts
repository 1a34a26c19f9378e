import { type CheckedOptions, option } from '@floor/core';
import type { InputFile } from '@floor/io';
import { gradingOptions, judgeOptions, settingOptions } from '@floor/judge-metrics';
import { modelOptions } from '../models/options.js';

const { bar, metric, interval, sigmaRun, decline, subset, missing, resamples } = settingOptions;

/** The options of `floor grade` that are not files to read. */
export const gradeOptions = {
  out: option.output('the log of judgments; a run goes on where it stopped (default: judgments.jsonl)'),
  ...modelOptions,
  scale: option.scale("the rubric's range (default: 1-5)"),
  scorePattern: option.text(
    "a regular expression whose group is a reply's score, or whose two are A's and B's",
    { value: 'regex' },
  ),
  dryRun: option.switch('print one prompt and the number of calls, and ask nothing'),
  ...gradingOptions,
  sampleSize: judgeOptions.sampleSize,
  ...{ bar, metric, interval, sigmaRun, decline, subset, missing, resamples },
};

export type GradeOptions = CheckedOptions<typeof gradeOptions> & { emitSample?: string };

export type GradeFiles = Partial<Record<'rubric' | 'pack' | 'human' | 'plan' | 'lock', InputFile>> & {
  answers: InputFile;
};
