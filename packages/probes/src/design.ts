import { type Random, shuffle } from '@floor/stats';

/** The folds of every cross-validation. @internal */
export const FOLD_COUNT = 5;

/**
 * What a test is run on. Labelled texts have one item per row, and are compared across rows. Options have
 * several items per row, one of them marked, and are compared within their row.
 */
export interface Design {
  /** Each item's number in the source, whose features were built once. All else counts items of the test. */
  items: Uint32Array;
  /** For options: row r has the items from `rowStarts[r]` up to `rowStarts[r + 1]`. */
  rowStarts?: Uint32Array | undefined;
  /** Each item's class. For options, 1 on the marked one. */
  labels: Uint8Array;
  /** The classes to test, each against the rest. */
  classes: readonly number[];
  folds: Uint8Array;
  /** The sets of rows that get a statistic of their own, such as strata. */
  subsets: readonly Uint32Array[];
}

/** 0, 1, … up to but not including `count`. @internal */
export function range(count: number): Uint32Array {
  const numbers = new Uint32Array(count);
  for (let i = 0; i < count; i++) numbers[i] = i;
  return numbers;
}

/** The values at these places. @internal */
export function pick<Values extends Float64Array | Uint32Array | Uint8Array>(
  values: Values,
  places: ArrayLike<number>,
): Values {
  const picked = new (values.constructor as new (length: number) => Values)(places.length);
  for (let i = 0; i < places.length; i++) picked[i] = values[places[i]!]!;
  return picked;
}

/** 1 for the items of one class, and 0 for the rest. @internal */
export const isOfClass = (labels: Uint8Array, tested: number): Uint8Array =>
  labels.map((label) => Number(label === tested));

/** Deals units, which count from 0, to folds in a shuffled order, and gives each item the fold of its unit. @internal */
export function dealFolds(unitOfItem: Uint32Array, random: Random, foldCount = FOLD_COUNT): Uint8Array {
  const unitCount = unitOfItem.reduce((count, unit) => Math.max(count, unit + 1), 0);
  const foldOfUnit = new Uint8Array(unitCount);
  shuffle(range(unitCount), random).forEach((unit, place) => (foldOfUnit[unit] = place % foldCount));
  return new Uint8Array(unitOfItem.map((unit) => foldOfUnit[unit]!));
}
