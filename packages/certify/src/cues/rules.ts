import { range } from '@floor/probes/engine';
import { median } from '@floor/stats';
import type { View } from '../analysis/prepared-benchmark.js';
import type { Rule } from './mark.js';

/** The options that tie for the highest value of `direction` × score in their row. */
function extremes(scores: Float64Array, rowStarts: Uint32Array, direction: number): Uint32Array {
  const items: number[] = [];
  for (let row = 0; row + 1 < rowStarts.length; row++) {
    const [start, end] = [rowStarts[row]!, rowStarts[row + 1]!];
    let best = -Infinity;
    for (let item = start; item < end; item++) best = Math.max(best, direction * scores[item]!);
    for (let item = start; item < end; item++) if (direction * scores[item]! === best) items.push(item);
  }
  return Uint32Array.from(items);
}

/** One or two rules per fixed probe: the highest or lowest option of a row, or the texts above the median. */
export function rulesOf(
  readings: View['readings'],
  view: number,
  rowStarts: Uint32Array | undefined,
): Rule[] {
  return readings.flatMap((reading) => {
    const probe = reading.probe.name;
    // An initial's place in the alphabet is nothing that an author can act on.
    if (probe.startsWith('alpha_')) return [];
    // The length probe breaks ties by words, which nobody means by "the longest".
    const scores = probe === 'length' ? reading.scores.map(Math.floor) : reading.scores;
    const above = (limit: number): Uint32Array =>
      range(scores.length).filter((item) => scores[item]! > limit);
    const rule = (name: string, items: Uint32Array, isHigh = true): Rule => ({
      view,
      probe,
      name,
      isHigh,
      items,
    });
    const isBinary = scores.every((score) => score === 0 || score === 1);
    if (!rowStarts) {
      const middle = isBinary ? 0 : median(scores);
      return [rule(`${probe} above ${Number(middle.toFixed(2))}`, above(middle))];
    }
    if (isBinary) return [rule(probe, above(0))];
    const [highest, lowest] =
      probe === 'length' ? ['longest option', 'shortest option'] : [`highest ${probe}`, `lowest ${probe}`];
    return [
      rule(highest, extremes(scores, rowStarts, 1)),
      rule(lowest, extremes(scores, rowStarts, -1), false),
    ];
  });
}
