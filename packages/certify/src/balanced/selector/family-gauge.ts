import { type FeatureMatrix, itemsOfRows, range } from '@floor/probes';
import type { Random } from '@floor/stats';
import type { Trial } from '../../audit/trial.js';
import { Likeness, type Owners } from './likeness.js';
import type { Gauge, Standing } from './term.js';

const SIGN_DRAWS = 3;

export function ownersOf({ design, rows, units, unitOfItem }: Trial, itemCount: number): Owners {
  const [rowOf, unitOf] = [new Int32Array(itemCount).fill(-1), new Int32Array(itemCount).fill(-1)];
  for (const row of rows.keys()) {
    for (const item of itemsOfRows([row], design.rowStarts)) {
      rowOf[design.items[item]!] = row;
      unitOf[design.items[item]!] = unitOfItem[item]!;
    }
  }
  const optionCounts = design.rowStarts && Uint32Array.from(rows, ({ texts }) => texts.length);
  return { rowOf, unitOf, unitCount: units.length, optionCounts };
}

/**
 * Whether alike texts have alike labels: Σ y_i·y_j·cosine(i, j) over pairs from different units. At zero, a
 * learner that is refit on the kept rows finds nothing.
 */
export function familyGauge(
  matrix: FeatureMatrix,
  { design, rows }: Trial,
  owners: Owners,
  source: Standing,
  random: Random,
): Gauge {
  const likeness = new Likeness(matrix, owners);
  const { items } = design;
  const everyRow = range(rows.length);

  /** Each row's, or each unit's, part of the sum, with the labels of the others multiplied by a factor. */
  const partsBy = (
    ownerOf: Int32Array,
    centred: Float64Array,
    factorOf: (item: number) => number,
  ): Float64Array => {
    const values = new Float64Array(matrix.itemCount);
    items.forEach((item, i) => (values[item] = centred[i]! * factorOf(item)));
    const products = likeness.times(values);
    const parts = new Float64Array(rows.length);
    items.forEach((item, i) => (parts[ownerOf[item]!]! += centred[i]! * products[item]!));
    return parts;
  };

  // With random signs on the units, the squared parts sum to half the null variance (Hutchinson, 1990).
  const deviations = source.centred.map((centred) => {
    let squares = 0;
    for (let draw = 0; draw < SIGN_DRAWS; draw++) {
      const signs = Int8Array.from({ length: owners.unitCount }, () => 2 * random.below(2) - 1);
      for (const part of partsBy(owners.unitOf, centred, (item) => signs[owners.unitOf[item]!]!))
        squares += part * part;
    }
    return Math.sqrt((2 * squares) / SIGN_DRAWS);
  });

  return ({ kept, keptCount, centred }) =>
    centred.flatMap((labels, tested) => {
      const deviation = (deviations[tested]! * keptCount) / rows.length;
      if (deviation < 1e-9) return [];
      const parts = partsBy(owners.rowOf, labels, (item) => kept[owners.rowOf[item]!]!);
      const total = parts.reduce((sum, part, row) => sum + part * kept[row]!, 0);
      return [
        {
          z: total / deviation,
          slack: 0,
          rows: everyRow,
          shares: parts.map((part) => (2 * part) / deviation),
        },
      ];
    });
}
