import { type CheckedOptions, type GivenOptions, option } from '@floor/core';
import { type LogContext, scoreOptions } from '../analysis/options.js';

/** The options of `compareSystems`, besides those that say how a log is read. @internal */
export const compareOptions = {
  baseline: option.text('the system to beat; without one, all systems are ranked', { value: 'name' }),
  candidate: option.text('the system on trial (default: the other one, if there are two)', { value: 'name' }),
  margin: option.amount(
    'how much worse the candidate may be and still pass, such as 0.03 or 3% (default: 0)',
  ),
  ...scoreOptions,
  benchmarkScale: option.texts("one benchmark's own scale, such as mt-bench=1-10", { value: 'name=min-max' }),
  lowerIsBetterIn: option.texts('a benchmark in which lower is better, among others', { value: 'name' }),
};

/** The systems to compare, and the margin. */
export interface CompareOptions extends GivenOptions<typeof compareOptions>, LogContext {}

export type CheckedCompareOptions = CheckedOptions<typeof compareOptions>;
