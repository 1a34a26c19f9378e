export const MISSING = 'n/a';
const ROUNDING_ERROR = 1e-9;

/** A figure to a fixed number of places. A missing one is never shown as 0. */
export function fixed(value: number | null | undefined, places = 3): string {
  if (value === null || value === undefined || Number.isNaN(value)) return MISSING;
  return value.toFixed(places).replace(/^-(?=[0.]+$)/, '');
}

/** A difference, with its sign. */
export function signed(value: number | null | undefined, places = 3): string {
  const text = fixed(value, places);
  return /^[\d.]*[1-9]/.test(text) ? `+${text}` : text;
}

/** A share from 0 to 1, as a percentage. Rounding never turns some into none, or most into all. */
export function percent(share: number | null | undefined, places = 0): string {
  if (share === null || share === undefined || Number.isNaN(share)) return MISSING;
  const shown = fixed(100 * share, places);
  const step = 10 ** -places;
  if (Number(shown) === 0 && share > ROUNDING_ERROR) return `<${fixed(step, places)}%`;
  if (Number(shown) === 100 && share < 1 - ROUNDING_ERROR) return `>${fixed(100 - step, places)}%`;
  return `${shown}%`;
}

/** A p-value, which is never shown as 0. */
export function pValue(p: number | null | undefined): string {
  return typeof p === 'number' && p < 0.0001 ? '<0.0001' : fixed(p, 4);
}

/** A figure and its interval: "0.420 [0.310, 0.530]". */
export function withInterval(
  estimate: { value: number | null; low?: number | null; high?: number | null } | null | undefined,
  format: (value: number | null) => string = fixed,
): string {
  if (!estimate || estimate.value === null) return MISSING;
  const { value, low = null, high = null } = estimate;
  return `${format(value)} [${format(low)}, ${format(high)}]`;
}
