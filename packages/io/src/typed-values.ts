import { isRecord } from '@floor/core';
import { LIMITS, pastLimit } from './limits.js';
import { isEncodedMedia, textIn } from './media.js';
import { exactInteger } from './record.js';

/** A count of ticks since 1970 as ISO 8601 text, with every digit of its fraction. A second has 10^digits ticks. */
export function timeText(ticks: bigint, digits: number, zone: '' | 'Z'): string {
  const perSecond = 10n ** BigInt(digits);
  const fraction = ((ticks % perSecond) + perSecond) % perSecond;
  const date = new Date(Number((ticks - fraction) / perSecond) * 1000);
  const seconds = date.toISOString().slice(0, -'.000Z'.length);
  return seconds + `.${String(fraction).padStart(digits, '0')}`.replace(/\.?0*$/, '') + zone;
}

export const dayText = (milliseconds: number): string => new Date(milliseconds).toISOString().split('T')[0]!;

/** A value of Parquet or Arrow as a JSON reader would have given it. Bytes that are no text become Base64. */
export function plainValue(value: unknown, place: { file: string; column: string }): unknown {
  if (typeof value === 'bigint') return exactInteger(value);
  if (typeof value === 'string') {
    if (value.length > LIMITS.textBytes && !isEncodedMedia(value)) throw pastLimit('textBytes', place);
    return value;
  }
  if (value instanceof Uint8Array) {
    if (value.length > LIMITS.textBytes) throw pastLimit('textBytes', place);
    return textIn(value) ?? btoa(new TextDecoder('utf-16le').decode(new Uint16Array(value)));
  }
  if (Array.isArray(value) || ArrayBuffer.isView(value))
    return Array.from(value as unknown[], (member) => plainValue(member, place));
  if (!isRecord(value)) return value ?? null;
  return Object.fromEntries(Object.entries(value).map(([key, member]) => [key, plainValue(member, place)]));
}
