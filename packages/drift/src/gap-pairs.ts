import { sumOf } from '@floor/core';
import { median } from '@floor/stats';
import { type CellWaves, dateOf, daysBetween, isReworded, type Wave } from './read/cells.js';
import type { CellResult, GapPair, LeftOut } from './result.js';
import { roundToFour } from './settings.js';
import { jaccard } from './similarity/jaccard.js';

/** Pairs of waves grow with the square of the waves; beyond this many the gap test is not run. */
export const MOST_GAP_PAIRS = 1_000_000;

export const countGapPairs = (cells: readonly CellWaves[]): number =>
  sumOf(cells, ({ waves }) => (waves.length * (waves.length - 1)) / 2);

/** The rows of the gap test, gathered cell by cell. */
export class GapPairs implements Pick<LeftOut, 'rewordedGapPairs' | 'unusableGapPairs'> {
  readonly rows: GapPair[] = [];
  rewordedGapPairs = 0;
  unusableGapPairs = 0;

  /** `compared` is the cell's floor test, whose similarity across its two waves is not computed again. */
  add(cell: CellWaves, wordsOf: (wave: Wave) => Set<string>[], compared?: CellResult): void {
    const across = (a: Wave, b: Wave): { pairs: number; similarity: number | null } => {
      if (compared && [a, b].every(({ name }) => name === compared.earlyWave || name === compared.lateWave))
        return { pairs: compared.betweenPairs, similarity: compared.text.drift };
      const [first, second] = [wordsOf(a), wordsOf(b)];
      const values: number[] = [];
      // Two answers with no words show no agreement.
      for (const x of first) for (const y of second) if (x.size + y.size > 0) values.push(jaccard(x, y)!);
      return { pairs: values.length, similarity: values.length > 0 ? median(values) : null };
    };
    const [{ questionId, engine }, dates] = [cell, cell.waves.map(dateOf)];
    for (const [index, a] of cell.waves.entries()) {
      for (const [later, b] of cell.waves.slice(index + 1).entries()) {
        const gapDays = isReworded(a, b) ? undefined : daysBetween(a, b);
        const { pairs = 0, similarity = null } = typeof gapDays === 'number' ? across(a, b) : {};
        if (gapDays === undefined) this.rewordedGapPairs++;
        else if (gapDays === null || similarity === null) this.unusableGapPairs++;
        else {
          const [waveA, dateA, waveB, dateB] = [a.name, dates[index]!, b.name, dates[index + 1 + later]!];
          const rounded = roundToFour(similarity);
          this.rows.push({
            questionId,
            engine,
            waveA,
            dateA,
            waveB,
            dateB,
            gapDays,
            pairs,
            similarity: rounded,
          });
        }
      }
    }
  }
}
