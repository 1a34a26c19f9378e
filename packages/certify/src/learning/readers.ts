import { dealFolds, pick, range } from '@floor/probes/engine';
import { type Fit, learn, learnerNamed } from '@floor/probes/learners';
import { mean, seeded } from '@floor/stats';
import type { PreparedBenchmark } from '../analysis/prepared-benchmark.js';
import type { AnalysisSet } from '../analysis/analysis-set.js';
import type { LearningData } from './learning-data.js';

/** Eight folds learn from more than four, which matters on small sets, and cost twice as much, which matters on large ones. */
const FOLDS = { small: 8, large: 4, largeFromCandidates: 16_000 };

/** What one reader made of a benchmark. */
export interface Reader {
  name: string;
  description: string;
  /** A score for each candidate of each row. */
  scores: Float32Array;
  /** Where its scores' labels came from: other tested rows that it also scores, or rows that it does not. */
  isCrossFitted: boolean;
  /** The rows that it learned from; of several models, the fewest. Null for a user's reader. */
  trainedOn: number | null;
  /** The one text field that it read, if not all. */
  field?: number | undefined;
  /** 1 for each row that it answered, if it did not answer them all. */
  answered?: Uint8Array;
}

/** A reader that is yet to learn. */
export interface Untrained extends Pick<Reader, 'name' | 'field'> {
  learner: string;
}

/** Which rows some readers are to learn from, and to score. */
interface Fits {
  fits: Fit[];
  isCrossFitted: boolean;
}

/** One model, of the training split. */
export function fromTraining({ training, starts }: LearningData): Fits {
  return { fits: [{ learn: training!.trainedOn, score: range(starts.length - 1) }], isCrossFitted: false };
}

export function foldsOf(prepared: PreparedBenchmark, purpose: string): { count: number; foldOf: Uint8Array } {
  const { units, seed, data } = prepared;
  const count = data.starts.at(-1)! < FOLDS.largeFromCandidates ? FOLDS.small : FOLDS.large;
  const numbers = new Map<number, number>();
  const unitOf = units.unitOf.map((unit) => numbers.get(unit) ?? numbers.set(unit, numbers.size).size - 1);
  return { count, foldOf: dealFolds(unitOf, seeded(seed, purpose), count) };
}

/** A model for each fold of units, from the analysis set's rows in the other folds. It scores the analysis set's rows and their copies. */
export function crossFitted(prepared: PreparedBenchmark, { indices }: AnalysisSet, purpose: string): Fits {
  const { count, foldOf } = foldsOf(prepared, purpose);
  const { standIn } = prepared.units;
  const trainedOn = Uint32Array.from(indices);
  const standing = new Set(pick(standIn, trainedOn));
  const scored = range(foldOf.length).filter((row) => standing.has(standIn[row]!));
  const fits = Array.from({ length: count }, (_, fold) => ({
    learn: trainedOn.filter((row) => foldOf[row] !== fold),
    score: scored.filter((row) => foldOf[row] === fold),
  }));
  return { fits: fits.filter(({ score }) => score.length > 0), isCrossFitted: true };
}

/**
 * Models of the removed rows, to score the kept ones. Where removal split a unit, its removed rows would give its kept
 * ones their own label, so split units are scored fold by fold, by models that lack their removed rows.
 */
export function fromRemoved(prepared: PreparedBenchmark, { indices }: AnalysisSet, removed: number[]): Fits {
  const { unitOf } = prepared.units;
  const broken = new Set(removed.map((row) => unitOf[row]!));
  const split = [...new Set(indices.map((row) => unitOf[row]!))].filter((unit) => broken.has(unit));
  const modelOf = new Map(split.map((unit, i) => [unit, 1 + (i % 3)]));
  const fits = [0, 1, 2, 3].map((model) => ({
    learn: Uint32Array.from(removed.filter((row) => modelOf.get(unitOf[row]!) !== model)),
    score: Uint32Array.from(indices.filter((row) => (modelOf.get(unitOf[row]!) ?? 0) === model)),
  }));
  return { fits: fits.filter(({ score }) => score.length > 0), isCrossFitted: false };
}

/** Readers of words leave most rows at one score, which is their median. Scores from vectors may be bimodal, with the median in one mode. */
const middleOf = (learner: string, scores: Float32Array): number =>
  learnerNamed(learner).reads.includes('vectors') ? mean(scores) : scores.sort()[scores.length >> 1]!;

/**
 * Takes each class's middle score off a model's scores. A fold that has more of a class leaves less of it to learn from, so
 * the models' intercepts would rank the classes backwards.
 */
function centre(learner: string, scores: Float32Array, classCount: number): void {
  for (let tested = 0; tested < classCount; tested++) {
    const own = new Float32Array(scores.length / classCount).map(
      (_, at) => scores[at * classCount + tested]!,
    );
    const middle = middleOf(learner, own);
    for (let at = tested; at < scores.length; at += classCount) scores[at]! -= middle;
  }
}

/** Trains the readers of some plans, all at once on the workers. A row that no fit scores gets zeros. */
export async function trainReaders(
  { workers, data: { rows, starts } }: PreparedBenchmark,
  plans: readonly (Fits & { readers: readonly Untrained[] })[],
): Promise<Reader[]> {
  const wanted = plans.flatMap(({ readers, ...plan }) => readers.map((reader) => ({ ...reader, ...plan })));
  const results = await learn(workers, rows, wanted);
  return wanted.map(({ learner, fits, ...reader }, at) => {
    const scores = new Float32Array(starts.at(-1)!);
    fits.forEach(({ score }, fit) => {
      const own = results[at]![fit]!;
      if (!learnerNamed(learner).isRelativeToPrior) centre(learner, own, rows.classCount);
      let from = 0;
      for (const row of score)
        for (let to = starts[row]!; to < starts[row + 1]!; to++) scores[to] = own[from++]!;
    });
    const trainedOn = Math.min(...fits.map((fit) => fit.learn.length));
    return { ...reader, description: learnerNamed(learner).description, scores, trainedOn };
  });
}

/** A reader's scores of an analysis set's items, for each class that is tested. */
export interface Columns {
  name: string;
  columns: readonly Float64Array[];
}

export function columnsOf(
  reader: Reader,
  { benchmark }: PreparedBenchmark,
  { design }: AnalysisSet,
): Columns {
  const [{ name, scores }, { items }] = [reader, design];
  const width = Math.max(1, benchmark.classes.length);
  const columns = design.classes.map((tested) => {
    const own = new Float64Array(items.length);
    for (let i = 0; i < items.length; i++) {
      const at = items[i]! * width;
      own[i] = width === 1 ? scores[at]! : scores[at + tested]! - (width === 2 ? scores[at]! : 0);
    }
    return own;
  });
  return { name, columns };
}
