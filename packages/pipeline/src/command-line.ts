import { flagOf, shellWord, type Speller } from '@floor/core';

/** An endpoint's query may hold a key, which no report repeats. */
const withoutSecrets = (value: string): string =>
  /^https?:\/\//i.test(value) ? value.replace(/([?&](?!api-version=)[^=&]*=)[^&]*/g, '$1KEY') : value;

function flagWords(option: string, value: unknown): string[] {
  const flag = flagOf(option);
  if (Array.isArray(value)) return value.flatMap((each) => flagWords(option, each));
  if (typeof value === 'boolean') return [value ? flag : flag.replace('--', '--no-')];
  return typeof value === 'string' || typeof value === 'number' ? [flag, withoutSecrets(String(value))] : [];
}

/** The flags that are on unless `--no-…` is given. Any other switch that is false is simply left out. */
const ON_BY_DEFAULT = new Set(['header', 'filter', 'deriveFloors', 'eachWave']);

/** A `floor` command for a POSIX shell, from its words and its options by camel-cased name. Users' text is quoted. */
export function commandLine(words: readonly string[], options: object = {}): string {
  const given = Object.entries(options).filter(([option, value]) => value !== ON_BY_DEFAULT.has(option));
  const plain = words.map((word) => (/^-./.test(word) ? `./${word}` : word));
  return ['floor', ...plain, ...given.flatMap(([option, value]) => flagWords(option, value))]
    .map(shellWord)
    .join(' ');
}

/** An option that a message names, as its flag. */
export const spellAsFlag: Speller = (option, value) =>
  value === undefined ? flagOf(option) : flagWords(option, value).map(shellWord).join(' ');

/** A command line, taken apart. A switch is true or false, and any other option has each value that it was given. */
export interface ParsedCommand {
  name: string;
  paths: string[];
  options: Record<string, boolean | string[]>;
}

const SHELL_WORD = /(?:'[^']*'|\\.|[^\s'\\])+/g;

/** Undoes `commandLine`, for a front end that words a report's advice in its own way. */
export function parseCommandLine(line: string): ParsedCommand {
  const [, name = '', ...words] = line.match(SHELL_WORD) ?? [];
  const parsed: ParsedCommand = { name, paths: [], options: {} };
  const isFlag = (word?: string): boolean => word === undefined || /^--[a-z]/.test(word);
  let values = parsed.paths;
  for (const [at, word] of words.entries()) {
    if (!isFlag(word)) {
      values.push(word.replace(/'([^']*)'|\\(.)/g, '$1$2'));
      continue;
    }
    const turnedOff = [...ON_BY_DEFAULT].find((option) => spellAsFlag(option, false) === word);
    const key = turnedOff ?? word.slice(2).replace(/-(.)/g, (_, letter: string) => letter.toUpperCase());
    if (isFlag(words[at + 1])) parsed.options[key] = !turnedOff;
    else values = (parsed.options[key] ??= []) as string[];
  }
  return parsed;
}
