import { FOLD_COUNT } from '@floor/probes/engine';
import { log } from '@floor/stats';
import { classSizes } from '../benchmark/class-counts.js';
import { type Mix, mixScores } from '../learning/mix.js';
import type { Reader } from '../learning/readers.js';
import { type AnalysisSet, perRow } from './analysis-set.js';
import type { leaningProbes } from './leaning-probes.js';
import type { PreparedBenchmark } from './prepared-benchmark.js';
import type { SourceReaders } from './source-readers.js';

/** A mix of readers, with its probability of each candidate of each row. */
export interface Mixed {
  reader: Reader;
  probabilities: Float64Array;
}

const MIX = { name: 'mix', description: 'the blind reader, which mixes the learners and the probes' };

/** The mix of the learners and the probes, fitted fold by fold, so that no row's score has seen its label. */
export function crossFittedMix(
  prepared: PreparedBenchmark,
  { indices, design }: AnalysisSet,
  learned: SourceReaders,
  leaning: ReturnType<typeof leaningProbes>,
): Mixed {
  const { data, units, benchmark } = prepared;
  const { starts } = data;
  const folds = perRow(design.folds, design.rowStarts);
  const foldOf = new Map(indices.map((index, row) => [index, folds[row]]));
  const probabilities = new Float64Array(starts.at(-1)!);
  const scores = new Float32Array(probabilities.length);
  let start: Mix | undefined;
  for (let fold = 0; fold < FOLD_COUNT; fold++) {
    const learn = indices.filter((index) => foldOf.get(index) !== fold);
    const score = [...benchmark.rows.keys()].filter((index) => foldOf.get(units.standIn[index]!) === fold);
    const columns = [...learned.mixed, ...leaning(learn)];
    start = mixScores(data, columns, { learn, score, start }, probabilities).mix;

    // Each fold has its own class shares, which would rank the classes backwards.
    const learnt = learn.map((index) => benchmark.rows[index]!);
    const inverseShares = classSizes(benchmark.classes, learnt).map((size) => learn.length / (0.5 + size));
    for (const row of score) {
      for (let at = starts[row]!; at < starts[row + 1]!; at++)
        scores[at] = log(probabilities[at]! * (inverseShares[at - starts[row]!] ?? 1));
    }
  }
  return { reader: { ...learned.readers[0]!, ...MIX, scores, isCrossFitted: true }, probabilities };
}

/** The mix of some scores that best fits all the rows. */
export function fittedMix(
  { data, benchmark }: PreparedBenchmark,
  { indices }: AnalysisSet,
  readers: readonly Reader[],
  columns: readonly Float32Array[],
): Mixed {
  const { probabilities } = mixScores(data, columns, { learn: indices, score: [...benchmark.rows.keys()] });
  return {
    reader: { ...readers[0]!, ...MIX, scores: new Float32Array(probabilities.map(log)) },
    probabilities,
  };
}
