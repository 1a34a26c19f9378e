import { ranks } from '@floor/stats';
import { type Design, pick } from './design.js';

type Layout = Pick<Design, 'rowStarts'>;

/** A statistic of fixed scores is linear in the labels: it is `finish(Σ weight × label, Σ label)` over the members. */
export interface LinearForm {
  members: Uint32Array;
  weights: Int32Array;
  finish: (sum: number, ones: number) => number;
}

/** The AUROC, from twice Mann and Whitney's U. */
export const shareOfPairs = (doubledWins: number, ones: number, size: number): number =>
  doubledWins / 2 / (ones * (size - ones));

/** The share of (marked, other) pairs of options that are ranked correctly, with ties as half. */
export const shareOfOptionPairs = (margin: number, pairs: number): number => (pairs + margin) / 2 / pairs;

/** The items of these rows. @internal */
export function itemsOfRows(rows: ArrayLike<number>, rowStarts: Uint32Array | undefined): Uint32Array {
  if (!rowStarts) return Uint32Array.from(rows);
  let count = 0;
  for (let i = 0; i < rows.length; i++) count += rowStarts[rows[i]! + 1]! - rowStarts[rows[i]!]!;
  const items = new Uint32Array(count);
  for (let i = 0, at = 0; i < rows.length; i++) {
    for (let item = rowStarts[rows[i]!]!; item < rowStarts[rows[i]! + 1]!; item++) items[at++] = item;
  }
  return items;
}

/** For each option of these rows, how many of its row it beats, less how many beat it. */
function optionMargins(
  scores: Float64Array,
  rows: Uint32Array,
  rowStarts: Uint32Array,
  size: number,
): Int32Array {
  const margins = new Int32Array(size);
  for (let i = 0, member = 0; i < rows.length; i++) {
    const end = rowStarts[rows[i]! + 1]!;
    for (let item = rowStarts[rows[i]!]!; item < end; item++, member++) {
      for (let other = item + 1; other < end; other++) {
        const sign = Number(scores[item]! > scores[other]!) - Number(scores[item]! < scores[other]!);
        margins[member]! += sign;
        margins[member + other - item]! -= sign;
      }
    }
  }
  return margins;
}

/** How well fixed scores rank the labels of these rows: ½ is chance. @internal */
export function rankingForm(scores: Float64Array, rows: Uint32Array, { rowStarts }: Layout): LinearForm {
  if (rowStarts) {
    const members = itemsOfRows(rows, rowStarts);
    const weights = optionMargins(scores, rows, rowStarts, members.length);
    return { members, weights, finish: (sum) => shareOfOptionPairs(sum, members.length - rows.length) };
  }
  const weights = new Int32Array(ranks(pick(scores, rows)).map((rank) => 2 * rank));
  return {
    members: rows,
    weights,
    finish: (sum, ones) => shareOfPairs(sum - ones * (ones + 1), ones, rows.length),
  };
}

/** The mean of whole-number counts over the label-1 items, less their mean over the rest. */
export function meanGapForm(counts: Float64Array, rows: Uint32Array, { rowStarts }: Layout): LinearForm {
  const members = itemsOfRows(rows, rowStarts);
  const weights = new Int32Array(pick(counts, members));
  const total = weights.reduce((a, b) => a + b, 0);
  return { members, weights, finish: (sum, ones) => sum / ones - (total - sum) / (members.length - ones) };
}

/** A form's value for 0/1 labels; NaN if they are all of one class. @internal */
export function evaluate({ members, weights, finish }: LinearForm, labels: Uint8Array): number {
  let [sum, ones] = [0, 0];
  for (let i = 0; i < members.length; i++) {
    sum += weights[i]! * labels[members[i]!]!;
    ones += labels[members[i]!]!;
  }
  return finish(sum, ones);
}

/** Whether the scores tell any two comparable items apart: options of one row, or texts of one fold. */
export function scoresVary(scores: Float64Array, rows: Uint32Array, { rowStarts, folds }: Design): boolean {
  const differs = (score: number, _: number, all: Float64Array): boolean => score !== all[0];
  if (rowStarts) return rows.some((row) => scores.subarray(rowStarts[row], rowStarts[row + 1]).some(differs));
  const firsts: number[] = [];
  return rows.some((item) => (firsts[folds[item]!] ??= scores[item]!) !== scores[item]);
}

/** Whether these rows lie in more than one fold. */
export function spansFolds(rows: Uint32Array, { rowStarts, folds }: Design): boolean {
  return rowStarts !== undefined || rows.some((item) => folds[item] !== folds[rows[0]!]);
}
