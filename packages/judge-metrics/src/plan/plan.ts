import { InputError, quote } from '@floor/core';
import * as z from 'zod';
import { parseScale } from '../scale.js';
import { settingsSchema } from '../settings.js';

const name = z.union([z.string().min(1), z.number()]);

const setSchema = z.union([
  z.string().min(1),
  z.strictObject({ name: z.string().min(1), items: z.array(name).min(1) }),
]);

export const planSchema = z.strictObject({
  ...settingsSchema.shape,
  format: z.literal('floor-plan/1').default('floor-plan/1'),
  name: z.string().optional(),
  notes: z.string().optional(),
  scale: z.string(),
  bar: z.number(),
  /** The low end must be above the bar, and not only on it. */
  strict: z.boolean().default(false),
  /** The bar must be met on each of these. */
  sets: z.array(setSchema).min(1).optional(),
  /** Systems that must be among the judgments. */
  systems: z.array(z.string()).min(1).optional(),
  /** The exact runs, such as generation seeds, so that none can be picked afterwards. */
  runs: z.array(name).min(1).optional(),
  minRuns: z.int().min(1).default(1),
});

/** An analysis plan, with its defaults filled in. */
export type Plan = z.output<typeof planSchema>;
export type PlanSet = z.output<typeof setSchema>;

const DEFAULTS = planSchema.omit({ scale: true, bar: true }).parse({});

/** A plan's fields with the defaults, unchecked, so that even an edit that spoils the plan can be named. */
export function fieldsOf(plan: unknown, file: string): Record<string, unknown> {
  if (typeof plan === 'object' && plan !== null && !Array.isArray(plan)) return { ...DEFAULTS, ...plan };
  throw new InputError({ code: 'bad_plan', file, message: 'A plan is one JSON object.', found: quote(plan) });
}

export function parsePlan(plan: unknown, file: string): Plan {
  const parsed = planSchema.safeParse(fieldsOf(plan, file));
  if (!parsed.success) {
    const known = `The fields of a plan are ${Object.keys(planSchema.shape).join(', ')}.`;
    throw new InputError(
      parsed.error.issues.map(({ code, path, message }) => ({
        code: 'bad_plan',
        file,
        message:
          code === 'unrecognized_keys' && path.length === 0
            ? `${message}. ${known}`
            : `"${path.join('.')}": ${message}.`,
      })),
    );
  }
  parseScale(parsed.data.scale);
  return parsed.data;
}
