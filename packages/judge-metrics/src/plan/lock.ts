import { hashJson, optionName, quote, refuse, toTimestamp } from '@floor/core';
import * as z from 'zod';
import { readRubric } from '../grade/rubric.js';
import { parsePlan, type Plan } from './plan.js';

const changeSchema = z.object({ field: z.string(), from: z.unknown(), to: z.unknown() });

const text = z.string();

export const lockSchema = z.object({
  format: z.literal('floor-plan-lock/1'),
  date: z.string(),
  /** The plan as it was first frozen. */
  plan: z.record(z.string(), z.unknown()),
  hash: z.string(),
  addenda: z.array(
    z.object({ date: text, reason: text, changes: z.array(changeSchema), previous: text, hash: text }),
  ),
});

/** A frozen plan and every change to it since, each entry hashed with the one before. */
export type PlanLock = z.output<typeof lockSchema>;

/** One field's change. Null stands for a field that is not set. */
export type PlanChange = z.output<typeof changeSchema>;

/** One way in which a plan was not kept. */
export interface PlanViolation {
  code: 'plan_edited' | 'lock_edited' | 'flag_contradicts_plan' | 'plan_not_followed';
  field: string;
  message: string;
}

export function parseLock(lock: unknown, file: string): PlanLock {
  const parsed = lockSchema.safeParse(lock);
  if (parsed.success) return parsed.data;
  const [{ path, message }] = parsed.error.issues as [z.core.$ZodIssue];
  const cause = `Its lock cannot be read ("${path.join('.')}": ${message}).`;
  refuse('bad_lock', cause, { file });
}

/** The hash that stands for the plan and its whole trail. */
export const headOf = (lock: PlanLock): string => lock.addenda.at(-1)?.hash ?? lock.hash;

const sealed = <Entry extends object>(entry: Entry) => ({ ...entry, hash: hashJson(entry) });

/** The first entry of the trail that does not match its hash or the entry before it. */
export function brokenLink(lock: PlanLock): PlanViolation | undefined {
  const broken = (field: string, what: string): PlanViolation => ({
    code: 'lock_edited',
    field,
    message: `The lock was edited: ${what} does not match its hash.`,
  });
  if (hashJson({ format: lock.format, date: lock.date, plan: lock.plan }) !== lock.hash) {
    return broken('plan', 'the frozen plan');
  }
  const index = lock.addenda.findIndex(
    ({ hash, ...entry }, at) =>
      hashJson(entry) !== hash || entry.previous !== (lock.addenda[at - 1] ?? lock).hash,
  );
  return index < 0 ? undefined : broken('addenda', `addendum ${index + 1}`);
}

/** The frozen plan's fields, with its addenda applied. */
export function agreedFields(lock: PlanLock): Map<string, unknown> {
  const agreed = new Map(Object.entries(lock.plan));
  for (const { field, to } of lock.addenda.flatMap(({ changes }) => changes)) agreed.set(field, to);
  return agreed;
}

/** How a plan differs from the one that was agreed. */
export function changesSince(lock: PlanLock, fields: Record<string, unknown>): PlanChange[] {
  const agreed = agreedFields(lock);
  const now = new Map(Object.entries(fields));
  return [...new Set([...agreed.keys(), ...now.keys()])]
    .map((field) => ({ field, from: agreed.get(field) ?? null, to: now.get(field) ?? null }))
    .filter(({ from, to }) => hashJson(from) !== hashJson(to));
}

export const describeValue = (value: unknown): string =>
  (value ?? null) === null ? 'not set' : quote(value);

export const describeChange = ({ field, from, to }: PlanChange): string =>
  `"${field}" was ${describeValue(from)} and is now ${describeValue(to)}`;

/** The date of a freeze, and any earlier lock that it adds to. */
export interface FreezeOptions {
  /** When this is done, as an ISO date or time. */
  date: string;
  /** The plan's lock, if it was frozen before. */
  lock?: unknown;
  /** Why the plan changed. Without it, a changed plan is refused. */
  addendum?: string;
  /** The plan's name in messages. */
  file?: string;
  /** The text of the file that the plan's `rubric` names. */
  rubric?: string;
}

/** A plan with the hash of the rubric that it names. */
function withRubricHash(plan: Plan, text: string | undefined, file: string): Plan {
  if (plan.rubric === undefined) return plan;
  if (plan.rubric !== 'default' && text === undefined)
    refuse('bad_plan', `The text of the rubric ${quote(plan.rubric)} is missing.`, { file });
  const { scale, scorePattern } = plan;
  return { ...plan, rubricHash: readRubric({ text, scale, scorePattern, file: plan.rubric }).hash };
}

/**
 * Freezes a plan, or chains an addendum to its lock. An unchanged plan keeps the lock that it has.
 *
 * @example
 * freezePlan({ scale: '1-5', bar: 0.5 }, { date: '2026-03-01' }).addenda; // []
 */
export function freezePlan(plan: unknown, options: FreezeOptions): PlanLock {
  const { date, lock, addendum, file = 'plan', rubric } = options;
  const ofAddendum = { file, option: 'addendum' };
  const moment = toTimestamp(date);
  if (!moment) refuse('bad_date', `${quote(date)} is not a date such as 2026-03-01.`, { file });
  const checked = withRubricHash(parsePlan(plan, file), rubric, file);
  if (lock === undefined) {
    if (addendum !== undefined) refuse('plan_not_frozen', 'Freeze the plan before adding to it.', ofAddendum);
    return { ...sealed({ format: 'floor-plan-lock/1' as const, date, plan: checked }), addenda: [] };
  }

  const earlier = parseLock(lock, file);
  const broken = brokenLink(earlier);
  if (broken) refuse(broken.code, broken.message, { file });
  const changes = changesSince(earlier, checked);
  if (changes.length === 0) {
    if (addendum === undefined) return earlier;
    refuse('plan_unchanged', 'The plan has not changed. Edit it first, then record why.', ofAddendum);
  }
  const edited = `The plan is frozen, but ${changes.map(describeChange).join('; ')}.`;
  if (!addendum?.trim())
    refuse('plan_edited', `${edited} Record why with ${optionName('addendum')}.`, ofAddendum);
  const last = (earlier.addenda.at(-1) ?? earlier).date;
  if (moment.ms < (toTimestamp(last)?.ms ?? 0))
    refuse('bad_date', `An addendum cannot be dated before the last entry, which is of ${last}.`, { file });
  const entry = sealed({ date, reason: addendum, changes, previous: headOf(earlier) });
  return { ...earlier, addenda: [...earlier.addenda, entry] };
}
