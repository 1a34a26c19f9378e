import { groupBy } from '@floor/core';
import { FOLD_COUNT, pick, range, rankingForm, scorerOf, scoresOf } from '@floor/probes/engine';
import { mean, seeded, sum, wilsonInterval } from '@floor/stats';
import type { BenchmarkRow } from '../benchmark/benchmark.js';
import type { LearningData } from '../learning/learning-data.js';
import { mixScores } from '../learning/mix.js';
import type { Reader } from '../learning/readers.js';
import { chanceIn, likeliest, overlapWeights, type WeightSummary } from '../learning/weights.js';
import type { ProbeTest } from './probe-test.js';
import { type Choices, fitSoftmax, scoreCandidates } from './softmax.js';
import type { PreparedBenchmark } from './prepared-benchmark.js';
import { classSizes, perRow, type AnalysisSet } from './analysis-set.js';
import { tidy } from './units.js';

/** How often a reader of the wording alone is right, with a 95% interval, beside chance. */
export interface BlindAccuracy {
  accuracy: number;
  low: number;
  high: number;
  /** The majority class's share, or the mean chance of a guess among the options. */
  chance: number;
  /** The rows that it learned from: the training split's, or else those of the other folds. */
  trainedOn?: number;
}

/** The blind reader on one row. */
export interface BlindScore {
  id: string;
  /** From 0 to 1: whether it is right, shared out among ties. */
  score: number;
  /** Its probability of the row's own answer, and that answer's chance. */
  probability?: number;
  chance?: number;
  /** The weight that takes its cue away. The weights have a mean of 1. */
  weight?: number;
}

const FARTHEST_DEVIATIONS = 3;

/** Centred, scaled and clipped, and for options first centred within each row. It looks at no label. */
function standardised(values: ArrayLike<number>, rowStarts: Uint32Array | undefined): Float64Array {
  const centred = Float64Array.from(values);
  const starts = rowStarts ?? Uint32Array.of(0, centred.length);
  for (let row = 0; row + 1 < starts.length; row++) {
    let total = 0;
    for (let item = starts[row]!; item < starts[row + 1]!; item++) total += centred[item]!;
    for (let item = starts[row]!; item < starts[row + 1]!; item++)
      centred[item]! -= total / (starts[row + 1]! - starts[row]!);
  }
  const deviation = Math.sqrt(mean(centred.map((value) => value * value)));
  if (deviation < 1e-9) return centred.fill(0);
  return centred.map((value) =>
    Math.max(-FARTHEST_DEVIATIONS, Math.min(FARTHEST_DEVIATIONS, value / deviation)),
  );
}

/** Per class tested, each fitted probe's scores with no label of one fold in them. */
async function nestedColumns(
  { workers, views }: PreparedBenchmark,
  { design }: AnalysisSet,
  seen: ProbeTest,
  fold: number,
): Promise<Float64Array[][]> {
  const training = range(design.items.length).filter((item) => design.folds[item] !== fold);
  const inner = {
    items: pick(design.items, training),
    folds: pick(design.folds, training),
    labels: pick(design.labels, training),
  };
  const readings = [...views.flatMap((view) => view.readings).entries()].filter(
    ([, reading]) => 'matrix' in reading,
  );
  const columns: Float64Array[][] = [];
  for (const [tested, testedClass] of design.classes.entries()) {
    const fits = readings.map(async ([scorer, reading]) => {
      const column = seen.scores[tested]![scorer]!.slice();
      (await scoresOf(workers, scorerOf(reading, inner.items), inner, testedClass)).forEach(
        (score, i) => (column[training[i]!] = score),
      );
      return standardised(column, design.rowStarts);
    });
    columns.push(await Promise.all(fits));
  }
  return columns;
}

function choicesOf(
  { design }: AnalysisSet,
  classCount: number,
  fixed: readonly Float64Array[],
  fitted: readonly Float64Array[][],
): Choices {
  const weightSets = design.rowStarts ? 1 : classCount;
  const width = 1 + fixed.length + fitted[0]!.length;
  const features = new Float32Array(design.items.length * weightSets * width).fill(1);
  for (let set = 0; set < weightSets; set++) {
    [...fixed, ...fitted[set % fitted.length]!].forEach((column, i) => {
      for (let item = 0; item < column.length; item++)
        features[(item * weightSets + set) * width + 1 + i] = column[item]!;
    });
  }
  return {
    starts: design.rowStarts ?? range(design.items.length + 1).map((row) => row * weightSets),
    features,
    width,
    weightSets,
  };
}

/** The share of the picked candidates that are right. An option with the key's very text is right too. */
function credit({ texts, answer }: BenchmarkRow, picked: readonly number[], hasOptions: boolean): number {
  return mean(
    picked.map((place) =>
      Number(place === answer || (hasOptions && texts[place]!.trim() === texts[answer]!.trim())),
    ),
  );
}

/**
 * Scores each candidate of the benchmark by a reader that never saw its fold. The reader weighs all the probes by a
 * conditional logit, fitted on scores that are themselves out of fold (Wolpert's stacking, 1992).
 */
async function stackedProbes(
  prepared: PreparedBenchmark,
  analysed: AnalysisSet,
  seen: ProbeTest,
  starts: Uint32Array,
): Promise<Float32Array> {
  const { design, rows } = analysed;
  const fixed = prepared.views
    .flatMap(({ readings }) => readings)
    .flatMap((reading) =>
      'scores' in reading
        ? [rankingForm(pick(reading.scores, design.items), design.subsets[0]!, design).weights]
        : [],
    )
    .map((ranks) => standardised(ranks, design.rowStarts));
  const answers = rows.map(({ answer }) => answer);
  const foldOf = perRow(design.folds, design.rowStarts);

  const stacked = new Float32Array(starts.at(-1)!);
  for (let fold = 0; fold < FOLD_COUNT; fold++) {
    prepared.workers.report('Training the blind reader', fold, FOLD_COUNT);
    const choices = choicesOf(
      analysed,
      prepared.benchmark.classes.length,
      fixed,
      await nestedColumns(prepared, analysed, seen, fold),
    );
    const weights = fitSoftmax(
      choices,
      answers,
      [...rows.keys()].filter((row) => foldOf[row] !== fold),
      seeded(prepared.seed, 'blind', fold),
    );
    analysed.indices.forEach((index, row) => {
      if (foldOf[row] === fold) stacked.set(scoreCandidates(choices, weights, row), starts[index]);
    });
  }
  const all = prepared.benchmark.rows;
  prepared.units.standIn.forEach((first, index) => {
    if (first === index) return;
    // A copy may list its options in another order.
    const options = design.rowStarts && all[first]!.texts.map(tidy);
    for (let place = 0; place < starts[index + 1]! - starts[index]!; place++) {
      const there = options ? Math.max(0, options.indexOf(tidy(all[index]!.texts[place] ?? ''))) : place;
      stacked[starts[index]! + place] = stacked[starts[first]! + there]!;
    }
  });
  return stacked;
}

/** Mixes the stacked probes with the learners, fold by fold, into the blind reader. */
export async function blindScores(
  prepared: PreparedBenchmark,
  analysed: AnalysisSet,
  { seen, data, learners }: { seen: ProbeTest; data: LearningData; learners: readonly Reader[] },
): Promise<{ scores: BlindScore[]; weights: WeightSummary }> {
  const { rows } = prepared.benchmark;
  const { starts } = data;
  const folds = perRow(analysed.design.folds, analysed.design.rowStarts);
  const foldOf = new Map(analysed.indices.map((index, row) => [index, folds[row]]));
  const fits = Array.from(range(FOLD_COUNT), (fold) => ({
    learn: analysed.indices.filter((index) => foldOf.get(index) !== fold),
    score: [...rows.keys()].filter((index) => foldOf.get(prepared.units.standIn[index]!) === fold),
  }));
  const columns = [
    await stackedProbes(prepared, analysed, seen, starts),
    ...learners.map(({ scores }) => scores),
  ];
  const probabilities = mixScores(data, columns, fits);
  const chanceOf = chanceIn(data, analysed);
  const { weights, summary } = overlapWeights(data, probabilities, chanceOf);
  const scores = rows.map((row, index) => ({
    id: row.id,
    score: credit(row, likeliest(starts, probabilities, index), prepared.rowStarts !== undefined),
    probability: probabilities[starts[index]! + row.answer]!,
    chance: chanceOf(index, row.answer),
    weight: weights[index]!,
  }));
  return { scores, weights: summary };
}

/**
 * The accuracy over every row, copies included, since that is what a solver is scored on. The interval is Wilson's,
 * on the number of independent rows that the units are worth (Kish's design effect).
 */
export function blindAccuracy(
  { benchmark, units, rowStarts }: PreparedBenchmark,
  credits: readonly number[],
): BlindAccuracy {
  const { rows, classes } = benchmark;
  const accuracy = mean(credits);
  const members = [...groupBy(rows.keys(), (row) => units.unitOf[row]).values()];
  const squared = (unit: readonly number[]): number => sum(unit.map((row) => credits[row]! - accuracy)) ** 2;
  const independent = sum(rows.map((_, row) => squared([row])));
  const effective =
    independent > 0 ? rows.length / Math.max(1, sum(members.map(squared)) / independent) : members.length;
  const chance = rowStarts
    ? mean(rows.map((row) => credit(row, [...row.texts.keys()], true)))
    : Math.max(...classSizes(classes, rows)) / rows.length;
  return { accuracy, ...wilsonInterval(accuracy * effective, effective), chance };
}
