import { InputError, listSome, quote, type Records, unguardCell } from '@floor/core';
import { type Matrix, matrixOf, readLogs, type Solver, taskScore } from '@floor/results';
import type { Interval } from '@floor/stats';

/** People's score of each task that they labelled, by system. */
export type LabelsBySystem = ReadonlyMap<Solver, ReadonlyMap<string, number>>;

/** Reads people's labels as a run log. Every candidate needs some, and every label a task. */
export function readLabels(records: Records, log: Matrix, systems: readonly Solver[]): LabelsBySystem {
  const { rows, inputs } = readLogs(records, { deriveFloors: false, clusterKey: 'none' });
  const refuse = (message: string): never => {
    throw new InputError({ code: 'bad_labels', file: inputs[0]?.file, message, option: 'human' });
  };
  const labels = matrixOf(rows);
  const given = [...labels.candidates, ...labels.floors];
  const isUnnamed =
    log.candidates.length === 1 &&
    inputs.every(({ columns }) => columns.every(([role]) => role !== 'solver'));
  return new Map(
    systems.flatMap((system) => {
      const isFloor = log.floors.includes(system);
      const own = given.find(
        ({ name }) => (isUnnamed && !isFloor) || [name, `floor:${name}`].includes(system.name),
      );
      const idOf = (task: string): string =>
        [task, unguardCell(task), `${labels.benchmarks.get(task)}/${task}`].find((id) =>
          system.tasks.has(id),
        ) ?? task;
      const scores = [...(own?.tasks ?? [])]
        .map(([task, attempts]) => [idOf(task), taskScore(attempts)] as const)
        .filter(([, score]) => !Number.isNaN(score));
      const strays = scores.flatMap(([task]) => (system.tasks.has(task) ? [] : quote(task)));
      if (strays.length > 0)
        refuse(`${system.name} has labels for tasks that are not in its log: ${listSome(strays, 3)}.`);
      if (scores.length === 0)
        return isFloor ? [] : refuse(`Labels set the verdict, and there are none of ${quote(system.name)}.`);
      return [[system, new Map(scores)] as const];
    }),
  );
}

/** The labels of some tasks, NaN where there is none. They must lie on the judge's scale. */
export function labelsOf(
  labels: ReadonlyMap<string, number>,
  tasks: readonly string[],
  { low, high }: Interval,
): Float64Array {
  const scores = Float64Array.from(tasks, (task) => labels.get(task) ?? NaN);
  const outside = scores.find((score) => score < low || score > high);
  if (outside === undefined) return scores;
  throw new InputError({
    code: 'bad_labels',
    message: `The label ${outside} is outside the scale of ${low} to ${high}.`,
    option: 'human',
  });
}
