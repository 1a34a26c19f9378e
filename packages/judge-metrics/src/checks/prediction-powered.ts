import { TOLERANCE } from '@floor/results';
import { mean, studentQuantile, sum, variance } from '@floor/stats';
import type { Figure } from '../result.js';
import { around, FEWEST_UNITS } from './clustered.js';

/** One unit's share of a ratio's numerator and denominator. */
export type Terms = readonly [top: number, bottom: number];

export interface RatedUnit {
  judge: Terms;
  /** For a labelled unit: people's terms, and the judge's terms for the same items. */
  labelled?: { people: Terms; judge: Terms };
}

/**
 * The prediction-powered estimate of a ratio (Angelopoulos et al. 2023): the judge's figure on all units,
 * corrected by its mean error on the labelled ones, which are taken to be a random part of the whole.
 */
export function predictionPowered(units: readonly RatedUnit[]): Figure | null {
  const labelled = units.flatMap(({ judge, labelled }) => {
    if (!labelled) return [];
    const errorIn = (part: 0 | 1) => labelled.people[part] - labelled.judge[part];
    return [{ judge, error: [errorIn(0), errorIn(1)] as const }];
  });
  if (labelled.length === 0) return null;
  const corrected = (part: 0 | 1) =>
    mean(units.map(({ judge }) => judge[part])) + mean(labelled.map(({ error }) => error[part]));
  const bottom = corrected(1);
  if (bottom <= TOLERANCE) return null;
  const value = corrected(0) / bottom;
  if (labelled.length < FEWEST_UNITS) return around(value, null);

  // The delta method makes the ratio a mean. Its variance is that of labelling every unit, plus that of
  // learning the judge's error from only some.
  const linear = ([top, under]: Terms) => (top - value * under) / bottom;
  const errors = labelled.map(({ error }) => linear(error));
  const people = labelled.map(({ judge }, index) => linear(judge) + errors[index]!);
  const spread = sum([
    variance(people)! / units.length,
    variance(errors)! * (1 / labelled.length - 1 / units.length),
  ]);
  return around(value, studentQuantile(labelled.length - 1) * Math.sqrt(spread));
}
