import { optionName, quote } from '@floor/core';
import type { InputFile } from '@floor/io';
import { type Dataset, openDataset } from '../dataset/index.js';
import { openSplit } from '../dataset/open.js';
import type { DatasetOptions } from '../dataset/options.js';
import type { SplitFile } from '../dataset/split.js';
import { type Environment, pathIn, readAll, readGiven } from '../environment.js';

interface Given extends DatasetOptions {
  labelsFile?: string | undefined;
  train?: readonly string[] | undefined;
  protocol?: string | undefined;
}

interface Opened extends Dataset {
  labels: InputFile | undefined;
  /** Opens another file, or the same split of another folder. */
  openAlike(path: string | undefined): Promise<SplitFile> | undefined;
}

function whyNoTraining({ labelsFile, protocol = 'propensity' }: Given): string | undefined {
  if (labelsFile !== undefined) return `${optionName('labelsFile')} labels only the tested rows`;
  return protocol === 'propensity' ? undefined : `protocol ${protocol} takes none`;
}

/**
 * Reads a benchmark's file or folder, its labels, and what readers may learn from: a folder's own training split, and
 * then the files of `train`.
 */
export async function openBenchmark(environment: Environment, path: string, given: Given): Promise<Opened> {
  const { source, train: found } = await openDataset(environment, path, given);
  const cause = whyNoTraining(given);
  if (cause !== undefined && found[0]?.folder) {
    const message = `The training split ${quote(found[0].folder.name)} was not used, since ${cause}.`;
    source.folder?.warnings.push({ code: 'training_split_unused', message });
  }
  const own = cause === undefined ? found : [];
  const ownPaths = own.flatMap(
    ({ name, folder }) => folder?.parts.map((part) => pathIn(name, part.name)) ?? [],
  );
  const further = (await readAll(environment, given.train)).filter(
    ({ name }) => !ownPaths.some((each) => environment.isSameFile(each, name)),
  );
  const labels = await readGiven(environment, given.labelsFile);
  const openAlike = (other?: string) =>
    other === undefined ? undefined : openSplit(environment, other, source.folder?.choice);
  return { source, train: [...own, ...further], labels, openAlike };
}
