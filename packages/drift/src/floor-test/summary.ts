import { bootstrapMedians, type Interval, median, percentileInterval, type Random, sum } from '@floor/stats';
import type { FloorTest, Movement } from '../result.js';
import { RESAMPLES } from '../settings.js';
import type { PooledNull } from './pooled-null.js';

// The whole range of five values holds their population's median less than 95% of the time.
const FEWEST_VALUES = 6;

/** A 95% percentile bootstrap interval for a median. */
export const medianInterval = (values: readonly number[], random: Random): Interval | null =>
  values.length < FEWEST_VALUES ? null : percentileInterval(bootstrapMedians(values, RESAMPLES, random));

export const hasFloor = ({ moved }: Movement): boolean => moved !== null;

export const countMoved = (cells: readonly Movement[]): number => cells.filter(({ moved }) => moved).length;

export const known = (values: readonly (number | null)[]): number[] =>
  values.filter((value) => value !== null);

export function medianOfKnown(values: readonly (number | null)[]): number | null {
  const present = known(values);
  return present.length > 0 ? median(present) : null;
}

/** The number of these cells that move by chance; null where no labels were shuffled. */
export function expectedMoved(cells: readonly Movement[]): number | null {
  const chances = known(cells.map(({ chanceMoved }) => chanceMoved));
  return chances.length > 0 ? sum(chances) : null;
}

/** The floor test on some cells. Without their null there are counts, but no test. */
export function summarize(cells: readonly Movement[], pooled: PooledNull | undefined): FloorTest {
  const { verdict, ...ps } = pooled?.test() ?? { verdict: 'UNTESTABLE', p: null, sizeP: null, adjP: null };
  return {
    verdict,
    cells: cells.length,
    cellsWithFloor: cells.filter(hasFloor).length,
    moved: countMoved(cells),
    expectedMoved: expectedMoved(cells),
    ...ps,
    medianDelta: medianOfKnown(cells.map(({ delta }) => delta)),
  };
}
