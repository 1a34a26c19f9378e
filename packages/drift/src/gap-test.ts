import { groupBy } from '@floor/core';
import { mean, median, quantileOfSorted, seeded, signTest } from '@floor/stats';
import { medianInterval } from './floor-test/summary.js';
import { cellKey } from './read/cells.js';
import type { GapPair, GapTest, SignCounts, TieBreak } from './result.js';
import { roundToFour } from './settings.js';

type Choose = (tied: readonly number[]) => number;

const TIE_BREAKS: Record<TieBreak, Choose> = {
  first: (tied) => tied[0]!,
  last: (tied) => tied.at(-1)!,
  mostSimilar: (tied) => tied.reduce((a, b) => Math.max(a, b)),
  leastSimilar: (tied) => tied.reduce((a, b) => Math.min(a, b)),
  mean,
};

function perTieBreak<Value>(compute: (choose: Choose) => Value): Record<TieBreak, Value> {
  const entries = Object.entries(TIE_BREAKS).map(([name, choose]) => [name, compute(choose)]);
  return Object.fromEntries(entries) as Record<TieBreak, Value>;
}

/** The similarities at each gap in file order, from the shortest gap to the longest. */
function similaritiesByGap(rows: readonly GapPair[]): { gapDays: number; values: number[] }[] {
  return [...groupBy(rows, ({ gapDays }) => gapDays)]
    .map(([gapDays, tied]) => ({ gapDays, values: tied.map(({ similarity }) => similarity) }))
    .sort((a, b) => a.gapDays - b.gapDays);
}

function countSigns(differences: readonly number[]): SignCounts {
  const negative = differences.filter((difference) => difference < 0).length;
  const positive = differences.filter((difference) => difference > 0).length;
  return { negative, positive, signP: signTest(positive, negative) };
}

/** Whether similarity falls as the gap between waves grows; null if no cell has two different gaps. */
export function testGaps(rows: readonly GapPair[], seed: number): GapTest | null {
  const all = [...groupBy(rows, cellKey).values()];
  const kept = all.filter((own) => own.some(({ gapDays }) => gapDays !== own[0]!.gapDays));
  if (kept.length === 0) return null;

  const cells = kept.map(similaritiesByGap);
  const differences = (choose: Choose): number[] =>
    cells.map((gaps) => roundToFour(choose(gaps.at(-1)!.values) - choose(gaps[0]!.values)));
  const tieBreaks = perTieBreak((choose) => median(differences(choose)));
  const tieBreakSigns = perTieBreak((choose) => countSigns(differences(choose)));
  const medians = Object.values(tieBreaks);
  return {
    cells: cells.length,
    median: tieBreaks.first,
    interval: medianInterval(differences(TIE_BREAKS.first), seeded(seed, 'gap')),
    ...tieBreakSigns.first,
    tieBreaks,
    tieBreakSigns,
    range: { low: Math.min(...medians), high: Math.max(...medians) },
    droppedCells: all.length - kept.length,
    byGap: similaritiesByGap(kept.flat()).map(({ gapDays, values }) => {
      const sorted = Float64Array.from(values).sort();
      const quartile = (which: number): number => quantileOfSorted(sorted, which / 4);
      return { gapDays, rows: values.length, low: quartile(1), median: quartile(2), high: quartile(3) };
    }),
  };
}
