import { median } from '@floor/stats';
import { type CellWaves, dateOf, daysBetween, isReworded, type Wave } from './read/cells.js';
import type { CellResult, GapPair, LeftOut } from './result.js';
import { roundToFour } from './settings.js';
import { jaccard } from './similarity/jaccard.js';

/** Pairs of waves grow with the square of the waves; beyond this many the gap test is not run. */
export const MOST_GAP_PAIRS = 1_000_000;

export const countGapPairs = (cells: readonly CellWaves[]): number =>
  cells.reduce((total, { waves }) => total + (waves.length * (waves.length - 1)) / 2, 0);

/** The rows of the gap test, gathered cell by cell. */
export class GapPairs implements Pick<LeftOut, 'rewordedGapPairs' | 'unusableGapPairs'> {
  readonly rows: GapPair[] = [];
  rewordedGapPairs = 0;
  unusableGapPairs = 0;

  /** `compared` is the cell's floor test, whose similarity across its two waves is not computed again. */
  add(cell: CellWaves, wordsOf: (wave: Wave) => Set<string>[], compared?: CellResult): void {
    const across = (a: Wave, b: Wave): { pairs: number; similarity: number | null } => {
      if (compared && [a, b].every(({ name }) => name === compared.earlyWave || name === compared.lateWave)) {
        return { pairs: compared.betweenPairs, similarity: compared.text.drift };
      }
      const [first, second] = [wordsOf(a), wordsOf(b)];
      const values: number[] = [];
      for (const x of first)
        for (const y of second) {
          const value = jaccard(x, y);
          if (value !== null) values.push(value);
        }
      return { pairs: values.length, similarity: values.length > 0 ? median(values) : null };
    };
    const dates = cell.waves.map(dateOf);
    for (const [index, a] of cell.waves.entries()) {
      for (const [later, b] of cell.waves.slice(index + 1).entries()) {
        if (isReworded(a, b)) {
          this.rewordedGapPairs++;
          continue;
        }
        const gapDays = daysBetween(a, b);
        const { pairs, similarity } = gapDays === null ? { pairs: 0, similarity: null } : across(a, b);
        if (gapDays === null || similarity === null) {
          this.unusableGapPairs++;
          continue;
        }
        this.rows.push({
          questionId: cell.questionId,
          engine: cell.engine,
          waveA: a.name,
          dateA: dates[index]!,
          waveB: b.name,
          dateB: dates[index + 1 + later]!,
          gapDays,
          pairs,
          similarity: roundToFour(similarity),
        });
      }
    }
  }
}
