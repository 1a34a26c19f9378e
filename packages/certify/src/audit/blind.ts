import { groupBy } from '@floor/core';
import { mean, sum, wilsonInterval } from '@floor/stats';
import type { BenchmarkRow } from '../benchmark/benchmark.js';
import { classSizes } from '../benchmark/class-counts.js';
import { chanceIn, likeliest } from '../learning/weights.js';
import type { PreparedBenchmark } from '../analysis/prepared-benchmark.js';
import type { Analysis } from '../analysis/analyse.js';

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

/** The share of the picked candidates that are right. An option with the key's very text is right too. */
function credit({ texts, answer }: BenchmarkRow, picked: readonly number[], hasOptions: boolean): number {
  const isRight = (place: number): boolean =>
    place === answer || (hasOptions && texts[place]!.trim() === texts[answer]!.trim());
  return picked.filter(isRight).length / picked.length;
}

export function blindScores({ prepared, source, blind: { probabilities }, weights }: Analysis): BlindScore[] {
  const { data, benchmark, rowStarts } = prepared;
  const chanceOf = chanceIn(data, source.analysed);
  return benchmark.rows.map((row, index) => ({
    id: row.id,
    score: credit(row, likeliest(data.starts, probabilities, index), rowStarts !== undefined),
    probability: probabilities[data.starts[index]! + row.answer]!,
    chance: chanceOf(index, row.answer),
    weight: weights.weights[index]!,
  }));
}

/**
 * The accuracy over every row, copies included, since that is what a solver is scored on. The interval is Wilson's,
 * on the number of independent rows that the units are worth (Kish's design effect).
 */
export function blindAccuracy(prepared: PreparedBenchmark, credits: readonly number[]): BlindAccuracy {
  const { rows, classes } = prepared.benchmark;
  const accuracy = mean(credits);
  const members = [...groupBy(rows.keys(), (row) => prepared.units.unitOf[row]).values()];
  const squared = (unit: readonly number[]): number => sum(unit.map((row) => credits[row]! - accuracy)) ** 2;
  const independent = sum(rows.map((_, row) => squared([row])));
  const effective =
    independent > 0 ? rows.length / Math.max(1, sum(members.map(squared)) / independent) : members.length;
  const chance = prepared.rowStarts
    ? mean(rows.map((row) => credit(row, [...row.texts.keys()], true)))
    : Math.max(...classSizes(classes, rows)) / rows.length;
  return { accuracy, ...wilsonInterval(accuracy * effective, effective), chance };
}
