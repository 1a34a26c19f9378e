import {
  baseName,
  InputError,
  listSome,
  optionName,
  quote,
  refuse,
  toText,
  valueAt,
  type Warning,
} from '@floor/core';
import { readJson, readText } from '@floor/io';
import { type Environment, pathIn } from '../environment.js';
import { unprotected } from '../output-folder.js';
import { type Card, CARD_FILE, type Config, configsOf } from './card.js';
import { chooseConfig } from './choose-split.js';
import { holdsRows, isNamedAsSplit, splitsByName, subjectsNamedAsSplits } from './split-names.js';
import type { Split } from './split.js';

export const CERTIFICATE_FILE = 'certificate.json';
export const STATE_FILE = 'state.json';
/** Keys that stand over those of the card. */
const KEYS_FILE = '.huggingface.yaml';
/** What Floor writes beside a certificate, which is no split. */
const BESIDE_CERTIFICATE = /^(?:certificate|certified(?:-labels)?|removed|weights|vectors)\.\w+$/;

/** What a folder holds, under one config of its card. */
export interface Folder {
  path: string;
  card: Card;
  config: Config | undefined;
  splits: Split[];
  /** The split that was asked for, without its config. */
  asked: string | undefined;
  /** Whether Floor wrote it, and so may have left out a shard in which no row was kept. */
  isCertified: boolean;
  warnings: Warning[];
}

/** The folder's files by their paths in it, less what Floor wrote into a folder inside it. */
function filesIn(environment: Environment, folder: string): string[] {
  const listed = environment.list(folder);
  // A listing may spell the folder in its own way, so the folder's part is found by what lies in it.
  const pieces = listed[0]!.split(/[\\/]/);
  const depth = pieces.findIndex((_, at) =>
    environment.isSameFile(pathIn(folder, pieces.slice(at).join('/')), listed[0]!),
  );
  const paths = listed.map((path) => path.split(/[\\/]/).slice(Math.max(0, depth)).join('/'));
  const outputs = paths
    .filter((path) => /\/(?:certificate\.json|worksheet\.csv)$/.test(path))
    .map((path) => path.slice(0, -baseName(path).length));
  return paths.filter((path) => !outputs.some((output) => path.startsWith(output)));
}

/** The files of a folder, if there is one, that are named as the rows of a split. */
export function splitFilesIn(environment: Environment, folder: string): string[] {
  try {
    return environment.isFolder(folder) ? filesIn(environment, folder).filter(isNamedAsSplit) : [];
  } catch (error) {
    if (error instanceof InputError && error.code === 'empty_folder') return [];
    throw error;
  }
}

/** The splits that `save_to_disk` wrote. Each lists its files, since others beside them are caches. */
async function savedSplits(environment: Environment, folder: string, paths: string[]): Promise<Split[]> {
  const splits: Split[] = [];
  for (const path of paths.filter((each) => baseName(each) === STATE_FILE)) {
    const state = readJson(await environment.read(pathIn(folder, path)));
    const files = valueAt(state, '_data_files.filename');
    if (!Array.isArray(files)) continue;
    const inner = path.slice(0, -STATE_FILE.length);
    const name = inner.slice(0, -1) || (/^\w+/.exec(toText(valueAt(state, '_split')) ?? '')?.[0] ?? 'test');
    splits.push({ name, paths: files.map((file) => inner + baseName(String(file))) });
  }
  return splits;
}

function unusedWarning(folder: string, tables: readonly string[], splits: readonly Split[]): Warning[] {
  const used = new Set(splits.flatMap(({ paths }) => paths));
  const unused = tables.filter((path) => !used.has(path));
  if (unused.length === 0) return [];
  const message = `Not read, since they belong to no split of ${folder} or repeat one in another format: ${listSome(unused.map(quote))}.`;
  return [{ code: 'files_skipped', message }];
}

/** Finds a folder's splits: by the files of `save_to_disk`, by its card's `configs`, or else by the files' names. */
export async function surveyFolder(environment: Environment, path: string, split?: string): Promise<Folder> {
  const paths = filesIn(environment, path);
  const isCertified = paths.includes(CERTIFICATE_FILE);
  const cardPath = pathIn(path, CARD_FILE);
  // The YAML parser is large, so it loads only for a card.
  const sources = [cardPath, pathIn(path, KEYS_FILE)].filter((each) => environment.exists(each));
  const cards = sources.length > 0 ? await import('./read-card.js') : undefined;
  const card: Card = {};
  // The card may be the file that the option `card` adds to.
  for (const source of sources)
    Object.assign(card, cards!.parseCard(readText(await unprotected(environment).read(source)), source));
  const saved = await savedSplits(environment, path, paths);
  if (saved.length > 0)
    return { path, card, config: undefined, splits: saved, asked: split, isCertified, warnings: [] };

  const { config, name: asked } = chooseConfig(configsOf(card), path, split);
  const tables = paths.filter(
    (each) => holdsRows(each) && !(isCertified && BESIDE_CERTIFICATE.test(each)) && each !== 'worksheet.csv',
  );
  const listed = config ? cards!.filesOfConfig(config, config.data_files ? paths : tables, cardPath) : tables;
  const isByName = listed.every((entry) => typeof entry === 'string');
  const splits = isByName ? splitsByName(listed) : listed;
  if (splits.length === 0) {
    const message =
      'The folder holds no rows: no CSV, TSV, JSON, JSON Lines, Parquet, Arrow or xlsx file of a split.';
    refuse('no_splits', message, { file: path });
  }
  const subjects = isByName && asked === undefined ? subjectsNamedAsSplits(listed) : [];
  if (subjects.length > 0) {
    const message = `${listSome(subjects.map(quote))} may be a split, as the datasets library takes it, or one subject of many. For all the files, give ${optionName('split', 'test')}; for that one, name it.`;
    refuse('ambiguous_split', message, { file: path, option: 'split' });
  }
  const warnings = isByName ? unusedWarning(baseName(path), listed, splits) : [];
  return { path, card, config, splits, asked, isCertified, warnings };
}
