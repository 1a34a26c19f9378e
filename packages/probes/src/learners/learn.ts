import type { WorkerPool } from '../engine/worker-pool.js';
import type { LabelledRows, Features, Fit } from './learner.js';
import { learnerNamed } from './learners.js';
import { MODELS_AT_ONCE } from './regression.js';

/** Each worker holds a copy of the features, so past this many entries only two learn at once. */
const LARGE = 10_000_000;

/** A learner, by name, and the models that it is to fit. */
export interface LearnerFits {
  learner: string;
  fits: readonly Fit[];
  /** The one text field whose terms it reads, if not all. */
  field?: number | undefined;
}

/**
 * Fits models on the workers. For each learner and each of its fits, gives a score for every candidate of the scored rows.
 * @internal
 */
export async function learn(
  workers: WorkerPool,
  rows: LabelledRows & Features,
  wanted: readonly LearnerFits[],
  stage = 'Training the readers',
): Promise<Float32Array[][]> {
  const { classCount, itemStarts, answers } = rows;
  const tasks = wanted.flatMap(({ fits }, at) =>
    fits.flatMap((_, first) => (first % MODELS_AT_ONCE === 0 ? { at, first } : [])),
  );
  const scores = wanted.map((): Float32Array[] => []);
  let done = 0;
  const run = async (task: number): Promise<void> => {
    workers.report(stage, done, tasks.length);
    const { at, first } = tasks[task]!;
    const { learner, fits, field } = wanted[at]!;
    const shown = field === undefined ? rows : { ...rows, terms: rows.termsByField[field] };
    const parts = Object.fromEntries(learnerNamed(learner).reads.map((part) => [part, shown[part]]));
    const needed = { classCount, itemStarts, answers, ...parts } as LabelledRows & Features;
    const own = await workers.run('learn', learner, needed, fits.slice(first, first + MODELS_AT_ONCE));
    own.forEach((each, i) => (scores[at]![first + i] = each));
    done++;
  };
  const entries = rows.terms.features.length + (rows.vectors?.values.length ?? 0);
  await workers.share(tasks.length, run, 1, entries > LARGE ? 2 : Infinity);
  return scores;
}
