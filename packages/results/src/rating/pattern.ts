import { quote, refuse, unlessThrown } from '@floor/core';

/** A user's pattern for a score in a text. @internal */
export function scorePatternOf(source: string | undefined): RegExp | undefined {
  if (source === undefined) return undefined;
  const message = `${quote(source)} is not a regular expression.`;
  return (
    unlessThrown(() => new RegExp(source, 'gm')) ?? refuse('bad_flag', message, { option: 'scorePattern' })
  );
}
