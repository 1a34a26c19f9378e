import {
  type CheckedOptions,
  type GivenOptions,
  type JobControls,
  option,
  optionName,
  quote,
  type Records,
  refuse,
  toScale,
} from '@floor/core';
import { type LoggedBenchmark, logOptions, type ReadLogsOptions } from '@floor/results';
import type { Interval } from '@floor/stats';
import type { LiftSettings } from './result.js';

/** What a lift and a comparison both need to know of the scores. */
export const scoreOptions = {
  scale: option.scale('the lowest and highest possible score (default: 0-1, or what holds the scores)'),
  lowerIsBetter: logOptions.lowerIsBetter,
  subset: option.switch('tasks that a system or a floor lacks were left out on purpose'),
};

/** The options of `measureLift`, besides those that say how a log is read. @internal */
export const liftOptions = {
  bar: option.number('the lift that the low end of its interval must be above (default: 0)'),
  floor: option.choice(
    ['best-single', 'per-task'],
    'hold candidates against the best floor overall (the default), or the best on each task',
    { value: 'kind' },
  ),
  window: option.text('how far apart floor and candidate may run (default: 24h)', { value: 'time' }),
  resolve: option.number('say how many tasks would show a lift of this size', { above: 0 }),
  ...scoreOptions,
  resamples: option.integer('bootstrap resamples (default: 10000)', { min: 1000, max: 1_000_000 }),
  seed: option.seed(),
};

/** What a program, and no flag, can tell a lift or a comparison. */
export interface LogContext extends ReadLogsOptions, Pick<JobControls, 'signal' | 'onProgress'> {
  /** Records of `task_id` and `weight`, and of `benchmark` if there are several. */
  weights?: Records;
  /** People's labels of some tasks, as a run log, where the scores are a judge's. They then set the verdict. */
  human?: Records | undefined;
  /** False to take tasks as the units, though the rows have clusters. */
  clustered?: boolean;
}

/** The floor, the bar and the resampling of a lift. */
export interface LiftOptions extends GivenOptions<typeof liftOptions>, LogContext {
  /** Solvers whose log lacks tasks that it cannot name. */
  cutOff?: readonly string[];
  /** Solvers whose rows do not agree with a frozen pack. */
  brokenLock?: readonly string[];
}

const HOURS: Record<string, number> = { s: 1 / 3600, m: 1 / 60, h: 1, d: 24, w: 168 };

export function refuseOption(key: string, expected: string, found: unknown): never {
  refuse('bad_flag', `${optionName(key)} cannot be used.`, { expected, found: quote(found), option: key });
}

function hoursIn(window: string): number {
  const [, count, unit = ''] = /^(\d+(?:\.\d+)?) ?([a-z])$/.exec(window.trim()) ?? [];
  return Number(count) * (HOURS[unit] ?? refuseOption('window', 'a time such as 90m, 24h or 7d', window));
}

/** A scale that the option `key` states, which must hold the scores that were seen. */
export function statedRange(key: string, text: string, seen: Interval): Interval {
  const { min, max } = toScale(text) ?? refuseOption(key, 'the lowest and highest score, such as 1-5', text);
  if (seen.low < min || seen.high > max)
    refuseOption(key, `a scale that holds the scores, which run from ${seen.low} to ${seen.high}`, text);
  return { low: min, high: max };
}

/** A distance on a scale, which the option `key` may give as a percentage. One that spans the scale would pass anything. */
export function amountOn({ low, high }: Interval, key: string, given: number | string = 0): number {
  const amount =
    typeof given === 'number' ? given : Number(((parseFloat(given) / 100) * (high - low)).toPrecision(12));
  if (Math.abs(amount) < high - low) return amount;
  const expected = `less than the scale of ${low} to ${high}, in its points or as a percentage such as 3%`;
  return refuseOption(key, expected, given);
}

/** Scores that are no shares, on no stated scale, may be costs. */
export function requireDirection(logged: LoggedBenchmark | undefined, seen: Interval): void {
  if (logged?.unknownMetric === undefined || logged.scale || (seen.low >= 0 && seen.high <= 1)) return;
  const message = `Is a higher ${quote(logged.unknownMetric)} better? If so, give its lowest and highest value with ${optionName('scale')}. If not, give ${optionName('lowerIsBetter')}.`;
  refuse('unknown_direction', message, { option: 'scale' });
}

/** The checked options with their defaults, and what the log settles. */
export function settingsOf(
  options: CheckedOptions<typeof liftOptions>,
  ofLog: Pick<LiftSettings, 'range' | 'clustered' | 'lowerIsBetter' | 'weights' | 'corrected'>,
): LiftSettings {
  const { floor = 'best-single', bar = 0, seed = 7, resamples = 10_000, subset = false } = options;
  if (bar < ofLog.range.low - ofLog.range.high) amountOn(ofLog.range, 'bar', bar);
  const windowHours = hoursIn(options.window ?? '24h');
  return { floor, windowHours, bar, resolve: options.resolve ?? null, seed, resamples, subset, ...ofLog };
}
