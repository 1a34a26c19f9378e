import { labelStatus } from '@floor/certify';
import { baseName, groupBy, listSome, optionName, quote, refuse, sha256 } from '@floor/core';
import type { InputFile } from '@floor/io';
import { type Environment, pathIn } from '../environment.js';
import { jsonLines } from '../json-text.js';
import { classNamesOf, featuresOf } from './card.js';
import { chooseSplit, standIn, trainingSplits } from './choose-split.js';
import { type Folder, STATE_FILE, surveyFolder } from './folder.js';
import type { DatasetOptions } from './options.js';
import { readSplit } from './read-split.js';
import { selectingSettings } from './settings.js';
import { isDataFile, isReadable, missingShard, unpackedPath } from './split-names.js';
import type { Split, SplitFile } from './split.js';

/** The rows to test, and those to learn from. */
export interface Dataset {
  source: SplitFile;
  /** A folder's own training split, if it has one that is to be used. */
  train: SplitFile[];
}

/** One line for each file, as `sha256sum` prints them, and then what the card says of classes and of rows. */
function manifestOf(parts: readonly InputFile[], fromCard: readonly object[]): Uint8Array {
  const lines = parts.map(({ name, bytes }) => `${sha256(bytes)}  ${name}\n`);
  return new TextEncoder().encode(lines.join('') + jsonLines(fromCard));
}

/** Refuses a split that lacks a file, or has one twice. */
function checkWhole({ path, isCertified }: Folder, { name, paths }: Split): void {
  const shard = isCertified ? undefined : missingShard(paths);
  if (paths.length === 0 || shard !== undefined) {
    const lacking =
      shard === undefined ? `The files of its split ${quote(name)} are` : `The shard ${shard} is`;
    refuse('missing_shard', `${lacking} not there. Download the rest.`, { file: path });
  }
  const byStem = groupBy(paths, (each) => unpackedPath(each).replace(/\.\w+$/, ''));
  const copies = [...byStem.values()].find((files) => files.length > 1);
  if (!copies) return;
  const message = `Its split ${quote(name)} has ${copies.map(quote).join(' and ')}, which may be the same rows twice. Move one, or name the file to read.`;
  refuse('mixed_parts', message, { file: path });
}

async function readFiles(
  environment: Environment,
  folder: Folder,
  { name, paths }: Split,
): Promise<SplitFile> {
  const { path, card, config } = folder;
  for (const file of paths.map((each) => pathIn(path, each))) {
    if (!environment.exists(file))
      refuse('missing_shard', 'The card lists it, and it is not there. Download the rest.', { file });
    if (isDataFile(file) && !isReadable(file)) {
      const message = `It is part of the split ${quote(name)}, and Floor does not read this kind of file. Unpack it, or save the split as Parquet.`;
      refuse('unsupported_format', message, { file });
    }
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
  const fromCard = [classNames ?? {}, selectingSettings(config)].filter(
    (each) => Object.keys(each).length > 0,
  );
  const choice = config && config.config_name !== 'default' ? `${config.config_name}/${name}` : name;
  return {
    name: path,
    bytes: parts.length === 1 && fromCard.length === 0 ? parts[0]!.bytes : manifestOf(parts, fromCard),
    folder: { name, choice, parts, classNames, card, config, saved, warnings: [] },
  };
}

async function statusOf(environment: Environment, folder: Folder, { name, paths: [first] }: Split) {
  return (
    first && labelStatus(await readSplit(await readFiles(environment, folder, { name, paths: [first] })))
  );
}

/** The split to test. Unless one was asked for, a test split with no labels gives way to the validation split. */
async function testedSplit(environment: Environment, folder: Folder): Promise<Split> {
  const split = chooseSplit(folder.splits, folder.path, folder.asked);
  const other = folder.asked === undefined ? standIn(folder.splits, split) : undefined;
  if (!other) return split;
  const status = await statusOf(environment, folder, split);
  if (status === 'shown' || status === undefined || (await statusOf(environment, folder, other)) !== 'shown')
    return split;
  const message = `${quote(split.name)} is a hidden test split, with no labels, so ${quote(other.name)} was read in its place.`;
  folder.warnings.push({ code: 'hidden_test_split', message });
  return other;
}

/** Opens a file, or a folder as the split to test and its training split. `readSplit` gives the rows of either. */
export async function openDataset(
  environment: Environment,
  path: string,
  { split, noTrain }: DatasetOptions = {},
): Promise<Dataset> {
  if (!environment.isFolder(path)) {
    const source = await environment.read(path);
    if (split === undefined) return { source, train: [] };
    const message = `${optionName('split')} picks a split of a folder, and this is a file.`;
    refuse('bad_flag', message, { file: source.name, option: 'split' });
  }
  const folder = await surveyFolder(environment, path.replace(/(?<=.)[\\/]+$/, ''), split);
  const tested = await testedSplit(environment, folder);
  const readWhole = (split: Split): Promise<SplitFile> => {
    checkWhole(folder, split);
    return readFiles(environment, folder, split);
  };
  const source = await readWhole(tested);
  const { warnings } = source.folder!;
  warnings.push(...folder.warnings);

  const training = noTrain ? [] : trainingSplits(folder.splits, tested);
  if (training.length < 2) return { source, train: await Promise.all(training.map(readWhole)) };
  const message = `No training split was used, since there are several: ${listSome(training.map(({ name }) => quote(name)))}. Name the files to learn from with ${optionName('train')}.`;
  warnings.push({ code: 'ambiguous_training_split', message });
  return { source, train: [] };
}

/** A file, or one split of a folder. `split` counts only for a folder. */
export async function openSplit(environment: Environment, path: string, split?: string): Promise<SplitFile> {
  const options = { split: environment.isFolder(path) ? split : undefined, noTrain: true };
  return (await openDataset(environment, path, options)).source;
}
