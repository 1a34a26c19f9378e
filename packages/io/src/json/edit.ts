import { isRecord } from '@floor/core';
import { type Members, toPlain } from './parser.js';
import { printJson } from './print.js';

/** A new value, with the spelling and the order of keys of the verbatim one wherever the two agree. */
function merged(verbatim: unknown, value: unknown): unknown {
  if (printJson(toPlain(verbatim)) === printJson(value)) return verbatim;
  if (Array.isArray(verbatim) && Array.isArray(value))
    return value.map((member, at) => merged(verbatim[at], member));
  if (!(verbatim instanceof Map) || !isRecord(value)) return value;
  const keys = [...(verbatim as Members).keys(), ...Object.keys(value)].filter((key) =>
    Object.hasOwn(value, key),
  );
  return new Map(keys.map((key) => [key, merged(verbatim.get(key), value[key])]));
}

/** A verbatim row with some cells changed. A row that is a list or a plain value has the columns 1, 2, … */
export function editedRow(verbatim: unknown, changes: Readonly<Record<string, unknown>>): unknown {
  const cellAt = (cell: unknown, key: string): unknown =>
    Object.hasOwn(changes, key) ? merged(cell, changes[key]) : cell;
  if (Array.isArray(verbatim)) return verbatim.map((cell, index) => cellAt(cell, String(index + 1)));
  if (!(verbatim instanceof Map)) return cellAt(verbatim, '1');
  const keys = [...(verbatim as Members).keys(), ...Object.keys(changes)];
  return new Map(keys.map((key) => [key, cellAt(verbatim.get(key), key)]));
}
