import type { Estimate } from './interval.js';
import { solveChance } from './root.js';
import { incompleteBeta } from './student.js';

function fQuantile(level: number, above: number, below: number): number {
  const x = solveChance((at) => incompleteBeta(at, 1 - at, above / 2, below / 2), level, 0, 1);
  return (below * x) / (above * (1 - x));
}

/** The mean of each row's known scores, less the columns' effects, and the other way round, until both settle. */
function additiveFit(rows: Float64Array[]): { ofRow: number[]; ofColumn: Float64Array; columns: number } {
  const ofRow = rows.map(() => 0);
  const ofColumn = new Float64Array(rows[0]!.length);
  const counts = new Float64Array(ofColumn.length);
  for (let sweep = 0, moved = Infinity; sweep < 200 && moved > 1e-10; sweep++) {
    ofColumn.fill(0);
    counts.fill(0);
    rows.forEach((row, at) => {
      for (let i = 0; i < row.length; i++) {
        if (Number.isNaN(row[i])) continue;
        ofColumn[i]! += (row[i]! - ofRow[at]! - ofColumn[i]!) / ++counts[i]!;
      }
    });
    moved = 0;
    rows.forEach((row, at) => {
      let [effect, count] = [0, 0];
      for (let i = 0; i < row.length; i++)
        if (!Number.isNaN(row[i])) effect += (row[i]! - ofColumn[i]! - effect) / ++count;
      moved = Math.max(moved, Math.abs(effect - ofRow[at]!));
      ofRow[at] = effect;
    });
  }
  return { ofRow, ofColumn, columns: counts.filter((count) => count > 0).length };
}

/**
 * Cronbach's alpha of some subjects' scores on the same items, with the 95% interval of Feldt (1965). It is taken from
 * the analysis of variance (Hoyt, 1941), so a score may be NaN for missing. Null where the subjects do not differ.
 * @internal
 */
export function cronbachAlpha(subjects: readonly Float64Array[]): Estimate | null {
  const rows = subjects.filter((row) => row.some((score) => !Number.isNaN(score)));
  if (rows.length < 2) return null;
  const { ofRow, ofColumn, columns } = additiveFit(rows);
  let [known, residual, explained] = [0, 0, 0];
  const [effects, counts] = [new Float64Array(ofColumn.length), new Float64Array(ofColumn.length)];
  rows.forEach((row, at) => {
    for (let i = 0; i < row.length; i++) {
      if (Number.isNaN(row[i])) continue;
      known++;
      residual += (row[i]! - ofRow[at]! - ofColumn[i]!) ** 2;
      // Welford's update: the subjects' sum of squares within each item.
      const step = ofRow[at]! - effects[i]!;
      effects[i]! += step / ++counts[i]!;
      explained += step * (ofRow[at]! - effects[i]!);
    }
  });
  const [between, within] = [rows.length - 1, known - columns - rows.length + 1];
  if (within < 1 || explained < 1e-12) return null;
  const error = residual / within / (explained / between);
  const end = (level: number): number => 1 - error * fQuantile(level, between, within);
  return { value: 1 - error, low: end(0.975), high: end(0.025) };
}
