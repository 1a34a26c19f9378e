import { bigintAsText, type Row, valueAt, expandLiteral, isRecord } from '@floor/core';
import { byKeyOrder } from '../../benchmark/options.js';

/** The keys that name an option or a speaker, and hold none of its words. */
const NAMING_KEYS = new Set(['label', 'key', 'role', 'from', 'type', 'name']);
const PYTHON_ESCAPES: Record<string, string> = { '\n': 'n', '\r': 'r', '\t': 't' };

function pythonText(value: unknown): string {
  if (typeof value === 'string')
    return `'${value.replace(/[\\'\n\r\t]/g, (mark) => `\\${PYTHON_ESCAPES[mark] ?? mark}`)}'`;
  if (Array.isArray(value)) return `[${value.map(pythonText).join(', ')}]`;
  const member = (entry: unknown[]): string => entry.map(pythonText).join(': ');
  if (isRecord(value)) return `{${Object.entries(value).map(member).join(', ')}}`;
  if (typeof value === 'boolean') return value ? 'True' : 'False';
  return typeof value === 'number' ? String(value) : 'None';
}

/** Changes the list or object that a cell holds or spells out, and spells it out again in the same language. */
export function withExpanded(cell: unknown, change: (value: unknown) => unknown): unknown {
  const value = expandLiteral(cell);
  if (value === cell) return change(cell);
  return /^[[{\s]*["\d]/.test(cell as string) && !/[[{,]\s*'/.test(cell as string)
    ? JSON.stringify(change(value), bigintAsText)
    : pythonText(change(value));
}

/** A copy of a record with the value under a key or a dotted path changed. It mirrors `cellAt`. */
export function withCell(record: Row, path: string, change: (cell: unknown) => unknown): Row {
  if (Object.hasOwn(record, path)) return { ...record, [path]: change(record[path]) };
  const head = Object.keys(record).find((key) => path.startsWith(`${key}.`));
  if (head === undefined) return record;
  const rest = path.slice(head.length + 1);
  const inside = (value: unknown): unknown => {
    if (!Array.isArray(value)) return isRecord(value) ? withCell(value, rest, change) : value;
    if (/^\d+$/.test(rest)) return value.with(Number(rest), change(value[Number(rest)]));
    const changed = change(valueAt(value, rest)) as unknown[];
    return value.map((member: unknown, at) =>
      isRecord(member) ? withCell(member, rest, () => changed[at]) : member,
    );
  };
  return { ...record, [head]: withExpanded(record[head], inside) };
}

/** A copy of a value with each text or number in it changed, in the order in which options are read. */
function withLeaves(value: unknown, change: (leaf: unknown) => unknown): unknown {
  if (Array.isArray(value)) return value.map((member) => withLeaves(member, change));
  if (!isRecord(value)) return value === null || value === undefined ? value : change(value);
  const keys = Object.keys(value).filter((key) => !NAMING_KEYS.has(key));
  keys.sort(byKeyOrder);
  return { ...value, ...Object.fromEntries(keys.map((key) => [key, withLeaves(value[key], change)])) };
}

export const withEachLeaf = (cell: unknown, change: (leaf: unknown) => unknown): unknown =>
  withExpanded(cell, (value) => withLeaves(value, change));

export function leavesOf(value: unknown): unknown[] {
  const leaves: unknown[] = [];
  withLeaves(value, (leaf) => leaves.push(leaf));
  return leaves;
}
