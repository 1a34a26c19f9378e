import { type CheckedOptions, type GivenOptions, option } from '@floor/core';
import { sheetOptions } from '@floor/results';

/** The three ratios, headline first. */
export const RATIOS = ['floorAdjusted', 'raw', 'aboveDecline'] as const;
/** One of the three ratios of a system's score to the reference's. */
export type Ratio = (typeof RATIOS)[number];

export const METRICS = ['mean', ...RATIOS, 'winRate'] as const;
/** A figure that each system gets: its mean, a ratio or its win rate. */
export type Metric = (typeof METRICS)[number];

/** What a bar can be on. */
export type BarMetric = Ratio | 'mean';

/** Each of those by the name that options and plans give it. */
export const METRIC_NAMED = {
  mean: 'mean',
  'floor-adjusted': 'floorAdjusted',
  raw: 'raw',
  'above-decline': 'aboveDecline',
} as const;

/** The choices that decide a result, which a plan fixes. @internal */
export const settingOptions = {
  scale: option.scale("the rubric's range, such as 1-5, unless the format fixes it"),
  reference: option.text('the system to measure the others against', { value: 'name' }),
  decline: option.number('the raw ratio that declining earns (default: measured)', {
    min: 0,
    below: 1,
    value: 'd',
  }),
  bar: option.number("the level that the low end of every system's interval must be above"),
  metric: option.choice(
    ['floor-adjusted', 'raw', 'above-decline', 'mean'],
    'what the bar is on (default: floor-adjusted, or mean with no reference)',
    { value: 'name' },
  ),
  interval: option.choice(
    ['item', 'common-mode'],
    'the interval that is held against the bar (default: common-mode, or item for one run)',
    {
      value: 'kind',
    },
  ),
  sigmaRun: option.number("a known SD between whole runs, in the bar's units", { min: 0, value: 'sd' }),
  subset: option.switch(
    'a system that lacks some items or runs was meant to, so they do not count against it',
  ),
  missing: option.choice(
    ['drop', 'floor', 'fail'],
    'what to do with items whose judgment failed (default: drop, with bounds)',
    { value: 'policy' },
  ),
  outOfRange: option.choice(
    ['fail', 'missing', 'keep'],
    'what to do with scores outside the scale (default: fail)',
    {
      value: 'policy',
    },
  ),
  resamples: option.integer('bootstrap resamples, from 200 to 100000 (default: 2000)', {
    min: 200,
    max: 100_000,
  }),
  seed: option.seed(),
};

/** The options of `judgeMetrics`. @internal */
export const judgeOptions = {
  ...settingOptions,
  sampleSize: option.integer('the questions for people to label (default: 60)', { min: 1 }),
  ...sheetOptions,
};

/** The choices that decide a result, as a caller gives them. */
export type SettingsInput = GivenOptions<typeof settingOptions>;
export type CheckedSettings = CheckedOptions<typeof settingOptions>;

/** A plan's defaults. Locks hold them, so a change to them needs a new version of the plan. */
export const DEFAULTS = {
  metric: 'floor-adjusted',
  interval: 'item',
  missing: 'drop',
  resamples: 2000,
  seed: 11,
} as const;

/** The choices that decide a result, with defaults filled in. */
export type Settings = CheckedSettings &
  Required<Pick<CheckedSettings, Exclude<keyof typeof DEFAULTS, 'interval'>>>;

export const SETTING_KEYS = Object.keys(settingOptions) as (keyof Settings)[];

export function settingsOf(options: CheckedSettings): Settings {
  const filled: CheckedSettings = { ...DEFAULTS, interval: undefined, ...options };
  return Object.fromEntries(
    SETTING_KEYS.filter((key) => filled[key] !== undefined).map((key) => [key, filled[key]]),
  ) as Settings;
}
