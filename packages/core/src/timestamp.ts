/** A moment in time, read from a cell. */
export interface Timestamp {
  /** Milliseconds since 1970, in UTC. */
  ms: number;
  /** The moment in UTC with every digit of its fraction, so that equal moments have equal text. */
  iso: string;
  /** False if the cell named no zone, and UTC was assumed. */
  zoned: boolean;
}

const TIME = String.raw`(?<hour>\d\d?):(?<minute>\d\d)(?::(?<second>\d\d)(?:[.,](?<fraction>\d+))?)?(?: ?(?<half>[AP])M)?`;
const ZONE = String.raw` ?(?<utc>Z|UTC|GMT)?(?:(?<sign>[+-])(?<hours>\d\d)(?::?(?<minutes>[0-5]\d))?(?: UTC)?)?`;
const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];

const FORMS = [
  // 2024-03-05T12:00:00Z, and 2024/3/5 12:00 as spreadsheets write it.
  String.raw`(?<year>\d{4})[-/.](?<month>\d\d?)[-/.](?<day>\d\d?)(?:[T ]${TIME}${ZONE})?`,
  // 20240305T120000Z
  String.raw`(?<year>\d{4})(?<month>\d\d)(?<day>\d\d)T(?<hour>\d\d)(?<minute>\d\d)(?<second>\d\d)(?:\.(?<fraction>\d+))?${ZONE}`,
  // Tue, 05 Mar 2024 12:00:00 GMT, as HTTP and mail have it.
  String.raw`(?:[a-z]{3}, )?(?<day>\d\d?)[ -](?<month>${MONTHS.join('|')})[ -](?<year>\d{4})(?: ${TIME}${ZONE})?`,
].map((form) => new RegExp(`^${form}$`, 'i'));
const LONGEST = 64;
// Seconds, milliseconds, microseconds or nanoseconds: for dates from 1973 on, the length tells which.
const EPOCH = /^(\d{9,10}?)((?:\d{3}){0,3})(?:[.,](\d+))?$/;

function timestamp(wholeSecondsMs: number, fraction: string, zoned: boolean): Timestamp {
  const digits = fraction.replace(/0+$/, '');
  const seconds = new Date(wholeSecondsMs).toISOString().slice(0, -'.000Z'.length);
  return { ms: wholeSecondsMs + Number(`0.${digits}e3`), iso: `${seconds}${digits && '.'}${digits}Z`, zoned };
}

function fromParts(parts: Partial<Record<string, string>>): Timestamp | undefined {
  const { year = '', month = '', day, hour = '0', minute, second, fraction = '', half, utc, sign } = parts;
  const twoDigits = (value: string | number = 0): string => String(value).padStart(2, '0');
  if (half && (Number(hour) < 1 || Number(hour) > 12)) return undefined;
  const hourOfDay = half ? (Number(hour) % 12) + (half.toUpperCase() === 'P' ? 12 : 0) : hour;
  const date = [year, MONTHS.indexOf(month.toLowerCase()) + 1 || month, day]
    .map((part) => twoDigits(part))
    .join('-');
  const wallClock = `${date}T${[hourOfDay, minute, second].map((part) => twoDigits(part)).join(':')}`;
  const ms = Date.parse(`${wallClock}Z`);
  // Date.parse lets 30 February run over into March.
  if (Number.isNaN(ms) || !new Date(ms).toISOString().startsWith(wallClock)) return undefined;

  const offset = (sign === '-' ? -1 : 1) * (Number(parts.hours ?? 0) * 60 + Number(parts.minutes ?? 0));
  if (Math.abs(offset) > 18 * 60) return undefined;
  return timestamp(ms - offset * 60_000, fraction, Boolean(utc ?? sign));
}

/**
 * Reads an epoch number, or a date and time with the year first or the month by name.
 * Dates like 01/02/2024 have two readings, and are not read.
 */
export function toTimestamp(value: unknown): Timestamp | undefined {
  if (typeof value !== 'string' && typeof value !== 'number' && typeof value !== 'bigint') return undefined;
  const text = String(value).trim();
  if (text.length > LONGEST) return undefined;
  const epoch = EPOCH.exec(text);
  if (epoch) return timestamp(Number(epoch[1]) * 1000, epoch[2]! + (epoch[3] ?? ''), true);
  for (const form of FORMS) {
    const parts = form.exec(text)?.groups;
    if (parts) return fromParts(parts);
  }
  return undefined;
}
