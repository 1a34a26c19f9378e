import { toText } from '@floor/core';
import { isIntegerText, SpeltNumber } from './parser.js';

/** A float as Python's `repr` gives it. The digits are JavaScript's too; only the notation differs. */
export function pythonFloat(value: number): string {
  if (!Number.isFinite(value)) return String(value);
  if (value === 0) return Object.is(value, -0) ? '-0.0' : '0.0';
  const size = Math.abs(value);
  if (size < 1e-4 || size >= 1e16) return value.toExponential().replace(/(?<=e[+-])\d$/, '0$&');
  return Number.isInteger(value) ? `${value}.0` : String(value);
}

/** A number as Python writes it after reading it. */
export function pythonNumber(text: string): string {
  if (!isIntegerText(text)) return pythonFloat(Number(text));
  return text === '-0' ? '0' : text;
}

export interface JsonStyle {
  /** One level of indentation. Without it, a value takes one line. */
  indent?: string;
  /** Respells the numbers that were read verbatim. */
  respell?: (text: string) => string;
}

/** Lays out JSON as Python's `json.dumps` does with `ensure_ascii=False`. Takes plain and verbatim values. */
export function printJson(value: unknown, style: JsonStyle = {}, margin = '\n'): string {
  if (typeof value === 'number')
    return Number.isSafeInteger(value) && !Object.is(value, -0) ? String(value) : pythonFloat(value);
  if (typeof value === 'bigint') return String(value);
  if (value instanceof SpeltNumber) return style.respell?.(value.text) ?? value.text;
  if (typeof value !== 'object' || value === null) return JSON.stringify(value ?? null);

  const inner = margin + (style.indent ?? '');
  const [open, close] = Array.isArray(value) ? ['[', ']'] : ['{', '}'];
  const members = Array.isArray(value)
    ? value.map((member) => printJson(member, style, inner))
    : (value instanceof Map ? [...(value as Map<string, unknown>)] : Object.entries(value)).map(
        ([key, member]) => `${JSON.stringify(key)}: ${printJson(member, style, inner)}`,
      );
  if (style.indent === undefined || members.length === 0) return open + members.join(', ') + close;
  return open + inner + members.join(`,${inner}`) + margin + close;
}

/** A value as the text of a cell. A list or an object is JSON. */
export const cellText = (value: unknown): string =>
  typeof value === 'object' && value !== null ? printJson(value) : (toText(value) ?? '');
