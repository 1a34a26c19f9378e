import { correlation, exp, mean } from '@floor/stats';
import { orNull } from '../estimate/metrics.js';
import type { Figure, LengthCheck } from '../result.js';
import { pointsOf, type ScoredItem, weightOf } from '../series/cells.js';
import type { Series } from '../series/series.js';
import { clusteredHalfWidth, FEWEST_UNITS } from './clustered.js';

interface Observation {
  unit: string;
  /** (length − reference's length) / their sum: 0 at equal length, and never beyond ±1. */
  gap: number;
  points: number;
}

/** A weak pull to 0, which keeps the fit finite when the longer answer always wins. */
const RIDGE = 0.01;

const logistic = (logit: number): number => 1 / (1 + exp(-logit));

/** The intercept of a logistic regression of verdict on length gap, by Newton's method, with a sandwich interval. */
function winRateAtEqualLength(observations: readonly Observation[]): Figure {
  const spread = Math.sqrt(mean(observations.map(({ gap }) => gap * gap)));
  const xs = observations.map(({ gap }) => gap / spread);
  let [intercept, slope] = [0, 0];
  let influences: number[] = [];
  for (let step = 0; step < 100; step++) {
    let [h00, h01, h11, g0, g1] = [RIDGE, 0, RIDGE, -RIDGE * intercept, -RIDGE * slope];
    const residuals = xs.map((x, index) => {
      const fitted = logistic(intercept + slope * x);
      const [weight, residual] = [fitted * (1 - fitted), observations[index]!.points - fitted];
      h00 += weight;
      h01 += weight * x;
      h11 += weight * x * x;
      g0 += residual;
      g1 += residual * x;
      return residual;
    });
    const determinant = h00 * h11 - h01 * h01;
    influences = residuals.map((residual, index) => (residual * (h11 - h01 * xs[index]!)) / determinant);
    const [move0, move1] = [(h11 * g0 - h01 * g1) / determinant, (h00 * g1 - h01 * g0) / determinant];
    const size = Math.abs(move0) + Math.abs(move1);
    if (size < 1e-10) break;
    intercept += move0 / Math.max(1, size / 2);
    slope += move1 / Math.max(1, size / 2);
  }
  const halfWidth = clusteredHalfWidth(
    observations.map(({ unit }, index) => ({ unit, value: influences[index]! })),
  );
  return {
    value: logistic(intercept),
    low: halfWidth === null ? null : logistic(intercept - halfWidth),
    high: halfWidth === null ? null : logistic(intercept + halfWidth),
  };
}

/** How far the answers' lengths explain the verdicts; null where the rows give no lengths. */
export function checkLength(
  series: Series,
  items: readonly ScoredItem[],
  reference?: Series,
): LengthCheck | null {
  if (!series.hasVerdicts || series.role === 'reference') return null;
  const theirs = new Map(reference?.items.map(({ id, slots }) => [id, slots]));
  const observations: Observation[] = [];
  for (const { item, cells } of items) {
    cells.forEach((cell, run) => {
      const { length, referenceLength } = item.slots[run]![0]!.judgment ?? {};
      const theirRun = reference?.runs.length === 1 ? 0 : reference?.runs.indexOf(series.runs[run]!);
      const other =
        theirRun === undefined ? referenceLength : theirs.get(item.id)?.[theirRun]?.[0]?.judgment?.length;
      if (length === undefined || other === undefined || length + other === 0) return;
      const gap = (length - other) / (length + other);
      observations.push({ unit: item.unit, gap, points: pointsOf(cell) / weightOf(cell) });
    });
  }
  if (observations.length === 0) return null;

  const gaps = observations.map(({ gap }) => gap);
  const decided = observations.filter(({ gap, points }) => gap !== 0 && points !== 0.5);
  const link = correlation(
    gaps,
    observations.map(({ points }) => points),
  );
  // With every answer on one side of the reference's length, equal length would be an extrapolation.
  const straddles = [-1, 1].every((side) => gaps.filter((gap) => gap * side >= 0).length >= FEWEST_UNITS / 2);
  const unequal = gaps.filter((gap) => gap !== 0).length;
  return {
    answers: observations.length,
    unequal,
    decided: decided.length,
    longerWins: orNull(mean(decided.map(({ gap, points }) => Number(gap > 0 === points > 0.5)))),
    correlation: link,
    explained: link === null ? null : link * link,
    winRateAtEqualLength: straddles && unequal >= FEWEST_UNITS ? winRateAtEqualLength(observations) : null,
  };
}
