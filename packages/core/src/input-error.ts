import { bigintAsText } from './cell.js';
import { optionName } from './option-name.js';

/** One thing that is wrong with the input, and where. */
export interface Fault {
  /** A stable name for the kind of fault, such as `missing_column`. */
  code: string;
  /** The cause, as a sentence without the place. */
  message: string;
  file?: string;
  /** The record's number, from 1; a header is not a row. */
  row?: number;
  /** The line of the file, from 1. */
  line?: number;
  column?: string;
  expected?: string;
  found?: string;
  /** The key of the option that mends it, such as `labelKey`. */
  option?: string;
}

const FAULTS_SHOWN = 20;

const remedyOf = ({ message, option }: Fault): string | false =>
  option !== undefined && !message.includes(`\`${option}`) && optionName(option);

/**
 * A fault on one line: the place, the cause and the remedy.
 *
 * @example
 * describeFault({ code: 'bad_score', message: 'No number.', file: 'a.csv', row: 2 }); // 'a.csv, row 2: No number.'
 */
export function describeFault(fault: Fault): string {
  const place = [
    fault.file,
    fault.row === undefined ? undefined : `row ${fault.row}`,
    fault.line === undefined ? undefined : `line ${fault.line}`,
    fault.column === undefined ? undefined : `column ${JSON.stringify(fault.column)}`,
  ].filter((part) => part !== undefined);
  const remedy = remedyOf(fault);
  return [
    place.length > 0 && `${place.join(', ')}:`,
    fault.message,
    fault.expected !== undefined && `Expected ${fault.expected}.`,
    fault.found !== undefined && `Found ${fault.found}.`,
    remedy && `See ${remedy}.`,
  ]
    .filter(Boolean)
    .join(' ');
}

/**
 * Bad input or usage, as opposed to a bug. It holds the first 20 faults and counts the rest.
 *
 * @example
 * throw new InputError({ code: 'bad_score', file: 'a.csv', row: 2, message: 'A score is a number.' });
 */
export class InputError extends Error {
  override readonly name = 'InputError';
  /** The code of the first fault. */
  readonly code: string;
  readonly faults: readonly Fault[];
  readonly total: number;

  constructor(faults: Fault | readonly Fault[], total?: number) {
    const all = 'code' in faults ? [faults] : faults;
    const shown = all.slice(0, FAULTS_SHOWN);
    const more = (total ?? all.length) - shown.length;
    super([...shown.map(describeFault), ...(more > 0 ? [`…and ${more} more.`] : [])].join('\n'));
    this.code = shown[0]?.code ?? 'bad_input';
    this.faults = shown;
    this.total = shown.length + more;
  }
}

/** Throws an InputError of one fault. @internal */
export function refuse(code: string, message: string, more: Omit<Fault, 'code' | 'message'> = {}): never {
  throw new InputError({ code, ...more, message });
}

/** What a reading gives, or undefined if the input does not bear it. @internal */
export function unlessRefused<Result>(read: () => Promise<Result>): Promise<Result | undefined>;
/** @internal */
export function unlessRefused<Result>(read: () => Result): Result | undefined;
export function unlessRefused(read: () => unknown): unknown {
  const dismiss = (error: unknown): void => {
    if (!(error instanceof InputError)) throw error;
  };
  try {
    const result = read();
    return result instanceof Promise ? result.catch(dismiss) : result;
  } catch (error) {
    dismiss(error);
    return undefined;
  }
}

/** What some parsing gives, or undefined if it throws. @internal */
export function unlessThrown<Result>(parse: () => Result): Result | undefined {
  try {
    return parse();
  } catch {
    return undefined;
  }
}

/**
 * Gathers faults, so that a user hears of all of them in one run.
 *
 * @example
 * const faults = new FaultList();
 * faults.add({ code: 'bad_score', row: 2, message: 'A score is a number.' });
 * faults.throwIfAny();
 */
export class FaultList {
  private readonly first: Fault[] = [];
  private total = 0;

  get size(): number {
    return this.total;
  }

  add(fault: Fault): void {
    if (this.total++ < FAULTS_SHOWN) this.first.push(fault);
  }

  throwIfAny(): void {
    if (this.total > 0) throw new InputError(this.first, this.total);
  }
}

/**
 * A user's value for a message: quoted, on one line, and cut if it is long.
 *
 * @example
 * quote('two\nlines'); // '"two\\nlines"'
 */
export function quote(value: unknown): string {
  if (value === undefined) return 'nothing';
  if (typeof value === 'number' || typeof value === 'bigint') return String(value);
  const text = JSON.stringify(value, bigintAsText);
  return text.length > 60 ? `${[...text.slice(0, 120)].slice(0, 57).join('')}…` : text;
}
