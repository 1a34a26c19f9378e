import { InputError, isRecord, quote, refuse } from '@floor/core';
import * as z from 'zod';
import { parseScale, sheetOptions } from '@floor/results';
import { FLOOR_NAMES } from '../grade/floors.js';
import { DEFAULTS, settingOptions } from '../options.js';

const name = z.union([z.string().min(1), z.number()]);

const setSchema = z.union([
  z.string().min(1),
  z.strictObject({ name: z.string().min(1), items: z.array(name).min(1) }),
]);

export const planSchema = z.strictObject({
  ...settingOptions,
  metric: settingOptions.metric.prefault(DEFAULTS.metric),
  interval: settingOptions.interval.prefault(DEFAULTS.interval),
  missing: settingOptions.missing.prefault(DEFAULTS.missing),
  resamples: settingOptions.resamples.prefault(DEFAULTS.resamples),
  seed: settingOptions.seed.prefault(DEFAULTS.seed),
  format: z.literal('floor-plan/1').default('floor-plan/1'),
  name: z.string().optional(),
  notes: z.string().optional(),
  scale: settingOptions.scale.unwrap(),
  bar: settingOptions.bar.unwrap(),
  /** Kept for the locks that hold it: the low end must always be above the bar. */
  strict: z.boolean().default(false),
  /** The bar must be met on each of these. */
  sets: z.array(setSchema).min(1).optional(),
  /** Systems that must be among the judgments. */
  systems: z.array(z.string()).min(1).optional(),
  /** The exact runs, such as generation seeds, so that none can be picked afterwards. */
  runs: z.array(name).min(1).optional(),
  minRuns: z.int().min(1).default(1),
  /** The name of the one judge. */
  judge: z.string().min(1).optional(),
  /** The rubric's file, beside the plan, or `default`. */
  rubric: z.string().min(1).optional(),
  /** Set in the lock when the plan is frozen. */
  rubricHash: z.string().optional(),
  scorePattern: sheetOptions.scorePattern,
  /** The floors that must be judged. */
  floors: z.array(z.enum(FLOOR_NAMES)).min(1).optional(),
});

/** An analysis plan, with its defaults filled in. */
export type Plan = z.output<typeof planSchema>;
export type PlanSet = z.output<typeof setSchema>;

const PLAN_DEFAULTS = planSchema.omit({ scale: true, bar: true }).parse({});

/** A plan's fields with the defaults, unchecked, so that even an edit that spoils the plan can be named. */
export function fieldsOf(plan: unknown, file: string): Record<string, unknown> {
  if (!isRecord(plan)) refuse('bad_plan', 'A plan is one JSON object.', { file, found: quote(plan) });
  const fields = { ...PLAN_DEFAULTS, ...plan };
  // A lock holds a scale of [1, 5] as "1-5".
  return planSchema.safeParse(fields).data ?? fields;
}

export function parsePlan(plan: unknown, file: string): Plan {
  const parsed = planSchema.safeParse(fieldsOf(plan, file));
  if (!parsed.success) {
    const known = `The fields of a plan are ${Object.keys(planSchema.shape).join(', ')}.`;
    const causes = parsed.error.issues.map(({ code, path, message }) =>
      code === 'unrecognized_keys' && path.length === 0
        ? `${message}. ${known}`
        : `"${path.join('.')}": ${message}.`,
    );
    throw new InputError(causes.map((message) => ({ code: 'bad_plan', file, message })));
  }
  parseScale(parsed.data.scale);
  return parsed.data;
}
