import { pick } from '@floor/probes/engine';
import { aStar } from '@floor/probes';
import { mean, signTest } from '@floor/stats';
import * as z from 'zod';
import type { PreparedBenchmark } from '../analysis/prepared-benchmark.js';
import type { Inspection } from '../analysis/inspect.js';

export const negationSchema = z.object({
  p: z.number(),
  /** For pairs: in how many the right text has more negations, and in how many the wrong one. */
  rightMore: z.number().optional(),
  wrongMore: z.number().optional(),
  /** Otherwise: the mean number of negations in the positive class, or the right option, less that in the rest. */
  meanGap: z.number().optional(),
});

/** Whether negations alone point to the label. */
export type NegationCue = z.infer<typeof negationSchema>;

/** The exact sign test on pairs, from each pair's negations in its right text less those in its wrong one. */
export function negationInPairs(margins: readonly number[]): NegationCue {
  const rightMore = margins.filter((margin) => margin > 0).length;
  const wrongMore = margins.filter((margin) => margin < 0).length;
  return { p: signTest(rightMore, wrongMore), rightMore, wrongMore };
}

/** How the negation probe stands in some rows, or null where it does not apply. */
export function negationIn(
  { views }: PreparedBenchmark,
  { analysed, probes }: Inspection,
): NegationCue | null {
  const { field, readings } = views.at(-1)!;
  const reading = readings.find(({ probe }) => probe.name === 'negation');
  if (!reading) return null;
  const { rows, units, design } = analysed;
  const counts = pick(reading.scores, design.items);
  if (design.rowStarts && counts.length === 2 * rows.length && units.length === rows.length)
    return negationInPairs(
      rows.map(({ answer }, row) => counts[2 * row + answer]! - counts[2 * row + 1 - answer]!),
    );

  const cells = probes.filter(
    (cell) => cell.name === 'negation' && cell.field === field && cell.stratum === undefined,
  );
  const asLarge = cells.map(
    ({ draws, auroc }) => draws.filter((drawn) => drawn >= aStar(auroc) - 1e-12).length,
  );
  const fewest = Math.min(...asLarge);
  const tested = design.classes[Math.max(0, asLarge.indexOf(fewest))];
  const meanOf = (isTested: boolean): number =>
    mean(counts.filter((_, item) => (design.labels[item] === tested) === isTested));
  const p = cells[0] ? Math.min(1, (cells.length * (1 + fewest)) / (1 + cells[0].draws.length)) : 1;
  return { p, meanGap: meanOf(true) - meanOf(false) || 0 };
}
