import { toTimestamp } from '@floor/core';

// An engine reads 30 February as a day in March, so the last days of a month are left out.
const IN_UTC = /^\d{4}-\d\d-(?:[01]\d|2[0-8])T(?:[01]\d|2[0-3]):\d\d:\d\d(?:\.\d{3})?Z$/;

/** Keeps a reader's last result. The rows of one run often have one time, and then share one copy of it. */
export function rememberLast<Time>(read: (cell: unknown) => Time): (cell: unknown) => Time {
  let last: { cell: unknown; time: Time } | undefined;
  return (cell) => {
    if (!last || last.cell !== cell) last = { cell, time: read(cell) };
    return last.time;
  };
}

/** As `toTimestamp`, but several times faster for the form that nearly every row of a large log has. @internal */
export function parseTime(text: unknown): { ms: number; zoned: boolean } | undefined {
  if (typeof text !== 'string') return toTimestamp(text);
  const ms = IN_UTC.test(text) ? Date.parse(text) : NaN;
  return Number.isNaN(ms) ? toTimestamp(text) : { ms, zoned: true };
}
