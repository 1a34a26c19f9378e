import { groupBy } from '@floor/core';
import { itemsOfRows, pick } from '@floor/probes/engine';
import { type Study, testedClasses } from '../../../audit/study.js';
import { perRow, type Trial } from '../../../audit/trial.js';
import type { LearningData } from '../../../learning/learning-data.js';
import { blocksOf, progressiveReaders, rankShares } from '../../../learning/progressive.js';
import type { RowScores } from '../../user-reader.js';
import { EMBEDDING_READERS, PROGRESSIVE_READERS, TRANSFER_READERS } from '../lists.js';

/** What one reader made of a trial. */
export interface Answers {
  name: string;
  /** The rows of the trial that it scored. */
  rows: Uint32Array;
  /** Per class tested, a score for each item of the trial. */
  scores: Float64Array[];
}

const FEWEST_REMOVED = 50;

/** Leaves the texts with every worker. It must come before any reader's answers. */
export async function shareCorpus({ workers, views, rowStarts }: Study): Promise<void> {
  const measures = views.flatMap(({ readings }) =>
    readings.flatMap((reading) => ('scores' in reading ? [reading.scores] : [])),
  );
  await workers.runEverywhere('keepCorpus', views.at(-1)!.rows, rowStarts, measures);
}

/** One model, which a worker takes through its steps. Rows to learn are the benchmark's, and items to score the trial's. */
interface Training {
  name: string;
  reader: string;
  steps: { learn: number[]; items: Uint32Array }[];
  /** Turns one step's scores into ones that can be compared with those of other steps. */
  comparable: (column: Float64Array) => Float64Array;
  answers: Answers;
}

const blankAnswers = ({ design }: Trial, name: string, rows: Uint32Array): Answers => ({
  name,
  rows,
  scores: design.classes.map(() => new Float64Array(design.items.length)),
});

function progressiveTrainings(study: Study, trial: Trial): Training[] {
  const blocks = blocksOf(study, trial);
  const steps = blocks.slice(1).map((scored, block) => ({
    learn: blocks[block]!.map((row) => trial.indices[row]!),
    items: itemsOfRows(scored, trial.design.rowStarts),
  }));
  const rows = Uint32Array.from(blocks.slice(1).flat()).sort();
  return PROGRESSIVE_READERS.map((name) => ({
    name,
    reader: name,
    steps,
    comparable: rankShares,
    answers: blankAnswers(trial, name, rows),
  }));
}

/**
 * Scores the kept rows by what the removed ones teach. Where removal split a unit, its removed rows would teach
 * its kept ones their own label, so split units are scored fold by fold, by models that lack their removed rows.
 */
function transferTrainings(
  { units: { unitOf } }: Study,
  trial: Trial,
  removed: readonly number[],
): Training[] {
  const { design, indices } = trial;
  const broken = new Set(removed.map((index) => unitOf[index]));
  const foldOf = perRow(design.folds, design.rowStarts);
  const modelOf = (row: number): number => (broken.has(unitOf[indices[row]!]) ? foldOf[row]! : -1);
  const steps = [...groupBy(indices.keys(), modelOf).values()].map((rows) => {
    const scored = new Set(rows.map((row) => unitOf[indices[row]!]));
    return {
      learn: removed.filter((index) => !scored.has(unitOf[index])),
      items: itemsOfRows(rows, design.rowStarts),
    };
  });
  return TRANSFER_READERS.flatMap(({ name, reader }) => {
    const answers = blankAnswers(trial, name, design.subsets[0]!);
    return steps.map((step) => ({
      name,
      reader,
      steps: [step],
      comparable: (column: Float64Array) => column,
      answers,
    }));
  });
}

/** The built-in readers' answers. `removed` are indices into the benchmark, and teach the transfer readers. */
export async function heldOutAnswers(
  study: Study,
  trial: Trial,
  removed: readonly number[],
): Promise<Answers[]> {
  const { workers, benchmark, rowStarts, seed } = study;
  const labels = Uint8Array.from(
    benchmark.rows.flatMap(({ texts, answer }) =>
      rowStarts ? texts.map((_, place) => Number(place === answer)) : [answer],
    ),
  );
  const trainings = [
    ...progressiveTrainings(study, trial),
    ...(removed.length < FEWEST_REMOVED ? [] : transferTrainings(study, trial, removed)),
  ];
  await workers.share(trainings.length, async (at) => {
    workers.report('Training the held-out readers', at, trainings.length);
    const { name, reader, steps, comparable, answers } = trainings[at]!;
    const scored = await workers.run(
      'teach',
      reader,
      { labels, classes: testedClasses(benchmark), stream: [seed, 'reader', name] },
      steps.map(({ learn, items }) => ({ learn, score: pick(trial.design.items, items) })),
    );
    steps.forEach(({ items }, step) =>
      scored[step]!.forEach((column, tested) =>
        comparable(column).forEach((score, i) => (answers.scores[tested]![items[i]!] = score)),
      ),
    );
  });
  return [...new Set(trainings.map(({ answers }) => answers))];
}

/** The answers of the readers on pretrained vectors. */
export async function embeddingAnswers(study: Study, data: LearningData, trial: Trial): Promise<Answers[]> {
  const readers = await progressiveReaders(study, data, trial, EMBEDDING_READERS);
  return readers.map(({ name, rows, columns }) => ({ name, rows, scores: [...columns] }));
}

/** A user's reader's answers, on the rows that it answered. */
export function userAnswers(
  { indices, rows, design }: Trial,
  name: string,
  given: readonly RowScores[],
): Answers {
  const scores = design.classes.map((tested) =>
    Float64Array.from(
      indices.flatMap((index, row) => {
        const own = given[index];
        if (design.rowStarts) return own ?? rows[row]!.texts.map(() => 0);
        return own ? [own[tested]! - (own.length === 2 ? own[0]! : 0)] : [0];
      }),
    ),
  );
  return { name, rows: design.subsets[0]!.filter((row) => given[indices[row]!] !== null), scores };
}
