import { labelStatus } from '@floor/certify';
import { baseName, InputError, listSome, optionName, quote, sha256 } from '@floor/core';
import { type InputFile, readTable } from '@floor/io';
import { type Environment, pathIn } from '../environment.js';
import { classNamesOf, featuresOf } from './card.js';
import { chooseSplit, standIn, trainingSplits } from './choose-split.js';
import { type Folder, STATE_FILE, surveyFolder } from './folder.js';
import type { DatasetOptions } from './options.js';
import { missingShard } from './split-names.js';
import type { Split, SplitFile } from './split.js';

/** The rows to test, and those to learn from. */
export interface Dataset {
  source: SplitFile;
  /** A folder's own training split, if it has one that is to be used. */
  train: SplitFile[];
}

/** One line for each file, as `sha256sum` prints them, and then any class names that come from the card. */
function manifestOf(parts: readonly InputFile[], classNames: object | undefined): Uint8Array {
  const lines = parts.map(({ name, bytes }) => `${sha256(bytes)}  ${name}\n`);
  return new TextEncoder().encode(lines.join('') + (classNames ? `${JSON.stringify(classNames)}\n` : ''));
}

async function readFiles(
  environment: Environment,
  folder: Folder,
  { name, paths }: Split,
): Promise<SplitFile> {
  const { path, card, config } = folder;
  const shard = folder.isCertified ? undefined : missingShard(paths);
  if (paths.length === 0 || shard !== undefined) {
    const lacking =
      shard === undefined ? `The files of its split ${quote(name)} are` : `The shard ${shard} is`;
    throw new InputError({
      code: 'missing_shard',
      file: path,
      message: `${lacking} not there. Download the rest.`,
    });
  }

  const read = async (each: string): Promise<InputFile> => ({
    ...(await environment.read(pathIn(path, each))),
    name: each,
  });
  const inner = paths[0]!.slice(0, -baseName(paths[0]!).length);
  const beside = paths[0]!.endsWith('.arrow')
    ? [STATE_FILE, 'dataset_info.json'].map((file) => inner + file)
    : [];
  const parts = await Promise.all(paths.map(read));
  const saved = await Promise.all(beside.filter((file) => environment.exists(pathIn(path, file))).map(read));
  const classNames = classNamesOf(featuresOf(card, config));
  const choice = config && config.config_name !== 'default' ? `${config.config_name}/${name}` : name;
  return {
    name: path,
    bytes: parts.length === 1 && !classNames ? parts[0]!.bytes : manifestOf(parts, classNames),
    folder: { name, choice, parts, classNames, card, config, saved, warnings: [] },
  };
}

async function statusOf(
  environment: Environment,
  folder: Folder,
  [path]: readonly string[],
): Promise<string | undefined> {
  if (path === undefined) return undefined;
  return labelStatus(await readTable(await environment.read(pathIn(folder.path, path)), { skipMedia: true }));
}

/** The split to test. Unless one was asked for, a test split with no labels gives way to the validation split. */
async function testedSplit(environment: Environment, folder: Folder): Promise<Split> {
  const split = chooseSplit(folder.splits, folder.path, folder.asked);
  const other = folder.asked === undefined ? standIn(folder.splits, split) : undefined;
  if (!other) return split;
  const status = await statusOf(environment, folder, split.paths);
  if (
    status === 'shown' ||
    status === undefined ||
    (await statusOf(environment, folder, other.paths)) !== 'shown'
  )
    return split;
  const message = `${quote(split.name)} is a hidden test split, with no labels, so ${quote(other.name)} was read in its place.`;
  folder.warnings.push({ code: 'hidden_test_split', message });
  return other;
}

/**
 * Opens a file, or a folder as the split to test and its training split. `readSplit` gives the rows of either.
 *
 * @example
 * const { source, train } = await openDataset(environment, 'data/mmlu', { split: 'validation' });
 */
export async function openDataset(
  environment: Environment,
  path: string,
  { split, noTrain }: DatasetOptions = {},
): Promise<Dataset> {
  if (!environment.isFolder(path)) {
    const source = await environment.read(path);
    if (split === undefined) return { source, train: [] };
    const message = `${optionName('split')} picks a split of a folder, and this is a file.`;
    throw new InputError({ code: 'bad_flag', file: source.name, message, option: 'split' });
  }
  const folder = await surveyFolder(environment, path.replace(/(?<=.)[\\/]+$/, ''), split);
  const tested = await testedSplit(environment, folder);
  const source = await readFiles(environment, folder, tested);
  const { warnings } = source.folder!;
  warnings.push(...folder.warnings);

  const training = noTrain ? [] : trainingSplits(folder.splits, tested);
  if (training.length < 2)
    return { source, train: await Promise.all(training.map((each) => readFiles(environment, folder, each))) };
  const message = `No training split was used, since there are several: ${listSome(training.map(({ name }) => quote(name)))}. Name the files to learn from with ${optionName('train')}.`;
  warnings.push({ code: 'ambiguous_training_split', message });
  return { source, train: [] };
}

/**
 * A file, or one split of a folder. `split` counts only for a folder.
 *
 * @example
 * const earlier = await openSplit(environment, 'data/v1', 'test');
 */
export async function openSplit(
  environment: Environment,
  path: string,
  split: string | undefined,
): Promise<SplitFile> {
  return (
    await openDataset(environment, path, {
      split: environment.isFolder(path) ? split : undefined,
      noTrain: true,
    })
  ).source;
}
