import { POINTS } from '@floor/results';
import { meanOfUnits, type UnitScore } from '../estimate/unit-mean.js';
import type { Figure, PositionCheck } from '../result.js';
import { verdictOf } from '../series/cells.js';
import type { Series } from '../series/series.js';

const meanWithin = (gains: readonly UnitScore[], most: number): Figure | null =>
  gains.length > 0 ? meanOfUnits(gains, { low: -most, high: most }) : null;

/** How often the verdict survives swapping the answers, and what being shown first is worth. */
export function checkPosition(series: Series): PositionCheck | null {
  if (series.orders < 2 || series.role === 'reference') return null;
  let [pairs, consistent] = [0, 0];
  const verdictGains: UnitScore[] = [];
  const scoreGains: typeof verdictGains = [];
  for (const { unit, slots } of series.items) {
    for (const orders of slots) {
      const [first, second] = orders[0]!.judgment?.systemFirst ? orders : orders.toReversed();
      const [shownFirst, shownSecond] = [verdictOf(first!), verdictOf(second!)];
      if (!shownFirst || !shownSecond || first!.judgment?.imputed) continue;
      pairs++;
      if (shownFirst === shownSecond) consistent++;
      if (!first!.judgment?.systemFirst) continue;
      verdictGains.push({ unit, score: (POINTS[shownFirst] - POINTS[shownSecond]) / 2 });
      if (first!.score !== null && second!.score !== null) {
        scoreGains.push({ unit, score: first!.score - second!.score });
      }
    }
  }
  if (pairs === 0) return null;
  return {
    pairs,
    consistent,
    consistency: consistent / pairs,
    firstSlotAdvantage: meanWithin(verdictGains, 0.5),
    firstSlotScoreGain: meanWithin(scoreGains, series.span),
  };
}
