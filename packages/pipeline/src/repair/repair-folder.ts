import { versionHash } from '@floor/certify';
import { countOf, optionName, present, refuse, sha256, unlessRefused } from '@floor/core';
import type { InputFile } from '@floor/io';
import { loadBenchmark, type Loaded, type ReadingOptions } from '../certify/load-benchmark.js';
import { CARD_FILE } from '../dataset/card.js';
import { type Dataset, openDataset } from '../dataset/index.js';
import { layoutPathsOf } from '../dataset/write-split.js';
import { type Environment, pathIn } from '../environment.js';
import { hashesOfPassing, readOutput, unprotected } from '../output-folder.js';
import { type Earlier, PROGRESS_FILE, WORKSHEET_FILE } from './progress.js';
import { CHANGES_FILE, STEM } from './repaired-files.js';

const FORMATS = ['csv', 'tsv', 'json', 'jsonl', 'parquet', 'arrow', 'xlsx'];

interface Options extends ReadingOptions {
  out: string;
  force?: boolean | undefined;
  split?: string | undefined;
}

const layoutOf = ({ source, train }: Dataset): string[] =>
  [
    ...layoutPathsOf(source),
    ...train.flatMap(({ folder }) =>
      [...(folder?.parts ?? []), ...(folder?.saved ?? [])].map(({ name }) => name),
    ),
    ...(source.folder?.saved.length ? [] : [CARD_FILE]),
  ].map((name) => pathIn(STEM, name));

/** The version of the repaired rows that lie in the output folder, and their files. */
async function repairedIn(environment: Environment, options: Options, source: Loaded) {
  const { out, split } = options;
  const isThere = (name: string): boolean => environment.exists(pathIn(out, name));
  const formats = [source.table.format, ...FORMATS];
  const rows = [...(source.file.folder ? [STEM] : []), ...formats.map((format) => `${STEM}.${format}`)].find(
    isThere,
  );
  const labels = formats.map((format) => `${STEM}-labels.${format}`).find(isThere);
  if (rows === undefined) return undefined;
  return unlessRefused(async () => {
    const how = rows === STEM ? { split } : {};
    const dataset = await openDataset(unprotected(environment), pathIn(out, rows), how);
    const keys = labels === undefined ? undefined : await readOutput(environment, out, labels);
    const { benchmark } = await loadBenchmark(dataset.source, keys, options);
    const names = [rows === STEM ? layoutOf(dataset) : rows, labels ?? []].flat();
    return { version: versionHash(benchmark), names };
  });
}

async function recognise(environment: Environment, options: Options, source: Loaded, earlier?: Earlier) {
  if (!earlier) return {};
  const repaired = await repairedIn(environment, options, source);
  const rows = repaired?.version === earlier.version ? repaired.names : [];
  return hashesOfPassing(environment, options.out, {
    ...Object.fromEntries(rows.map((name) => [name, () => true])),
    [PROGRESS_FILE]: () => true,
    [WORKSHEET_FILE]: ({ bytes }) => sha256(bytes) === earlier.worksheet,
  });
}

function refuseLoss(file: string, message: string): never {
  refuse('edits_would_be_lost', message, { file, option: 'out' });
}

type Given = { dataset: Dataset; source: Loaded; earlier?: Earlier; applied?: InputFile };

/**
 * Refuses an output folder in which an edit or a file would be lost. It gives the last check, of the versions that
 * the new rows went through: the folder's own must be among them.
 */
export async function reserveRepair(
  environment: Environment,
  options: Options,
  { dataset, source, earlier, applied }: Given,
): Promise<(versions: readonly string[]) => void> {
  const { out, force } = options;
  const goOn = `Go on with ${optionName('apply')} and the same source, or give another ${optionName('out')}.`;
  const edits = countOf(earlier?.rounds.flat().length ?? 0, 'edit');
  const holdsEdits = `Its ${PROGRESS_FILE} holds ${edits}, which this run would lose. ${goOn}`;
  const worksheet = await readOutput(environment, out, WORKSHEET_FILE);
  const hash = worksheet && sha256(worksheet.bytes);
  const isApplied = applied !== undefined && sha256(applied.bytes) === hash;
  if (earlier && !force) {
    if (!applied && earlier.rounds.length > 0) refuseLoss(out, holdsEdits);
    if (worksheet && !isApplied && hash !== earlier.worksheet)
      refuseLoss(worksheet.name, `It has been edited, and this run would write over it. ${goOn}`);
  }

  const rows = dataset.source.folder ? layoutOf(dataset) : [`${STEM}.${source.table.format}`];
  const labels = source.labels && `${STEM}-labels.${source.labels.format}`;
  await environment.reserve?.({
    names: present([...rows, labels, applied && CHANGES_FILE, WORKSHEET_FILE, PROGRESS_FILE]),
    recognise: () => recognise(environment, options, source, earlier),
    carried: isApplied ? [WORKSHEET_FILE] : [],
    force,
  });
  // Without its progress, the repaired file is all that is left of any edits.
  const orphan = earlier ? undefined : await repairedIn(environment, options, source);
  return (versions) => {
    if (force) return;
    if (earlier?.rounds.length && !versions.includes(earlier.version)) refuseLoss(out, holdsEdits);
    if (!orphan || versions.includes(orphan.version)) return;
    const message = `It may hold edits that this run would lose. Put its ${PROGRESS_FILE} back, or give it as the source with another ${optionName('out')}.`;
    refuseLoss(pathIn(out, orphan.names[0]!), message);
  };
}
