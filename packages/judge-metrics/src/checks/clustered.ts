import { groupBy } from '@floor/core';
import { studentQuantile, sum } from '@floor/stats';
import type { Figure } from '../result.js';

/** Fewer units than this give too rough a variance for a normal interval. */
export const FEWEST_UNITS = 10;

/** Half the width of a 95% interval, from each observation's influence, with a unit's observations kept together. */
export function clusteredHalfWidth(influences: readonly { unit: string; value: number }[]): number | null {
  const units = [...groupBy(influences, ({ unit }) => unit).values()];
  if (units.length < FEWEST_UNITS) return null;
  const squares = sum(units.map((rows) => sum(rows.map(({ value }) => value)) ** 2));
  return studentQuantile(units.length - 1) * Math.sqrt((squares * units.length) / (units.length - 1));
}

export const around = (value: number, halfWidth: number | null): Figure =>
  halfWidth === null
    ? { value, low: null, high: null }
    : { value, low: value - halfWidth, high: value + halfWidth };
