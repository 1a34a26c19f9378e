import { log, sum } from '@floor/stats';
import * as z from 'zod';
import type { AnalysisSet } from '../analysis/analysis-set.js';
import type { LearningData } from './learning-data.js';
import { mixScores } from './mix.js';

export const weightsSchema = z.object({
  /** (Σw)²/Σw²: how many unweighted rows would be as precise (Kish, 1965). */
  effectiveRows: z.number(),
  /** The blind reader's own weighted score. The weights are fitted to bring it to `chance`; a gap means that they could not. */
  blind: z.number(),
  /** The weighted score of a guess: for labelled rows, one drawn as the reader's own guesses are, but blind to the row. */
  chance: z.number(),
  /** False if the gap is wide. Such weights are not handed out, since a score under them would still hold the cue. */
  balanced: z.boolean().optional(),
});

const WIDEST_GAP = 0.05;

/** What the weights cost, and a check that they work. */
export type WeightSummary = z.infer<typeof weightsSchema>;

/** A row's weight, by the id that joins it to run logs. */
export interface RowWeight {
  id: string;
  weight: number;
}

/** The chance of a row's candidate: the class's share of the analysis set, or one over the row's options. */
export type Chance = (row: number, candidate: number) => number;

export function chanceIn({ starts, rows }: LearningData, analysed: AnalysisSet): Chance {
  if (rows.classCount === 0) return (row) => 1 / (starts[row + 1]! - starts[row]!);
  const shares = new Float64Array(rows.classCount);
  for (const { answer } of analysed.rows) shares[answer]! += 1 / analysed.rows.length;
  return (_, candidate) => shares[candidate]!;
}

/** The candidates of a row that tie for the highest probability. */
export function likeliest(starts: Uint32Array, probabilities: Float64Array, row: number): number[] {
  const own = probabilities.subarray(starts[row], starts[row + 1]);
  const top = Math.max(...own);
  return [...own.keys()].filter((candidate) => own[candidate] === top);
}

/**
 * With r a candidate's probability over its chance, (1/r of the row's answer) / the mean of 1/r: the overlap weight of
 * Li, Morgan and Zaslavsky (2018), as Li and Li (2019) extend it to several classes. The mean, in place of their sum,
 * keeps a row with more options from weighing less for that alone.
 */
export function overlapWeight(
  data: LearningData,
  probabilities: Float64Array,
  chanceOf: Chance,
  row: number,
): number {
  const { starts, rows } = data;
  const count = starts[row + 1]! - starts[row]!;
  const inverse = (candidate: number): number =>
    chanceOf(row, candidate) / probabilities[starts[row]! + candidate]!;
  let total = 0;
  for (let candidate = 0; candidate < count; candidate++) total += inverse(candidate);
  return (count * inverse(rows.answers[row]!)) / total;
}

/**
 * Overlap weights balance exactly what their model was fitted on (Li, Morgan and Zaslavsky's theorem 3), and a score
 * depends on a reader's pick, not on its probability. So the probabilities are fitted again, with the pick beside them.
 */
function withPicks(data: LearningData, probabilities: Float64Array): Float64Array {
  const { starts } = data;
  const rows = Array.from({ length: starts.length - 1 }, (_, row) => row);
  const picks = new Float32Array(probabilities.length);
  for (const row of rows)
    for (const candidate of likeliest(starts, probabilities, row)) picks[starts[row]! + candidate] = 1;
  return mixScores(data, [new Float32Array(probabilities.map(log)), picks], { learn: rows, score: rows })
    .probabilities;
}

/** Every row's overlap weight, scaled to a mean of 1. */
export function overlapWeights(
  data: LearningData,
  probabilities: Float64Array,
  chanceOf: Chance,
): { weights: Float64Array; summary: WeightSummary } {
  const { starts } = data;
  const { answers, classCount } = data.rows;
  const refitted = withPicks(data, probabilities);
  const raw = new Float64Array(starts.length - 1).map((_, row) =>
    overlapWeight(data, refitted, chanceOf, row),
  );
  const scale = raw.length / sum(raw);
  const weights = raw.map((weight) => weight * scale);

  let [blind, chance] = [0, 0];
  const [guessed, right] = [new Float64Array(classCount), new Float64Array(classCount)];
  weights.forEach((weight, row) => {
    const picked = likeliest(starts, probabilities, row);
    const share = weight / weights.length;
    if (picked.includes(answers[row]!)) blind += share / picked.length;
    if (classCount === 0) chance += share * chanceOf(row, 0);
    else {
      right[answers[row]!]! += share;
      for (const candidate of picked) guessed[candidate]! += share / picked.length;
    }
  });
  chance += sum(guessed.map((share, candidate) => share * right[candidate]!));
  const effectiveRows = (weights.length * weights.length) / sum(weights.map((weight) => weight * weight));
  return { weights, summary: { effectiveRows, blind, chance, balanced: blind - chance <= WIDEST_GAP } };
}
