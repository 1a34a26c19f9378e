import { countOf, listSome, optionName, quote } from '@floor/core';
import { parseScale, scaleText } from '@floor/results';
import { setName, withinSet } from './sets.js';
import { FLOOR_PREFIX } from '../grade/floors.js';
import type { PlanRecord } from '../result.js';
import { labelOf, sameYardstick, type Series } from '../series/series.js';
import { type CheckedSettings, SETTING_KEYS } from '../options.js';
import {
  agreedFields,
  brokenLink,
  changesSince,
  describeChange,
  describeValue,
  headOf,
  parseLock,
  type PlanViolation,
} from './lock.js';
import { fieldsOf, parsePlan, type Plan } from './plan.js';

/** A plan as it reads now, and the lock that `freezePlan` made for it. */
export interface FrozenPlan {
  plan: unknown;
  lock: unknown;
  /** The plan's name in messages. */
  file?: string;
}

type PlannedOptions = CheckedSettings & Pick<Plan, 'scorePattern'>;

/** A setting that the plan leaves out is fixed too: it is not to be set. */
function contradictions(plan: Plan, options: PlannedOptions): PlanViolation[] {
  const normal = (field: string, value: unknown) =>
    field === 'scale' ? scaleText(parseScale(value as string)) : value;
  return ([...SETTING_KEYS, 'scorePattern'] as const)
    .filter(
      (field) => options[field] !== undefined && normal(field, options[field]) !== normal(field, plan[field]),
    )
    .map((field) => ({
      code: 'flag_contradicts_plan',
      field,
      message: `${optionName(field, options[field])} contradicts the plan, where "${field}" is ${describeValue(plan[field])}.`,
    }));
}

/** Checks a plan against its lock and the options. The plan comes back only if nothing is wrong. @internal */
export function openPlan(frozen: FrozenPlan, options: PlannedOptions): { record: PlanRecord; plan?: Plan } {
  const { file = 'plan' } = frozen;
  const lock = parseLock(frozen.lock, file);
  const name = typeof lock.plan.name === 'string' ? lock.plan.name : null;
  const { date, hash, addenda } = lock;
  const trail = { name, hash: headOf(lock), frozen: { date, hash }, addenda };
  const broken = brokenLink(lock);
  const rubricHash = agreedFields(lock).get('rubricHash') ?? undefined;
  const fields = { rubricHash, ...fieldsOf(frozen.plan, file) };
  const edits = changesSince(lock, fields).map((change): PlanViolation => ({
    code: 'plan_edited',
    field: change.field,
    message: `The plan was edited after it was frozen: ${describeChange(change)}.`,
  }));
  if (broken || edits.length > 0)
    return { record: { ...trail, violations: broken ? [broken, ...edits] : edits } };
  const plan = parsePlan(fields, file);
  const violations = contradictions(plan, options);
  const record = { ...trail, name: plan.name ?? null, violations };
  return violations.length > 0 ? { record } : { record, plan };
}

/** Where the judgments fall short of the systems, sets and runs that the plan asks for. */
export function shortfalls(plan: Plan, all: readonly Series[]): PlanViolation[] {
  const violations: PlanViolation[] = [];
  const add = (field: keyof Plan, message: string) =>
    violations.push({ code: 'plan_not_followed', field, message });
  for (const system of plan.systems ?? []) {
    if (!all.some(({ name }) => name === system))
      add('systems', `"systems" names ${quote(system)}, which has no judgments.`);
  }
  const candidates = all.filter(({ role }) => role === 'candidate');
  for (const { name, judge, sources } of candidates) {
    if (judge !== (plan.judge ?? judge)) {
      add('judge', `${quote(name)} was judged by ${quote(judge)}, and "judge" is ${quote(plan.judge)}.`);
    }
    if (plan.rubricHash && sources.some(({ grading }) => grading?.record.rubric !== plan.rubricHash))
      add('rubric', `The judgments of ${quote(name)} were not made by "floor grade" with the frozen rubric.`);
  }
  for (const floor of plan.floors ?? []) {
    const judged = all.filter(({ name }) => name === FLOOR_PREFIX + floor);
    const without = candidates.find((series) => !judged.some((other) => sameYardstick(series, other)));
    if (without)
      add('floors', `"floors" names ${floor}, which has no judgments beside those of ${labelOf(without)}.`);
  }
  const planned = plan.runs?.map(String);
  for (const series of candidates) {
    for (const set of plan.sets ?? [undefined]) {
      const { runs } = set === undefined ? series : withinSet(series, set);
      const where = set === undefined ? '' : ` on the set ${quote(setName(set))}`;
      const has = `${labelOf(series)} has`;
      if (runs.length === 0) add('sets', `${has} no judgments${where}, which "sets" asks for.`);
      else if (runs.length < plan.minRuns) {
        add('minRuns', `${has} ${countOf(runs.length, 'run')}${where}, and "minRuns" is ${plan.minRuns}.`);
      } else if (planned && (planned.length !== runs.length || !planned.every((run) => runs.includes(run)))) {
        add('runs', `${has} the runs ${listSome(runs)}${where}, and "runs" names ${listSome(planned)}.`);
      }
    }
  }
  return violations;
}
