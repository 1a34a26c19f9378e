import { toTimestamp } from '@floor/core';

// An engine reads 30 February as a day in March, so the last days of a month are left out.
const IN_UTC = /^\d{4}-\d\d-(?:[01]\d|2[0-8])T(?:[01]\d|2[0-3]):\d\d:\d\d(?:\.\d{3})?Z$/;

type Time = { ms: number; zoned: boolean } | undefined;

/** The rows of one run often share their time. */
let last: { text: string; time: Time } | undefined;

/** As `toTimestamp`, but several times faster for the form that nearly every row of a large log has. @internal */
export function parseTime(text: unknown): Time {
  if (typeof text !== 'string') return toTimestamp(text);
  if (text === last?.text) return last.time;
  const ms = IN_UTC.test(text) ? Date.parse(text) : NaN;
  last = { text, time: Number.isNaN(ms) ? toTimestamp(text) : { ms, zoned: true } };
  return last.time;
}
