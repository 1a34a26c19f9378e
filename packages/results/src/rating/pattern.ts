import { quote, refuse } from '@floor/core';

/** A user's pattern for a score in a text. @internal */
export function scorePatternOf(source: string | undefined): RegExp | undefined {
  try {
    return source === undefined ? undefined : new RegExp(source, 'gm');
  } catch {
    const message = `${quote(source)} is not a regular expression.`;
    refuse('bad_flag', message, { option: 'scorePattern' });
  }
}
