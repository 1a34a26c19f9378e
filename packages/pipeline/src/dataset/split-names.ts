import { baseName, groupBy } from '@floor/core';
import type { Split } from './split.js';

/** The words that name each kind of split, the most usual first. */
export const SPLIT_WORDS = {
  test: ['test', 'testing', 'eval', 'evaluation'],
  validation: ['validation', 'valid', 'val', 'dev'],
  train: ['train', 'training'],
} as const;

const ALL_WORDS: readonly string[] = Object.values(SPLIT_WORDS).flat();
/** Of one split in several formats, the first of these is read. */
const FORMATS = ['parquet', 'arrow', 'jsonl', 'ndjson', 'json', 'csv', 'tsv', 'xlsx'];
const EXTENSION = new RegExp(`\\.(${FORMATS.join('|')})(?:\\.gz)?$`, 'i');
const NOT_ROWS = /^(?:config|dataset_infos?|dataset_dict|state|croissant|package)\.json$/;
const SHARD = /-(\d{5})-of-(\d{5})\b/;

export const holdsRows = (path: string): boolean =>
  EXTENSION.test(path) && !NOT_ROWS.test(baseName(path)) && !/(?:^|\/)__/.test(path);
export const wordsOf = (name: string): string[] =>
  name
    .toLowerCase()
    .split(/[-._ \d/]+/)
    .filter(Boolean);

/** A split's name as a card may have it. */
export const cardName = (split: string): string => baseName(split).replace(/\W/g, '_');

const formatOf = (path: string): string => EXTENSION.exec(path)![1]!.toLowerCase();
const stemOf = (path: string): string => baseName(path).replace(EXTENSION, '');
const splitWordIn = (name: string): string | undefined =>
  wordsOf(name).findLast((word) => ALL_WORDS.includes(word));

/** What a file's path says beside its split and its number, such as the subject in `test/anatomy_test.csv`. */
export function subjectOf(path: string, split: string): string {
  const pieces = path
    .replace(EXTENSION, '')
    .replace(new RegExp(`${SHARD.source}.*`), '')
    .split('/');
  const own = new RegExp(
    `^(?:${wordsOf(split)
      .join('|')
      .replace(/[^\w|]/g, '.')}|data|part|shard)(?:[-._ \\d]+|$)|[-._ ](?:${ALL_WORDS.join('|')})$|^\\d+$`,
    'gi',
  );
  return pieces
    .map((piece) => (piece === split ? '' : piece.replace(own, '')))
    .filter(Boolean)
    .join('/');
}

function splitOf(path: string): string | undefined {
  const folders = path.split('/').slice(0, -1);
  const folder = folders.findLast((name) => ALL_WORDS.includes(name.toLowerCase()));
  if (folder !== undefined) return folder.toLowerCase();
  const stem = stemOf(path);
  const shard = SHARD.exec(stem);
  const named = shard && stem.slice(0, shard.index);
  if (named && /^\w+$/.test(named) && named !== 'data') return named;
  return (
    folders.findLast((name) => splitWordIn(name) !== undefined && !splitWordIn(stem)) ?? splitWordIn(stem)
  );
}

/** Among many subjects, one such as `software_testing.csv` does not make itself the test split. */
function namesSplits(paths: readonly string[]): boolean {
  const named = paths.filter((path) => splitOf(path) !== undefined);
  const isSubject = (path: string): boolean =>
    /[-_ ](?:testing|training|evaluation|validation)$/i.test(stemOf(path)) &&
    splitOf(path) === splitOf(baseName(path));
  return named.length > 0 && !(named.every(isSubject) && 2 * named.length < paths.length);
}

/** Sorts files into splits by their names and their folders' names, as Hugging Face does. */
export function splitsByName(paths: readonly string[]): Split[] {
  const named = namesSplits(paths);
  const all = [...groupBy(paths, (path) => (named ? splitOf(path) : 'test'))];
  return all.flatMap(([name, group]) => {
    if (name === undefined) return [];
    // Beside test.csv, test_hard.csv and test_predictions.csv are no further parts of it.
    const exact = new Set(
      group
        .filter((path) => stemOf(path).toLowerCase() === name)
        .map((path) => path.slice(0, -baseName(path).length)),
    );
    const nameOf = (path: string): string =>
      exact.has(path.slice(0, -baseName(path).length)) && stemOf(path).toLowerCase() !== name
        ? stemOf(path)
        : name;
    return [...groupBy(group, nameOf)].map(([each, files]) => {
      const format = FORMATS.find((wanted) => files.some((path) => formatOf(path) === wanted));
      const isPackedCopy = (path: string): boolean =>
        path.endsWith('.gz') && files.includes(path.slice(0, -3));
      return { name: each, paths: files.filter((path) => formatOf(path) === format && !isPackedCopy(path)) };
    });
  });
}

/** The name of a shard that the others call for and that is not among them. */
export function missingShard(paths: readonly string[]): string | undefined {
  const shards = paths.map((path) => SHARD.exec(path)).filter((shard) => shard !== null);
  for (const family of groupBy(
    shards,
    ({ input, index, 2: count }) => `${input.slice(0, index)}\n${count}`,
  ).values()) {
    const { input, index, 2: count } = family[0]!;
    const numbers = new Set(family.map((shard) => Number(shard[1])));
    const first = numbers.has(Number(count)) ? 1 : 0;
    const lacking = Array.from({ length: Number(count) }, (_, at) => first + at).find(
      (number) => !numbers.has(number),
    );
    if (lacking !== undefined)
      return `${input.slice(0, index)}-${String(lacking).padStart(5, '0')}-of-${count}`;
  }
  return undefined;
}
