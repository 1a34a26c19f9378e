import { listSome, optionName } from '@floor/core';
import { type Doubt, isScored, type Solver } from '@floor/results';
import type { Interval } from '@floor/stats';

/** Rows that are known not to come from one system. */
export function changedModel({ name, models }: Solver): Doubt[] {
  const message = `The model behind ${name} changes within the log: ${listSome([...models])}.`;
  return models.size > 1 ? [{ solver: name, code: 'model_changed', message }] : [];
}

export const cutOffLog = (solver: string): Doubt => ({
  solver,
  code: 'cut_off_log',
  message: `The log of ${solver} is cut off.`,
});

/** An unscored task is set to the worst score, which the other scores cannot tell if it lies beyond 0 or 1. */
export function unknownWorst(solver: string, assumed: Interval, lowerIsBetter?: boolean): Doubt[] {
  if (lowerIsBetter ? assumed.high <= 1 : assumed.low >= 0) return [];
  const message = `${solver} has unscored tasks, and the worst possible score is not known. Give ${optionName('scale')}.`;
  return [{ solver, code: 'scale_unknown', message, option: 'scale' }];
}

/** A lenient scorer gives a lift of its own, unless a floor had it too. */
export function unlikeSetup({ name, setups }: Solver, floors: readonly Solver[]): Doubt[] {
  const theirs = new Set(floors.flatMap((floor) => [...floor.setups]));
  const message = `No floor ran with the template and scorer that ${name} had.`;
  const isUnlike = theirs.size > 0 && [...setups].some((setup) => !theirs.has(setup));
  return isUnlike ? [{ solver: name, code: 'setups_differ', message }] : [];
}

/** A floor that failed on every one of a candidate's tasks might have been the strongest. */
export function failedFloors(candidate: Solver, floors: readonly Solver[]): Doubt[] {
  return floors.flatMap(({ name, tasks }) => {
    const shared = [...candidate.tasks.keys()];
    const message = `${name} was run and has no score. Run it again, or take its rows out.`;
    return shared.some((task) => tasks.has(task)) && !shared.some((task) => tasks.get(task)?.some(isScored))
      ? [{ solver: candidate.name, code: 'unscored_floor', message }]
      : [];
  });
}
