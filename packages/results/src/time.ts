import { toTimestamp } from '@floor/core';

const IN_UTC = /^\d{4}-\d\d-(\d\d)T[0-2]\d:\d\d:\d\d(?:\.\d{3})?Z$/;

/** As `toTimestamp`, but several times faster for the form that nearly every row of a large log has. @internal */
export function parseTime(text: unknown): { ms: number; zoned: boolean } | undefined {
  if (typeof text !== 'string') return toTimestamp(text);
  const day = IN_UTC.exec(text)?.[1];
  const date = day === undefined ? undefined : new Date(text);
  // An engine reads 30 February as a day in March.
  return date?.getUTCDate() === Number(day) ? { ms: date.getTime(), zoned: true } : toTimestamp(text);
}
