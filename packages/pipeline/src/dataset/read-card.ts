import { compareText, isRecord, quote, refuse, toText } from '@floor/core';
import picomatch from 'picomatch/posix.js';
import { parse } from 'yaml';
import { type Card, type Config, FRONT_MATTER, listOf } from './card.js';
import { isDataFile, ofOneFormat } from './split-names.js';
import type { Split } from './split.js';

export function parseCard(text: string, file: string): Card {
  const yaml = file.endsWith('.yaml') ? text : (FRONT_MATTER.exec(text)?.[1] ?? '');
  try {
    const matter: unknown = parse(yaml, { uniqueKeys: false, logLevel: 'error' });
    return isRecord(matter) ? matter : {};
  } catch (error) {
    const cause = (error as Error).message.split('\n')[0]!.replace(/:$/, '');
    refuse('bad_card', `Its front matter is not valid YAML: ${cause}.`, { file });
  }
}

/** A pattern of fsspec, in which only `*`, `?` and `[…]` are special. */
function matcherOf(pattern: string): (path: string) => boolean {
  const escaped = pattern.replace(/[()+|]/g, '\\$&').replaceAll('[[]', '\\[');
  const glob = escaped.replaceAll('[^', '[\\^').replaceAll('[!', '[^');
  return picomatch(glob, { nobrace: true, noextglob: true, nonegate: true, literalBrackets: false });
}

/** The files of a config's folder, or those of them that its patterns name, by split. */
export function filesOfConfig(config: Config, listed: readonly string[], card: string): Split[] | string[] {
  const folder = (toText(config.data_dir) ?? '').replace(/^\.\/?|\/$/g, '');
  const paths = listed.toSorted(compareText);
  const { data_files: given } = config;
  if (given === undefined || given === null)
    return paths.filter((path) => folder === '' || path.startsWith(`${folder}/`));

  const splitOf = (name: string, patterns: unknown): Split => {
    const full = listOf(patterns).map(
      (pattern) => [folder, (toText(pattern) ?? '').replace(/^\.\//, '')].filter(Boolean).join('/') || '.',
    );
    const files = full.flatMap((pattern) => {
      // A file that is named in full stays, so that its absence shows.
      if (!/[*?[]/.test(pattern)) return pattern;
      const isMatch = matcherOf(pattern);
      return paths.filter((path) => isMatch(path) && isDataFile(path));
    });
    const twice = files.find((path, at) => files.indexOf(path) < at);
    if (twice === undefined) return { name, paths: files.every(isDataFile) ? ofOneFormat(files) : files };
    const message = `Its split ${quote(name)} lists ${twice} twice, so the rows would count twice.`;
    refuse('bad_card', message, { file: card });
  };
  const entries = isRecord(given)
    ? Object.entries(given).map(([split, path]) => ({ split, path }))
    : listOf(given);
  return entries.every(isRecord)
    ? entries.map(({ split, path }) => splitOf(toText(split) ?? 'train', path))
    : [splitOf('train', entries)];
}
