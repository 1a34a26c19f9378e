import { InputError, quote } from '@floor/core';

/** The lowest and the highest score that a rubric allows. */
export interface Scale {
  min: number;
  max: number;
}

/** Scores that differ by less than this are equal: means over axes and orders leave rounding error. */
export const TOLERANCE = 1e-9;

const RANGE = /^\s*(-?\d+(?:\.\d+)?)\s*(?:-|–|\.\.|:|to)\s*(-?\d+(?:\.\d+)?)\s*$/;

/** Reads a scale written as `1-5`, `0-100` or `-2..2`. */
export function parseScale(text: string): Scale {
  const [, min = NaN, max = NaN] = RANGE.exec(text)?.map(Number) ?? [];
  if (min < max && Number.isFinite(max - min)) return { min, max };
  throw new InputError({
    code: 'bad_scale',
    message: 'The scale cannot be read.',
    expected: 'the lowest score and then the highest, such as 1-5',
    found: quote(text),
    flag: '--scale',
  });
}

export const scaleText = ({ min, max }: Scale): string => `${min}-${max}`;
