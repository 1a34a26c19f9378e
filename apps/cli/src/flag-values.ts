import { dirname, resolve } from 'node:path';
import { type Fault, FaultList, InputError, quote, toNumber } from '@floor/core';
import type { InputFile } from '@floor/io';
import type { Flag } from './command.js';

/** A declared flag, with what the command line gave it. */
export interface GivenFlag extends Flag {
  /** The long form, such as `--n-perm`. */
  name: string;
  /** The camel-cased name that the action sees. */
  key: string;
  value: unknown;
}

const NOT_PATHS = ['-', 'none'];

const takesValue = (flag: Flag): boolean => flag.flags.includes('<');
const isNegated = (flag: GivenFlag): boolean => flag.name.startsWith('--no-');
const isPath = (flag: Flag): boolean => /<(file|dir|folder|log)>/.test(flag.flags);

/** The value in the flag's own type, or what it should have been. */
function typed(flag: GivenFlag, value: unknown): { value: unknown } | { expected: string } {
  if (!takesValue(flag)) return typeof value === 'boolean' ? { value } : { expected: 'true or false' };
  if (flag.type === 'integer' || flag.type === 'number') {
    const number = toNumber(value);
    const whole = flag.type === 'integer';
    const fits =
      number !== undefined && number >= (flag.min ?? -Infinity) && (!whole || Number.isSafeInteger(number));
    const least = flag.min === undefined ? '' : ` of at least ${flag.min}`;
    return fits ? { value: number } : { expected: `a ${whole ? 'whole ' : ''}number${least}` };
  }
  const parts: unknown[] = flag.type === 'list' && Array.isArray(value) ? value : [value];
  if (!parts.every((part) => typeof part === 'string' || typeof part === 'number'))
    return { expected: 'text' };
  const texts = parts.map(String);
  if (flag.choices && !texts.every((text) => flag.choices!.includes(text))) {
    return { expected: `one of ${flag.choices.join(', ')}` };
  }
  return { value: flag.type === 'list' ? texts : texts[0] };
}

/** Paths in a config file start from its own folder, so that it works from anywhere. */
function besideConfig(flag: GivenFlag, value: unknown, config: string): unknown {
  if (!isPath(flag)) return value;
  if (Array.isArray(value)) return value.map((path) => besideConfig(flag, path, config));
  return typeof value === 'string' && !NOT_PATHS.includes(value) ? resolve(dirname(config), value) : value;
}

async function configEntries(config: InputFile): Promise<[string, unknown][]> {
  const { readJson } = await import('@floor/io');
  const content = readJson(config);
  if (typeof content === 'object' && content !== null && !Array.isArray(content))
    return Object.entries(content);
  throw new InputError({
    code: 'bad_config',
    file: config.name,
    message: 'A config file is one JSON object of flags and their values.',
  });
}

/** Checks the flags that were typed, and fills the rest from a config file if there is one. */
export async function flagValues(
  flags: readonly GivenFlag[],
  config?: InputFile,
): Promise<Record<string, unknown>> {
  const values: Record<string, unknown> = {};
  const faults = new FaultList();
  const take = (flag: GivenFlag, value: unknown, place: Partial<Fault>): void => {
    const read = typed(flag, value);
    if ('value' in read) values[flag.key] = read.value;
    else
      faults.add({
        code: 'bad_flag',
        message: `${flag.name} has a wrong value.`,
        ...read,
        found: quote(value),
        ...place,
      });
  };

  for (const [name, value] of config ? await configEntries(config) : []) {
    const file = config!.name;
    const flag = flags.find(
      ({ key, name: long }) => key !== 'config' && (key === name || long === `--${name}`),
    );
    if (flag) {
      const flipped = isNegated(flag) && name !== flag.key && typeof value === 'boolean';
      take(flag, flipped ? !value : besideConfig(flag, value, file), { file });
    } else if (name !== '$schema') {
      faults.add({
        code: 'bad_config',
        file,
        message: `This command has no flag ${quote(name)}.`,
        flag: '--help',
      });
    }
  }
  for (const flag of flags) if (flag.value !== undefined) take(flag, flag.value, {});
  faults.throwIfAny();
  return values;
}
