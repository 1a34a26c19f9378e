const MISSING = 'n/a';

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

/** A share from 0 to 1, as a percentage. */
export function percent(share: number | null | undefined, places = 0): string {
  return share === null || share === undefined ? MISSING : `${fixed(100 * share, places)}%`;
}

/** A p-value, which is never shown as 0. */
export function pValue(p: number | null | undefined): string {
  return typeof p === 'number' && p < 0.0001 ? '<0.0001' : fixed(p, 4);
}

/** A figure and its interval: "0.420 [0.310, 0.530]". */
export function withInterval(
  estimate: { value: number; low: number | null; high: number | null } | null | undefined,
  format: (value: number | null) => string = fixed,
): string {
  return estimate ? `${format(estimate.value)} [${format(estimate.low)}, ${format(estimate.high)}]` : MISSING;
}
