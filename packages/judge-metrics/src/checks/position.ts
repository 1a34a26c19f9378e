import { POINTS } from '@floor/results';
import type { PositionCheck } from '../result.js';
import { verdictOf } from '../series/cells.js';
import type { Series } from '../series/series.js';
import { clusteredMean } from './clustered.js';

/** How often the verdict survives swapping the answers, and what being shown first is worth. */
export function checkPosition(series: Series): PositionCheck | null {
  if (series.orders < 2 || series.role === 'reference') return null;
  let [pairs, consistent] = [0, 0];
  const verdictGains: { unit: string; value: number }[] = [];
  const scoreGains: typeof verdictGains = [];
  for (const { unit, slots } of series.items) {
    for (const orders of slots) {
      const [first, second] = orders[0]!.judgment?.systemFirst ? orders : orders.toReversed();
      const [shownFirst, shownSecond] = [verdictOf(first!), verdictOf(second!)];
      if (!shownFirst || !shownSecond || first!.judgment?.imputed) continue;
      pairs++;
      if (shownFirst === shownSecond) consistent++;
      if (!first!.judgment?.systemFirst) continue;
      verdictGains.push({ unit, value: (POINTS[shownFirst] - POINTS[shownSecond]) / 2 });
      if (first!.score !== null && second!.score !== null) {
        scoreGains.push({ unit, value: first!.score - second!.score });
      }
    }
  }
  if (pairs === 0) return null;
  return {
    pairs,
    consistent,
    consistency: consistent / pairs,
    firstSlotAdvantage: clusteredMean(verdictGains),
    firstSlotScoreGain: clusteredMean(scoreGains),
  };
}
