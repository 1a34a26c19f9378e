import { existsSync } from 'node:fs';
import { InputError } from '@floor/core';
import { planLockName, runFreezePlan } from '@floor/pipeline/judge';
import type { Action } from '../command.js';
import { Inputs } from '../disk/inputs.js';

export const action: Action<{ addendum?: string }> = async ([path], { addendum }, session) => {
  if (path === '-') {
    throw new InputError({
      code: 'bad_plan',
      message: 'A plan must be a file, since its lock goes beside it.',
    });
  }
  const plan = await session.read(path!);
  // The session never overwrites what it has read, and an addendum must replace the lock.
  const lockName = planLockName(plan.name);
  const lock = existsSync(lockName) ? await new Inputs().read(lockName) : undefined;
  const date = new Date().toISOString().replace(/\.\d+Z$/, 'Z');
  const outcome = runFreezePlan(plan, { date, lock, addendum });
  return session.finish(outcome, outcome.files);
};
