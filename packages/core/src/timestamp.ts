/** A moment in time, read from a cell. */
export interface Timestamp {
  /** Milliseconds since 1970, in UTC. */
  ms: number;
  /** The moment in UTC with every digit of its fraction, so that equal moments have equal text. */
  iso: string;
  /** False if the cell named no zone, and UTC was assumed. */
  zoned: boolean;
}

const ISO =
  /^(\d{4})[-/](\d\d)[-/](\d\d)(?:[T ](\d\d?):(\d\d)(?::(\d\d)(?:[.,](\d+))?)?)? ?(?:(Z|UTC|GMT)|([+-])(\d\d):?(\d\d)?)?$/i;
// Seconds, milliseconds, microseconds or nanoseconds: for dates from 1973 on, the length tells which.
const EPOCH = /^(\d{9,10}?)((?:\d{3}){0,3})(?:[.,](\d+))?$/;

function timestamp(wholeSecondsMs: number, fraction: string, zoned: boolean): Timestamp {
  const digits = fraction.replace(/0+$/, '');
  const seconds = new Date(wholeSecondsMs).toISOString().slice(0, -'.000Z'.length);
  return { ms: wholeSecondsMs + Number(`0.${digits}e3`), iso: `${seconds}${digits && '.'}${digits}Z`, zoned };
}

/** Reads a year-first date and time, or an epoch number. Dates like 01/02/2024 have two readings, and are not read. */
export function toTimestamp(value: unknown): Timestamp | undefined {
  if (typeof value !== 'string' && typeof value !== 'number' && typeof value !== 'bigint') return undefined;
  const text = String(value).trim();
  const epoch = EPOCH.exec(text);
  if (epoch) return timestamp(Number(epoch[1]) * 1000, epoch[2]! + (epoch[3] ?? ''), true);

  const match = ISO.exec(text);
  if (!match) return undefined;
  const [
    ,
    year,
    month,
    day,
    hour = '0',
    minute = '00',
    second = '00',
    fraction = '',
    utc,
    sign,
    hours,
    minutes = '0',
  ] = match;
  const wallClock = `${year!}-${month!}-${day!}T${hour.padStart(2, '0')}:${minute}:${second}`;
  const ms = Date.parse(`${wallClock}Z`);
  if (Number.isNaN(ms) || !new Date(ms).toISOString().startsWith(wallClock)) return undefined;
  const offset = sign ? (sign === '-' ? -1 : 1) * (Number(hours) * 60 + Number(minutes)) : 0;
  if (Math.abs(offset) > 18 * 60) return undefined;
  return timestamp(ms - offset * 60_000, fraction, Boolean(utc ?? sign));
}
