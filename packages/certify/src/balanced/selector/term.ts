/** One standardised imbalance of the kept rows, which selection brings toward zero. */
export interface Term {
  z: number;
  /** How far from zero it may lie at no cost. */
  slack: number;
  /** The rows of the trial that bear on it, kept or not. */
  rows: Uint32Array;
  /** For each of them, how much z falls if the row goes, or rises if it returns. */
  shares: Float64Array;
}

/** The rows kept so far, and what follows from them. */
export interface Standing {
  kept: Uint8Array;
  keptCount: number;
  /** Per class tested, each item's label less its chance. */
  centred: Float64Array[];
}

/** Measures some imbalances anew. */
export type Gauge = (standing: Standing) => Term[];

/** How far a z lies beyond its slack, with its sign. */
export function excessOf(z: number, slack: number): number {
  return Math.sign(z) * Math.max(0, Math.abs(z) - slack);
}

/** A term that is a sum over rows, from each row's part of it and of its variance with random labels. */
export function sumTerm(
  rows: Uint32Array,
  parts: Float64Array,
  variances: Float64Array,
  kept: Uint8Array,
  slack: number,
): Term[] {
  let [total, variance] = [0, 0];
  for (let i = 0; i < rows.length; i++) {
    total += kept[rows[i]!]! * parts[i]!;
    variance += kept[rows[i]!]! * variances[i]!;
  }
  // With no kept row left to vary, one that returned would stand alone.
  const deviation = Math.sqrt(variance > 1e-12 ? variance : variances.reduce((a, b) => Math.max(a, b), 0));
  if (deviation === 0) return [];
  const shares = new Float64Array(parts.length);
  for (let i = 0; i < shares.length; i++) shares[i] = parts[i]! / deviation;
  return [{ z: total / deviation, slack, rows, shares }];
}
