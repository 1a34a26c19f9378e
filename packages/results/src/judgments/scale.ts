import { quote, refuse, type Scale, toScale } from '@floor/core';

export type { Scale };
/** A scale as a caller writes it: `1-5`, `1:5` or `[1, 5]`. */
export type ScaleInput = Parameters<typeof toScale>[0];

/** Scores that differ by less than this are equal: means over axes and orders leave rounding error. @internal */
export const TOLERANCE = 1e-9;

/** @internal */
export function parseScale(given: ScaleInput): Scale {
  const scale = toScale(given);
  if (scale) return scale;
  refuse('bad_scale', 'The scale cannot be read.', {
    expected: 'the lowest score and then the highest, such as 1-5',
    found: quote(given),
    option: 'scale',
  });
}

/** @internal */
export const scaleText = ({ min, max }: Scale): string => `${min}-${max}`;
