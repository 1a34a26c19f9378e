import { flagOf, InputError, quote } from '@floor/core';
import * as z from 'zod';

/** The three ratios, headline first. */
export const RATIOS = ['floorAdjusted', 'raw', 'aboveDecline'] as const;
/** One of the three ratios of a system's score to the reference's. */
export type Ratio = (typeof RATIOS)[number];

export const METRICS = ['mean', ...RATIOS, 'winRate'] as const;
/** A figure that each system gets: its mean, a ratio or its win rate. */
export type Metric = (typeof METRICS)[number];

/** Each ratio by the name that flags and plans give it. */
export const RATIO_NAMED = {
  'floor-adjusted': 'floorAdjusted',
  raw: 'raw',
  'above-decline': 'aboveDecline',
} as const;

/** The choices that decide a result, which options and plans share. */
export const settingsSchema = z.object({
  /** The rubric's range, such as `1-5`. Needed unless the format fixes it. */
  scale: z.string().optional(),
  /** The system that the others are measured against. */
  reference: z.string().min(1).optional(),
  /** D, the raw ratio that declining earns. Without it, D is measured where the rows allow. */
  decline: z.number().min(0).lt(1).optional(),
  /** The level that the low end of the interval must reach. */
  bar: z.number().optional(),
  /** The ratio that `bar` and `sigmaRun` are on. */
  metric: z.enum(['floor-adjusted', 'raw', 'above-decline']).default('floor-adjusted'),
  /** The interval that is held against the bar. */
  interval: z.enum(['item', 'common-mode']).default('item'),
  /** The SD between whole runs, if it is known from earlier work. */
  sigmaRun: z.number().min(0).optional(),
  missing: z.enum(['drop', 'floor', 'fail']).default('drop'),
  /** Unless set, a score outside the scale is refused, save for a 0 that MT-Bench itself counts. */
  outOfRange: z.enum(['fail', 'missing', 'keep']).optional(),
  resamples: z.int().min(200).max(100_000).default(2000),
  seed: z.int().min(0).default(11),
});

/** The choices that decide a result, with defaults filled in. */
export type Settings = z.output<typeof settingsSchema>;
/** The choices that decide a result, as a caller gives them. */
export type SettingsInput = z.input<typeof settingsSchema>;

/** Checks the options and fills in the defaults. */
export function parseSettings(options: SettingsInput): Settings {
  const parsed = settingsSchema.safeParse(options);
  if (parsed.success) return parsed.data;
  throw new InputError(
    parsed.error.issues.map(({ path, message }) => {
      const field = path[0] as keyof SettingsInput;
      const flag = flagOf(field);
      return { code: 'bad_flag', message: `${flag}: ${message}.`, found: quote(options[field]), flag };
    }),
  );
}
