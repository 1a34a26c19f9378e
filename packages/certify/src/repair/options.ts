import { option } from '@floor/core';

const LEVELLING = ['white-space', 'trailing-marks', 'first-capitals'] as const;
/** The fixes that change no meaning, in the order in which they are made. */
export const FIX_NAMES = [...LEVELLING, 'copies', 'overlap', 'answer-place'] as const;

/** The name of a fix that needs no person. */
export type FixName = (typeof FIX_NAMES)[number];

/** The options that a repair takes beside those of the reading and of the audit. @internal */
export const repairOptions = {
  skipFix: option.choices([...FIX_NAMES, 'all'], 'a fix to leave out', { value: 'name' }),
};
