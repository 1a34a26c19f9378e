import { InputError, toText } from '@floor/core';
import picomatch from 'picomatch/posix.js';
import { parse } from 'yaml';
import { type Card, type Config, FRONT_MATTER, isRecord, listOf } from './card.js';
import type { Split } from './split.js';

export function parseCard(text: string, file: string): Card {
  try {
    const matter: unknown = parse(FRONT_MATTER.exec(text)?.[1] ?? '', {
      uniqueKeys: false,
      logLevel: 'error',
    });
    return isRecord(matter) ? matter : {};
  } catch (error) {
    const cause = (error as Error).message.split('\n')[0]!.replace(/:$/, '');
    throw new InputError({
      code: 'bad_card',
      file,
      message: `Its front matter is not valid YAML: ${cause}.`,
    });
  }
}

/** The files of a config's folder, or those of them that its patterns name, by split. */
export function filesOfConfig(config: Config, paths: readonly string[]): Split[] | string[] {
  const folder = (toText(config.data_dir) ?? '').replace(/^\.\/?|\/$/g, '');
  const matching = (patterns: unknown): string[] => [
    ...new Set(
      listOf(patterns).flatMap((pattern) => {
        const full = [folder, (toText(pattern) ?? '').replace(/^\.\//, '')].filter(Boolean).join('/') || '.';
        const isMatch = picomatch(full.replace(/[()]/g, '\\$&').replaceAll('[[]', '\\['), {
          nobrace: true,
          noextglob: true,
          nonegate: true,
        });
        return paths.filter((path) => isMatch(path));
      }),
    ),
  ];
  const { data_files: given } = config;
  if (given === undefined) return matching('**');
  const entries = isRecord(given)
    ? Object.entries(given).map(([split, path]) => ({ split, path }))
    : listOf(given);
  return entries.every(isRecord)
    ? entries.map(({ split, path }) => ({ name: toText(split) ?? 'train', paths: matching(path) }))
    : [{ name: 'train', paths: matching(entries) }];
}
