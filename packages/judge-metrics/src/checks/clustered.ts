import { groupBy } from '@floor/core';
import { sum } from '@floor/stats';
import { Z95 } from '../estimate/common-mode.js';
import type { Figure } from '../result.js';

/** Fewer units than this give too rough a variance for a normal interval. */
export const FEWEST_UNITS = 10;

/** Student's 97.5% quantile by Fisher's expansion, which is within 0.001 from 9 degrees of freedom on. */
export function studentQuantile(freedom: number): number {
  const z = Z95;
  return (
    z +
    (z ** 3 + z) / (4 * freedom) +
    (5 * z ** 5 + 16 * z ** 3 + 3 * z) / (96 * freedom ** 2) +
    (3 * z ** 7 + 19 * z ** 5 + 17 * z ** 3 - 15 * z) / (384 * freedom ** 3)
  );
}

/** Half the width of a 95% interval, from each observation's influence, with a unit's observations kept together. */
export function clusteredReach(influences: readonly { unit: string; value: number }[]): number | null {
  const units = [...groupBy(influences, ({ unit }) => unit).values()];
  if (units.length < FEWEST_UNITS) return null;
  const squares = sum(units.map((rows) => sum(rows.map(({ value }) => value)) ** 2));
  return studentQuantile(units.length - 1) * Math.sqrt((squares * units.length) / (units.length - 1));
}

/** A mean with its cluster-robust interval; null without observations. */
export function clusteredMean(observations: readonly { unit: string; value: number }[]): Figure | null {
  const count = observations.length;
  if (count === 0) return null;
  const centre = sum(observations.map(({ value }) => value)) / count;
  const reach = clusteredReach(
    observations.map(({ unit, value }) => ({ unit, value: (value - centre) / count })),
  );
  return around(centre, reach);
}

export const around = (value: number, reach: number | null): Figure =>
  reach === null ? { value, low: null, high: null } : { value, low: value - reach, high: value + reach };
