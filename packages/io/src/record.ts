import type { Row } from '@floor/core';

/** Sets a key as ordinary data. Plain assignment to `__proto__` would change the prototype instead. */
export function setKey(record: Record<string, unknown>, key: string, value: unknown): void {
  if (key !== '__proto__') record[key] = value;
  else Object.defineProperty(record, key, { value, enumerable: true, writable: true, configurable: true });
}

/** Whether a value is an object with named members, as opposed to a list or a single value. */
export function isRecord(value: unknown): value is Row {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** A whole number as a `number` where that is exact, and as a `bigint` otherwise. */
export function exactInteger(value: bigint): number | bigint {
  return Number.isSafeInteger(Number(value)) ? Number(value) : value;
}
