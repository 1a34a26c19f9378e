import { isRecord } from '@floor/core';
import type { ParquetParsers, SchemaTree } from 'hyparquet';
import { SpeltNumber } from '../json/parser.js';
import { pythonFloat } from '../json/print.js';
import { dayText, timeText } from '../typed-values.js';

/** Times become ISO 8601 text with every digit of their fraction, and with a zone only if they had one. */
export function timeParsers({ element }: SchemaTree): Partial<ParquetParsers> {
  const type = element.logical_type;
  const zone = type?.type === 'TIMESTAMP' && !type.isAdjustedToUTC ? '' : 'Z';
  const inUnits = (digits: number) => (ticks: bigint) => timeText(ticks, digits, zone);
  return {
    timestampFromMilliseconds: inUnits(3),
    timestampFromMicroseconds: inUnits(6),
    timestampFromNanoseconds: inUnits(9),
    dateFromDays: (days) => dayText(days * 86_400_000),
  };
}

/** The type of a list's members, or of a map's values. */
export function memberType(type: SchemaTree): SchemaTree {
  const [repeated] = type.children;
  if (type.children.length !== 1 || repeated?.element.repetition_type !== 'REPEATED') return type;
  return repeated.children.at(-1) ?? repeated;
}

/** The type of a struct's field, or of a map's values. */
export const typeOfKey = (type: SchemaTree, key: string): SchemaTree =>
  type.children.find(({ element }) => element.name === key) ?? memberType(type);

/** A plain value with its floats marked by the schema, so that 1.0 is not written back as 1. */
export function withFloats(value: unknown, type: SchemaTree): unknown {
  if (Array.isArray(value)) return value.map((member) => withFloats(member, memberType(type)));
  if (isRecord(value))
    return new Map(Object.keys(value).map((key) => [key, withFloats(value[key], typeOfKey(type, key))]));
  const isFloat = typeof value === 'number' && ['FLOAT', 'DOUBLE'].includes(type.element.type ?? '');
  return isFloat ? new SpeltNumber(pythonFloat(value)) : value;
}
