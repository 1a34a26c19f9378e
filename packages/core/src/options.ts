import * as z from 'zod';
import { toNumber } from './cell.js';
import { InputError, quote } from './input-error.js';
import type { Warning } from './job.js';
import { optionName } from './option-name.js';
import { withThousands } from './text.js';

/** The limits of a number. `min` and `max` are allowed themselves; `above` and `below` are not. */
interface Bounds {
  min?: number;
  max?: number;
  above?: number;
  below?: number;
}

/** An option as plain data, from which a flag, a form's control or a signature is made. */
export interface OptionSpec extends Bounds {
  /** A `column` names a column; an `input` a file to read; an `output` a file or folder to write. */
  kind: 'text' | 'number' | 'integer' | 'switch' | 'scale' | 'column' | 'input' | 'output';
  help: string;
  /** What the help calls the value, such as `name` or `dir`. */
  value?: string;
  /** It takes a list, and its flag may be repeated. */
  many?: boolean;
  choices?: readonly string[];
  /** A switch that is on unless it is turned off. Its help says what turning it off does. */
  onByDefault?: boolean;
  /** A number that may also be a share of the scale, such as `3%`. */
  takesPercent?: boolean;
  /** A column that can be `none`. */
  takesNone?: boolean;
  /** How a column is found when it is not named, for a form that shows what was read. */
  found?: { names: readonly (string | readonly string[])[]; shared?: boolean };
}

/** One option: a zod schema that also carries its description. Every option may be left out. */
export type Option<Given = unknown, Value = Given> = z.ZodOptional<z.ZodType<Value, Given>> & {
  readonly spec: OptionSpec;
};

/** A job's options by key. */
export type OptionShape = Readonly<Record<string, Option>>;
/** The options of a shape as a caller may give them. */
export type GivenOptions<Shape extends OptionShape> = {
  -readonly [Key in keyof Shape]?: z.input<Shape[Key]>;
};
/** The options of a shape once they are checked. */
export type CheckedOptions<Shape extends OptionShape> = {
  -readonly [Key in keyof Shape]?: z.output<Shape[Key]>;
};

type More = Partial<Pick<OptionSpec, 'kind' | 'value' | 'takesNone' | 'found'>>;

/** A terminal or a form gives text, and a config file may give a number for text, so `convert` comes first. */
function declare<Given, Value = Given>(
  spec: OptionSpec,
  schema: z.ZodType<Value>,
  convert: (given: unknown) => unknown = (given) => given,
): Option<Given, Value> {
  const converting = z.preprocess(convert, schema) as unknown as z.ZodType<Value, Given>;
  return Object.assign(converting.optional().describe(spec.help), { spec });
}

const asText = (given: unknown): unknown => (typeof given === 'number' ? String(given) : given);
const asTexts = (given: unknown): unknown => [given].flat().map(asText);

function numeric(spec: OptionSpec): Option<number> {
  const { kind, min, max, above, below } = spec;
  let schema = kind === 'integer' ? z.int() : z.number();
  if (min !== undefined) schema = schema.min(min);
  if (max !== undefined) schema = schema.max(max);
  if (above !== undefined) schema = schema.gt(above);
  if (below !== undefined) schema = schema.lt(below);
  return declare(spec, schema, (given) => toNumber(given) ?? given);
}

/** Declares options. Help text starts in lower case, has no full stop, and states the default. @internal */
export const option = {
  text: (help: string, more: More = {}): Option<string> =>
    declare({ kind: 'text', help, ...more }, z.string(), asText),
  texts: (help: string, more: More = {}): Option<readonly string[], string[]> =>
    declare({ kind: 'text', help, many: true, ...more }, z.array(z.string()), asTexts),
  input: (help: string): Option<string> => option.text(help, { kind: 'input' }),
  inputs: (help: string): Option<readonly string[], string[]> => option.texts(help, { kind: 'input' }),
  output: (help: string): Option<string> => option.text(help, { kind: 'output' }),
  number: (help: string, more: Bounds & More = {}): Option<number> =>
    numeric({ kind: 'number', help, ...more }),
  integer: (help: string, more: Bounds & More = {}): Option<number> =>
    numeric({ kind: 'integer', help, ...more }),
  /** A distance on a scale, which stays text if it is a percentage of that scale. */
  amount: (help: string): Option<number | string> =>
    declare(
      { kind: 'number', help, min: 0, takesPercent: true },
      z.union([z.number().min(0), z.string().regex(/^\d*[.]?\d+ ?%$/)]),
      (given) =>
        typeof given === 'string' && given.includes('%') ? given.trim() : (toNumber(given) ?? given),
    ),
  choice: <const Choice extends string>(
    choices: readonly Choice[],
    help: string,
    more: More = {},
  ): Option<Choice> => declare({ kind: 'text', help, choices, ...more }, z.enum(choices)),
  choices: <const Choice extends string>(
    choices: readonly Choice[],
    help: string,
    more: More = {},
  ): Option<readonly Choice[], Choice[]> =>
    declare({ kind: 'text', help, choices, many: true, ...more }, z.array(z.enum(choices)), asTexts),
  switch: (help: string, more: Pick<OptionSpec, 'onByDefault'> = {}): Option<boolean> =>
    declare({ kind: 'switch', help, ...more }, z.boolean()),
  /** Text for `toScale`, such as `1-5`, which may also be given as `[1, 5]`. */
  scale: (help: string): Option<string | readonly [number, number], string> =>
    declare({ kind: 'scale', help }, z.string(), (given) =>
      Array.isArray(given) && given.length === 2 ? given.join('-') : asText(given),
    ),
  seed: (): Option<number> => numeric({ kind: 'integer', help: 'seed of the random draws', min: 0 }),
  dateOrder: (): Option<'mdy' | 'dmy'> =>
    option.choice(['mdy', 'dmy'], 'how to read a date such as 01/02/2024', { value: 'order' }),
};

function expectedOf({ kind, choices, min, max, above, below, value }: OptionSpec): string {
  if (choices) return `one of ${choices.join(', ')}`;
  if (kind === 'switch') return 'true or false';
  if (kind === 'scale') return 'the lowest score and then the highest, such as 1-5';
  if (kind !== 'integer' && kind !== 'number') return 'text';
  const limits = Object.entries({ 'of at least': min, above, 'up to the limit of': max, below }).flatMap(
    ([words, limit]) =>
      limit === undefined ? [] : `${words} ${Number.isInteger(limit) ? withThousands(limit) : limit}`,
  );
  const unit = max === undefined ? '' : (value ?? '');
  return `a ${kind === 'integer' ? 'whole ' : ''}number ${limits.join(', ')} ${unit}`.trim();
}

const CONTROLS = ['signal', 'onProgress', 'pool'];

/**
 * The one check of options, for libraries, flags, config files and forms. It throws an InputError that names every
 * wrong value, and warns of each key that is neither in the shape, nor a control, nor among `others`. @internal
 */
export function checkOptions<Shape extends OptionShape>(
  shape: Shape,
  given: object,
  others: readonly string[] = [],
): { options: CheckedOptions<Shape>; warnings: Warning[] } {
  const entries = Object.entries(given).filter(([, value]) => value !== undefined);
  const known = entries
    .filter(([key]) => Object.hasOwn(shape, key))
    .map(([key, value]: [string, unknown]) => ({ key, value, parsed: shape[key]!.safeParse(value) }));
  const faults = known
    .filter(({ parsed }) => !parsed.success)
    .map(({ key, value }) => ({
      code: 'bad_flag',
      message: `${optionName(key)} has a wrong value.`,
      expected: expectedOf(shape[key]!.spec),
      found: quote(value),
      option: key,
    }));
  if (faults.length > 0) throw new InputError(faults);
  return {
    options: Object.fromEntries(known.map(({ key, parsed }) => [key, parsed.data])) as CheckedOptions<Shape>,
    warnings: entries
      .filter(([key]) => !Object.hasOwn(shape, key) && !CONTROLS.includes(key) && !others.includes(key))
      .map(([key]) => ({
        code: 'unknown_option',
        message: `There is no option ${quote(key)}, so it had no effect.`,
      })),
  };
}

/** Those of the options that a shape declares, to hand on to the function that takes them. @internal */
export function pickOptions<Shape extends object, Options extends object>(
  shape: Shape,
  options: Options,
): Pick<Options, keyof Shape & keyof Options> {
  const entries = Object.entries(options).filter(([key]) => Object.hasOwn(shape, key));
  return Object.fromEntries(entries) as Pick<Options, keyof Shape & keyof Options>;
}
