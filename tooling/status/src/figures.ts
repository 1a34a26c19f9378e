import type { Certificate } from '@floor/certify';

const MISSING = 'n/a';

/** Rounded down, so that 100% means every row. */
export const shareKept = ({ source, split }: Certificate): string =>
  `${(Math.floor((1000 * split.n) / source.n) / 10).toFixed(1)}%`;

export const threePlaces = (figure: number | null | undefined): string => figure?.toFixed(3) ?? MISSING;

export const failingGates = ({ gates }: Certificate): string[] =>
  Object.keys(gates).filter((gate) => !gates[gate]);
