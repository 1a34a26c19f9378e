import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { checkOptions, type Fault, InputError, isRecord, type OptionShape, quote, refuse } from '@floor/core';
import { type InputFile, readJson } from '@floor/io';
import { type Flag, turnsOff } from './command.js';

const NOT_PATHS = ['-', 'none'];

/** A path starts from the config file's own folder. A `<source>` is a path only if it is there, and else a name. */
function located({ flags }: Flag, value: string, config: string): string {
  const path = resolve(dirname(config), value);
  const isPath = flags.endsWith('<source>') ? existsSync(path) : /<(file|dir)>$/.test(flags);
  return isPath && !NOT_PATHS.includes(value) ? path : value;
}

/** A config file's value as the command line would give it. */
function asTyped(flag: Flag, name: string, value: unknown, config: string): unknown {
  if (typeof value === 'boolean') return name !== flag.key && turnsOff(flag) ? !value : value;
  const one = (part: unknown): unknown => {
    if (typeof part === 'number') return String(part);
    return typeof part === 'string' ? located(flag, part, config) : part;
  };
  return flag.type === 'list' ? [value].flat().map(one) : one(value);
}

/** The options that a config file sets, by flag or by key. It throws all of the file's faults at once. */
export function flagValues(
  flags: Flag[],
  config: InputFile,
  shape: OptionShape = {},
): Record<string, unknown> {
  const file = config.name;
  const content = readJson(config);
  if (!isRecord(content))
    refuse('bad_config', 'A config file is one JSON object of flags and their values.', { file });
  const values: Record<string, unknown> = {};
  const faults: Fault[] = [];
  for (const [name, value] of Object.entries(content)) {
    const flag = flags.find((own) => own.key !== 'config' && (own.key === name || own.name === `--${name}`));
    if (flag) values[flag.key] = asTyped(flag, name, value, file);
    else if (name !== '$schema')
      faults.push({ code: 'bad_config', message: `This command has no flag ${quote(name)}. See --help.` });
  }
  try {
    checkOptions(shape, values);
  } catch (error) {
    faults.push(...(error as InputError).faults);
  }
  if (faults.length > 0) throw new InputError(faults.map((fault) => ({ ...fault, file })));
  return values;
}
