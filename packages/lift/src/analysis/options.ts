import { InputError, type JobControls, quote } from '@floor/core';
import type { Interval } from '@floor/stats';
import type { LiftSettings } from './result.js';

/** The floor, the bar and the resampling of a lift. */
export interface LiftOptions extends Pick<JobControls, 'signal' | 'onProgress'> {
  /** Which floor leads, and is held to the bar. The best single floor unless set. */
  floor?: 'best-single' | 'per-task';
  /** How far apart a floor and a candidate may run, such as `90m`, `24h` (the default) or `7d`. */
  window?: string;
  /** What the low end of the interval must be above; 0 unless set. */
  bar?: number;
  /** The lift to give sample-size advice for; the observed one unless set. */
  resolve?: number;
  /** The lowest and highest possible score, such as `1-5`. */
  scale?: string;
  seed?: number;
  resamples?: number;
  /** Resample the rows' `cluster` values instead of tasks. */
  clustered?: boolean;
  /** Solvers whose log lacks tasks that it cannot name. */
  cutOff?: readonly string[];
  /** Solvers whose rows do not agree with a frozen pack. */
  brokenLock?: readonly string[];
}

const HOURS = new Map([
  ['s', 1 / 3600],
  ['m', 1 / 60],
  ['h', 1],
  ['d', 24],
  ['w', 168],
]);
const RESAMPLES = { least: 1000, most: 1_000_000 };

function refuse(flag: string, expected: string, found: unknown): never {
  throw new InputError({
    code: 'bad_flag',
    message: `${flag} cannot be used.`,
    expected,
    found: quote(found),
  });
}

function hoursIn(window: string): number {
  const [, count, unit = ''] = /^(\d+(?:\.\d+)?) ?([a-z])$/.exec(window.trim()) ?? [];
  const hours = HOURS.get(unit);
  return hours === undefined
    ? refuse('--window', 'a time such as 90m, 24h or 7d', window)
    : Number(count) * hours;
}

function rangeOf(scale: string | undefined, seen: Interval): Interval {
  if (scale === undefined) return { low: Math.min(0, seen.low), high: Math.max(1, seen.high) };
  const [, low, high] = /^(-?[\d.]+)(?:-|\.\.)(-?[\d.]+)$/.exec(scale.trim())?.map(Number) ?? [];
  if (!(low! < high!)) refuse('--scale', 'the lowest and highest score, such as 1-5', scale);
  if (seen.low < low! || seen.high > high!) {
    refuse('--scale', `a scale that holds the scores, which run from ${seen.low} to ${seen.high}`, scale);
  }
  return { low: low!, high: high! };
}

/** The options with their defaults, checked. `seen` spans the scores in the log. */
export function settingsOf(options: LiftOptions, seen: Interval): LiftSettings {
  const { floor = 'best-single', bar = 0, seed = 7, resamples = 10_000, resolve = 1 } = options;
  if (!['best-single', 'per-task'].includes(floor)) refuse('--floor', 'best-single or per-task', floor);
  if (!Number.isFinite(bar)) refuse('--bar', 'a number', bar);
  if (!(resolve > 0)) refuse('--resolve', 'a lift above 0', resolve);
  if (!Number.isInteger(resamples) || resamples < RESAMPLES.least || resamples > RESAMPLES.most) {
    refuse('--resamples', 'a whole number from 1,000 to 1,000,000', resamples);
  }
  return {
    floor,
    windowHours: hoursIn(options.window ?? '24h'),
    bar,
    resolve: options.resolve ?? null,
    seed,
    resamples,
    range: rangeOf(options.scale, seen),
    clustered: options.clustered ?? false,
  };
}
