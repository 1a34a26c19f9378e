import { listSome, quote, type Records, refuse, unguardCell } from '@floor/core';
import { isScored, type Matrix, matrixOf, readLogs, type Solver, taskScore } from '@floor/results';
import type { Interval } from '@floor/stats';

/** People's score of each task that they labelled, by system. */
export type LabelsBySystem = ReadonlyMap<Solver, ReadonlyMap<string, number>>;

/** Reads people's labels as a run log. Every candidate needs some, and every label a task. */
export function readLabels(records: Records, log: Matrix, systems: readonly Solver[]): LabelsBySystem {
  const { rows, inputs } = readLogs(records, { deriveFloors: false, clusterKey: 'none' });
  const place = { file: inputs[0]?.file, option: 'human' };
  const labels = matrixOf(rows);
  const given = [...labels.candidates, ...labels.floors];
  const isUnnamed =
    log.candidates.length === 1 &&
    inputs.every(({ columns }) => columns.every(([role]) => role !== 'solver'));
  const bySystem = new Map<Solver, Map<string, number>>();
  for (const system of systems) {
    const isFloor = log.floors.includes(system);
    const own = given.find(
      ({ name }) => (isUnnamed && !isFloor) || [name, `floor:${name}`].includes(system.name),
    );
    const scores = new Map<string, number>();
    for (const [task, attempts] of own?.tasks ?? []) {
      const spellings = [task, unguardCell(task), `${labels.benchmarks.get(task)}/${task}`];
      if (attempts.some(isScored))
        scores.set(spellings.find((id) => system.tasks.has(id)) ?? task, taskScore(attempts));
    }
    const strays = listSome([...scores.keys()].filter((task) => !system.tasks.has(task)).map(quote), 3);
    if (strays)
      refuse('bad_labels', `${system.name} has labels for tasks that are not in its log: ${strays}.`, place);
    if (scores.size > 0) bySystem.set(system, scores);
    else if (!isFloor)
      refuse('bad_labels', `Labels set the verdict, and there are none of ${quote(system.name)}.`, place);
  }
  return bySystem;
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
  const message = `The label ${outside} is outside the scale of ${low} to ${high}.`;
  refuse('bad_labels', message, { option: 'human' });
}
