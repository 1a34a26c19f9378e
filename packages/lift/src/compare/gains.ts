import type { BoundedSample } from '@floor/stats';
import { type Benchmark, headroom, signOf, type SystemScores } from './benchmarks.js';

/** The ways to average benchmarks. */
export type Average = 'macro' | 'pooled' | 'floorAdjusted';

/** What one point of a benchmark's score counts for in an average. */
export const unitOf = (benchmark: Benchmark, average: Average): number =>
  average === 'floorAdjusted' ? 1 / headroom(benchmark) : 1;

/** Which scores a system is taken with: those that it has, or all, with the unscored at their worst or best. */
export type Fill = 'scores' | 'worst' | 'best';

const OPPOSITE = { scores: 'scores', worst: 'best', best: 'worst' } as const;

/** The scores of one system against another's, or alone, on the tasks that have them. Higher is always better. */
export function gainsIn(
  benchmark: Benchmark,
  [own, other]: readonly [SystemScores, (SystemScores | undefined)?],
  average: Average,
  fill: Fill = 'scores',
): BoundedSample[] {
  const [first, second] = [own[fill], other?.[OPPOSITE[fill]]];
  const { weights, clusters, scale } = benchmark;
  const unit = unitOf(benchmark, average) * signOf(benchmark);
  const isKnown = (_: unknown, task: number): boolean => !Number.isNaN(first[task]! + (second?.[task] ?? 0));
  const isWhole = fill !== 'scores' || own.unscored + (other?.unscored ?? 0) === 0;
  const known = (all: Float64Array): Float64Array => (isWhole ? all : all.filter(isKnown));
  const scaled = (all: Float64Array): Float64Array =>
    unit === 1 ? known(all) : known(all).map((score) => score * unit);
  const values = scaled(first);
  if (values.length === 0) return [];
  const ends = [scale.low * unit, scale.high * unit];
  return [
    {
      values,
      baseline: second && scaled(second),
      weights: weights && known(weights),
      clusters: isWhole ? clusters : clusters?.filter(isKnown),
      range: { low: Math.min(...ends), high: Math.max(...ends) },
      labels: own.labels && {
        values: scaled(own.labels),
        baseline: other?.labels && scaled(other.labels),
        filled:
          fill === 'scores'
            ? undefined
            : Array.from(own.scores, (score, task) => Number.isNaN(score + (other?.scores[task] ?? 0))),
      },
      share: average === 'pooled' ? values.length : 1,
    },
  ];
}

/** The same in each benchmark, for the systems at these places. */
export const gainsOf = (
  benchmarks: Benchmark[],
  [own, other = -1]: number[],
  average: Average,
  fill?: Fill,
): BoundedSample[] =>
  benchmarks.flatMap((each) => gainsIn(each, [each.systems[own!]!, each.systems[other]], average, fill));
