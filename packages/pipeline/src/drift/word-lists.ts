import { refuse } from '@floor/core';
import { type InputFile, readText } from '@floor/io';

/** Words between spaces, commas or lines. `#` starts a comment. */
export function readStopwords(file: InputFile | 'none'): string[] {
  const text = file === 'none' ? '' : readText(file).replace(/#.*/g, '');
  return text.match(/[^\s,;"[\]]+/g) ?? [];
}

const unquoted = (name: string): string => name.replace(/^\s*"(.*)",?\s*$/, '$1').trim();

/** One name on each line, with its other spellings after `|`. A line that starts with `#` is a comment. */
export function readNames(file: InputFile): string[][] {
  const text = readText(file).trim();
  // A JSON list, on one line or on many.
  const lines = text.startsWith('[') ? (text.match(/"[^"]*"/g) ?? []) : text.split(/[\r\n]+/);
  const names = lines
    .filter((line) => !line.trimStart().startsWith('#'))
    .map((line) => unquoted(line).split('|').map(unquoted).filter(Boolean))
    .filter(({ length }) => length > 0);
  if (names.length > 0) return names;
  refuse('no_rows', 'It lists no name to track.', { file: file.name, option: 'track' });
}
