/** Whether a cell holds nothing. Words such as "None" and "NA" are values. @internal */
export const isBlank = (value: unknown): boolean =>
  typeof value === 'string' ? value.trim() === '' : (value ?? null) === null || Number.isNaN(value);

/** A cell as text, or undefined if it is missing, a list or an object. @internal */
export function toText(value: unknown): string | undefined {
  if (typeof value === 'string') return value;
  if (typeof value === 'number') return Number.isNaN(value) ? undefined : String(value);
  return typeof value === 'boolean' || typeof value === 'bigint' ? String(value) : undefined;
}

const DECIMAL = /^[+-]?(\d+([.,]\d*)?|[.,]\d+)(e[+-]?\d+)?$/i;
const THOUSANDS_OR_DECIMAL = /^[+-]?[1-9]\d{0,2},\d{3}$/;

/**
 * A cell as a finite number, or undefined. A decimal comma is read; "1,234" has two readings, and is not.
 *
 * @example
 * ['0,5', '1,234'].map(toNumber); // [0.5, undefined]
 */
export function toNumber(value: unknown): number | undefined {
  if (typeof value === 'bigint') return toNumber(Number(value));
  if (typeof value === 'number') return Number.isFinite(value) ? value : undefined;
  if (typeof value !== 'string') return undefined;
  const text = value.trim().replaceAll('−', '-');
  if (!DECIMAL.test(text) || THOUSANDS_OR_DECIMAL.test(text)) return undefined;
  return toNumber(Number(text.replace(',', '.')));
}

/**
 * A cell as true or false (also yes/no, 1/0 and 1.0/0.0, in any case), or undefined.
 *
 * @example
 * ['Yes', 0, 'maybe'].map(toBoolean); // [true, false, undefined]
 */
export function toBoolean(value: unknown): boolean | undefined {
  const text = toText(value)?.trim() ?? '';
  if (/^(?:true|yes|1(?:[.,]0)?)$/i.test(text)) return true;
  return /^(?:false|no|0(?:[.,]0)?)$/i.test(text) ? false : undefined;
}

/**
 * A replacer for `JSON.stringify`, which would throw on a cell that holds an integer too long for a number.
 * @internal
 */
export const bigintAsText = (_key: string, value: unknown): unknown =>
  typeof value === 'bigint' ? String(value) : value;

// What starts a formula, by OWASP's note on CSV injection. Apostrophes count, so that the guard can be undone.
const FORMULA = /^'*(?:[\t\r\n]|\s*[=+\-@＝＋－＠])/;
const NUMBER = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i;

/** A text with an apostrophe in front if a spreadsheet would run it as a formula. @internal */
export const guardCell = (text: string): string =>
  FORMULA.test(text) && !NUMBER.test(text) ? `'${text}` : text;

/** A cell that Floor wrote, without the apostrophe that kept it from running as a formula. @internal */
export const unguardCell = (cell: string): string =>
  cell.startsWith("'") && FORMULA.test(cell) ? cell.slice(1) : cell;
