import { InputError } from '@floor/core';
import { judgeMetrics } from '../src/index.js';

/** One row for each score, on items 0, 1, 2… */
export const scored = (scores: unknown[], reference: number | number[] = 5, rest = {}) =>
  scores.map((score, item) => ({
    item,
    system: 'a',
    score,
    reference_score: Array.isArray(reference) ? reference[item] : reference,
    ...rest,
  }));

export const judged = (rows, options = {}) =>
  judgeMetrics(rows, { scale: '1-5', resamples: 200, ...options });
export const first = (rows, options = {}) => judged(rows, options).systems[0];
export const counts = ({ wins, ties, losses }) => [wins, ties, losses];
export const codes = (result) => result.warnings.map(({ code }) => code);
export const width = ({ low, high }) => high - low;
export const repeat = <Value>(length: number, valueAt: (index: number) => Value) =>
  Array.from({ length }, (_, index) => valueAt(index));

/** The input error that a call throws. */
export function refusal(call: () => unknown): InputError {
  try {
    call();
  } catch (error) {
    if (error instanceof InputError) return error;
    throw error;
  }
  throw new Error('The input was accepted.');
}
