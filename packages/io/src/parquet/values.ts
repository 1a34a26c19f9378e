import type { ParquetParsers, SchemaTree } from 'hyparquet';
import { SpeltNumber } from '../json/parser.js';
import { pythonFloat } from '../json/print.js';
import { LIMITS, pastLimit } from '../limits.js';
import { exactInteger, isRecord } from '../record.js';

/** Times become ISO 8601 text with every digit of their fraction, and with a zone only if they had one. */
export function timeParsers({ element }: SchemaTree): Partial<ParquetParsers> {
  const type = element.logical_type;
  const zone = type?.type === 'TIMESTAMP' && !type.isAdjustedToUTC ? '' : 'Z';
  const inUnits = (digits: number) => (ticks: bigint) => {
    const perSecond = 10n ** BigInt(digits);
    const fraction = ((ticks % perSecond) + perSecond) % perSecond;
    const seconds = new Date(Number((ticks - fraction) / perSecond) * 1000)
      .toISOString()
      .slice(0, -'.000Z'.length);
    return seconds + `.${String(fraction).padStart(digits, '0')}`.replace(/\.?0*$/, '') + zone;
  };
  return {
    timestampFromMilliseconds: inUnits(3),
    timestampFromMicroseconds: inUnits(6),
    timestampFromNanoseconds: inUnits(9),
    dateFromDays: (days) => new Date(days * 86_400_000).toISOString().split('T')[0],
  };
}

const strictUtf8 = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });

/** Some writers store text as plain bytes. Other bytes, such as an image, become Base64. */
function bytesAsText(bytes: Uint8Array): string {
  try {
    return strictUtf8.decode(bytes);
  } catch {
    return btoa(new TextDecoder('utf-16le').decode(new Uint16Array(bytes)));
  }
}

/** A value as a JSON reader would have given it. */
export function plainValue(value: unknown, place: { file: string; column: string }): unknown {
  if (typeof value === 'bigint') return exactInteger(value);
  if (typeof value === 'string' || value instanceof Uint8Array) {
    if (value.length > LIMITS.textBytes) throw pastLimit('textBytes', place);
    return typeof value === 'string' ? value : bytesAsText(value);
  }
  if (Array.isArray(value) || ArrayBuffer.isView(value)) {
    return Array.from(value as unknown[], (member) => plainValue(member, place));
  }
  if (!isRecord(value)) return value ?? null;
  return Object.fromEntries(Object.entries(value).map(([key, member]) => [key, plainValue(member, place)]));
}

/** The type of a list's members, or of a map's values. */
function memberType(type: SchemaTree): SchemaTree {
  const [repeated] = type.children;
  if (type.children.length !== 1 || repeated?.element.repetition_type !== 'REPEATED') return type;
  return repeated.children.at(-1) ?? repeated;
}

/** A plain value with its floats marked by the schema, so that 1.0 is not written back as 1. */
export function withFloats(value: unknown, type: SchemaTree): unknown {
  if (Array.isArray(value)) return value.map((member) => withFloats(member, memberType(type)));
  if (isRecord(value)) {
    const typeOf = (key: string): SchemaTree =>
      type.children.find(({ element }) => element.name === key) ?? memberType(type);
    return new Map(Object.entries(value).map(([key, member]) => [key, withFloats(member, typeOf(key))]));
  }
  const isFloat = typeof value === 'number' && ['FLOAT', 'DOUBLE'].includes(type.element.type ?? '');
  return isFloat ? new SpeltNumber(pythonFloat(value)) : value;
}
