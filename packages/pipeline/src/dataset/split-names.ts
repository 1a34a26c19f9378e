import { baseName, compareText, groupBy, present } from '@floor/core';
import type { Split } from './split.js';

/** The words that name each kind of split, the most usual first. */
export const SPLIT_WORDS = {
  test: ['test', 'testing', 'eval', 'evaluation'],
  validation: ['validation', 'valid', 'dev', 'val'],
  train: ['train', 'training'],
} as const;

const ALL_WORDS: readonly string[] = Object.values(SPLIT_WORDS).flat();
/** Of formats that are equally common in a split, `datasets` reads the first of these. */
const FORMATS = ['parquet', 'arrow', 'jsonl', 'json', 'csv', 'tsv', 'ndjson', 'xlsx'];
/** `datasets` reads these too. They stay in their splits, so that no other split is taken in their place. */
const UNREAD_FORMATS = ['zip', 'tar', 'txt', 'xml', 'h5', 'hdf5', 'conll', 'conllu'];
const PACKED = /\.(?:gz|gzip|zst|zstd|bz2|xz|lz4|zip)$/i;
const EXTENSION = new RegExp(`\\.(${[...FORMATS, ...UNREAD_FORMATS].join('|')})(?:\\.\\w+)*$`, 'i');
const NOT_ROWS = /^(?:config\.json|dataset_infos?\.json|dataset_dict\.json|dummy_data\.zip)$/;
const NOT_ROWS_BY_NAME = /^(?:state|croissant|package)\.json$/;
const HUB_SHARD = /^data\/([^/]*)-\d{5}-of-\d{5}[^/]*$/;
const SHARD = /-(\d{5})-of-(\d{5})\b/;

export const unpackedPath = (path: string): string => path.replace(PACKED, '');
export const isReadable = (path: string): boolean =>
  FORMATS.includes(formatOf(path)) && EXTENSION.exec(unpackedPath(path))?.[0].lastIndexOf('.') === 0;

/** Whether `datasets` takes a file that a pattern matches for rows. */
export const isDataFile = (path: string): boolean =>
  EXTENSION.test(baseName(path)) && !NOT_ROWS.test(baseName(path)) && !/(?:^|\/)__[^/]*\//.test(path);

const piecesOf = (path: string): string[] => path.replace(EXTENSION, '').split('/');

/** The same where no card names the files, so that a note or a licence is no split. */
export const holdsRows = (path: string): boolean =>
  isDataFile(path) &&
  !NOT_ROWS_BY_NAME.test(baseName(path)) &&
  (FORMATS.includes(formatOf(path)) ||
    piecesOf(path.replace(SHARD, '')).some((part) => ALL_WORDS.includes(part)));

export const isNamedAsSplit = (path: string): boolean => holdsRows(path) && splitOf(path) !== undefined;
export const wordsOf = (name: string): string[] => name.toLowerCase().match(/[^-._ \d/]+/g) ?? [];

/** A split's name as a card may have it. */
export const cardName = (split: string): string => baseName(split).replace(/\W/g, '_');

const formatOf = (path: string): string => EXTENSION.exec(baseName(path))![1]!.toLowerCase();
const stemOf = (path: string): string => baseName(path).replace(EXTENSION, '');
const splitWordIn = (name: string): string | undefined =>
  wordsOf(name).findLast((word) => ALL_WORDS.includes(word));

/** What a file's path says beside its split and its number, such as the subject in `test/anatomy_test.csv`. */
export function subjectOf(path: string, split: string): string {
  const pieces = piecesOf(path.replace(new RegExp(`${SHARD.source}.*`), ''));
  const words = wordsOf(split).map((word) => word.replace(/\W/g, '.'));
  const own = new RegExp(
    `^(?:${words.join('|')}|data|part|shard)(?:[-._ \\d]+|$)|[-._ ](?:${ALL_WORDS.join('|')})$|^\\d+$`,
    'gi',
  );
  return present(pieces.map((piece) => piece !== split && piece.replace(own, ''))).join('/');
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

/** Among many subjects, one such as `software_testing.csv` may or may not be meant as a split. */
export function subjectsNamedAsSplits(paths: readonly string[]): string[] {
  const named = paths.filter((path) => splitOf(path) !== undefined);
  const isSubject = (path: string): boolean =>
    /[-_ ](?:testing|training|evaluation|validation)$/i.test(stemOf(path)) &&
    splitOf(path) === splitOf(baseName(path));
  return named.every(isSubject) && 2 * named.length < paths.length ? named : [];
}

/** A split's files in its commonest format, as `datasets` reads them. It takes JSON's spellings for one, and CSV's. */
export function ofOneFormat(paths: readonly string[]): string[] {
  const readable = paths.filter((path) => FORMATS.includes(formatOf(path)));
  const count = (format: string): number => readable.filter((path) => formatOf(path) === format).length;
  const [commonest] = FORMATS.toSorted((a, b) => count(b) - count(a));
  const familyOf = (format: string): string => format.replace(/.*json.*/, 'json').replace('tsv', 'csv');
  const isOwn = (path: string): boolean =>
    formatOf(path) === 'zip' || familyOf(formatOf(path)) === familyOf(commonest!);
  return readable.length === 0 ? [...paths] : paths.filter(isOwn);
}

/** The files that `datasets` puts in a split by these words, in its order: by folders' names, or else by their own. */
function filesNamed(words: readonly string[], paths: readonly string[]): string[] {
  const gap = String.raw`[-._ \d]`;
  const [start, further] = ['(?:^|/)', `${gap}[^/]*`];
  const spellings = (word: string, ends: string[]): string[] =>
    [start, gap].flatMap((before) => ends.map((end) => before + word + end));
  const matching = (pattern: string): string[] => paths.filter((path) => new RegExp(pattern).test(path));
  const tiers = [['/', `${further}/`], [`${further}$`]].map((ends) =>
    words.flatMap((word) => spellings(word, ends)).flatMap(matching),
  );
  return [...new Set(tiers.find((files) => files.length > 0))];
}

const grouped = (paths: readonly string[], nameOf: (path: string) => string | undefined): Split[] =>
  [...groupBy(paths, nameOf)].flatMap(([name, files]) =>
    name === undefined ? [] : [{ name, paths: ofOneFormat(files) }],
  );

/**
 * Sorts files into splits by their names and their folders' names. The test, validation and training splits are those
 * of `datasets`; parts of them with names of their own, such as `dev` or `test_r1`, can be asked for too.
 */
export function splitsByName(listed: readonly string[]): Split[] {
  const paths = listed.toSorted(compareText);
  const shards = grouped(paths, (path) => HUB_SHARD.exec(path)?.[1]);
  if (shards.length > 0) return shards;
  if (!paths.some(splitOf) || subjectsNamedAsSplits(paths).length > 0) return grouped(paths, () => 'test');

  const splits = new Map(grouped(paths, splitOf).map((split) => [split.name, split.paths]));
  for (const [kind, words] of Object.entries<readonly string[]>(SPLIT_WORDS)) {
    const files = ofOneFormat(filesNamed(words, paths));
    const [only, ...others] = [...splits].filter(([name]) =>
      wordsOf(name).some((word) => words.includes(word)),
    );
    if (files.length > 0)
      splits.set(only?.[1].length === files.length && others.length === 0 ? only[0] : kind, files);
  }
  for (const path of paths.filter(
    (each) => !each.includes('/') && /^\w+$/.test(stemOf(each)) && splitOf(each),
  ))
    if (!splits.has(stemOf(path)) && splits.has(splitOf(path)!) && splits.get(splitOf(path)!)!.length > 1)
      splits.set(stemOf(path), [path]);
  return [...splits].map(([name, files]) => ({ name, paths: files }));
}

/** The name of a shard that the others call for and that is not among them. */
export function missingShard(paths: readonly string[]): string | undefined {
  const shards = paths.map((path) => SHARD.exec(path)).filter((shard) => shard !== null);
  const families = groupBy(shards, ({ input, index, 2: count }) => `${input.slice(0, index)}\n${count}`);
  for (const family of families.values()) {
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
