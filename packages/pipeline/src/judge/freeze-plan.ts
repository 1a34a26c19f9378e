import { baseName, hashJson, refuse, valueAt, type Warning } from '@floor/core';
import { type InputFile, readJson, readText } from '@floor/io';
import { freezePlan, type FrozenPlan, type PlanLock } from '@floor/judge-metrics';
import { frozenPlanReport } from '@floor/report/judge';
import { jsonText } from '../json-text.js';
import type { Outcome } from '../outcome.js';

export interface FreezePlanOptions {
  /** The present moment, as an ISO date or time. */
  date: string;
  /** The plan's lock, if it was frozen before. */
  lock?: InputFile;
  /** Why the plan changed. */
  addendum?: string;
  /** The file that the plan's `rubric` names. */
  rubric?: InputFile;
}

export interface FreezePlanResult {
  /** The hash of the plan and its whole trail. */
  hash: string;
  lockFile: string;
  lock: PlanLock;
  warnings: Warning[];
}

/** The lock of `plan.json` is `plan.lock.json`, beside it. */
export const planLockName = (plan: string): string => `${plan.replace(/\.json$/i, '')}.lock.json`;

/** A plan with its lock, which it must have. */
export function frozenPlan({ plan, lock }: { plan?: InputFile; lock?: InputFile }): FrozenPlan | undefined {
  if (!plan) return undefined;
  if (lock) return { plan: readJson(plan), lock: readJson(lock), file: plan.name };
  const message = `The plan is not frozen: there is no ${planLockName(plan.name)}. Make it with "floor freeze plan".`;
  refuse('plan_not_frozen', message, { file: plan.name });
}

/** The path of the rubric that a plan names. It is given from the plan's own folder. */
export function rubricPathOf(plan: InputFile): string | undefined {
  const rubric = valueAt(readJson(plan), 'rubric');
  if (typeof rubric !== 'string' || rubric === 'default') return undefined;
  return plan.name.slice(0, -baseName(plan.name).length) + rubric;
}

/** Freezes an analysis plan, or adds an addendum. The lock is among the files only if it changed. */
export function runFreezePlan(plan: InputFile, options: FreezePlanOptions): Outcome<FreezePlanResult> {
  const earlier = options.lock && readJson(options.lock);
  const rubric = options.rubric && readText(options.rubric);
  const lock = freezePlan(readJson(plan), { ...options, rubric, lock: earlier, file: plan.name });
  const changed = hashJson(lock) !== hashJson(earlier);
  const lockFile = planLockName(plan.name);
  return {
    result: { hash: (lock.addenda.at(-1) ?? lock).hash, lockFile, lock, warnings: [] },
    good: true,
    report: frozenPlanReport(lock, plan.name, changed),
    files: changed ? [{ name: lockFile, content: jsonText(lock) }] : [],
  };
}
