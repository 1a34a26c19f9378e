import { type Random, shuffle } from '@floor/stats';
import { FOLD_COUNT, range } from './design.js';

/**
 * Deals units to folds in a shuffled order, and gives each item the fold of its unit. Units count from 0.
 * @internal
 */
export function dealFolds(unitOfItem: Uint32Array, random: Random, foldCount = FOLD_COUNT): Uint8Array {
  const unitCount = unitOfItem.reduce((count, unit) => Math.max(count, unit + 1), 0);
  const foldOfUnit = new Uint8Array(unitCount);
  shuffle(range(unitCount), random).forEach((unit, place) => (foldOfUnit[unit] = place % foldCount));
  return new Uint8Array(unitOfItem.map((unit) => foldOfUnit[unit]!));
}
