import type { Certificate } from '@floor/certify';
import { listSome, optionName, quote, refuse } from '@floor/core';
import { CARD_FILE } from '../dataset/card.js';
import { CERTIFICATE_FILE, splitFilesIn } from '../dataset/folder.js';
import type { SplitFile } from '../dataset/index.js';
import { layoutPathsOf } from '../dataset/write-split.js';
import { type Environment, pathIn } from '../environment.js';
import type { Outcome } from '../outcome.js';
import { inFolder } from '../output-folder.js';
import { VECTORS_FILE } from '../vectors/vectors.js';
import { recogniseCertified } from './recognise.js';
import { BADGE_FILE, type Certified } from './run-certify.js';
import { SPLIT_FILE_NAMES } from './split-files.js';
import { WEIGHTS_FILE } from './weights-file.js';

/** Where a certification's files go. */
interface Places {
  out: string;
  card?: string | undefined;
  force?: boolean | undefined;
  /** Where the vectors come from. */
  embeddings?: string | undefined;
}

/** Refuses, before the work, to write a folder's kept rows over the folder itself. */
export function checkOut(environment: Environment, { name, folder }: SplitFile, out: string): void {
  if (!folder || !environment.isSameFile(name, out)) return;
  const message = `The kept rows would replace the data set's own files. Give ${optionName('out')} another folder.`;
  refuse('output_is_input', message, { file: out, option: 'out' });
}

/** Refuses an output folder in which something would be lost, and gives the files there that are Floor's. */
export async function reserveOut(
  environment: Environment,
  splits: readonly SplitFile[],
  { out, force, embeddings }: Places,
): Promise<string[]> {
  for (const split of splits) checkOut(environment, split, out);
  if (!environment.reserve) return [];
  const names = [CERTIFICATE_FILE, ...SPLIT_FILE_NAMES, BADGE_FILE, WEIGHTS_FILE];
  names.push(...splits.flatMap(layoutPathsOf));
  const hasVectors =
    embeddings !== undefined && environment.isSameFile(pathIn(out, VECTORS_FILE), embeddings);
  const own = await environment.reserve({
    names: embeddings === undefined ? names : [...names, VECTORS_FILE],
    recognise: () => recogniseCertified(environment, out),
    carried: hasVectors ? [VECTORS_FILE] : [],
    kept: [CARD_FILE],
    force,
  });
  // The folder is about to become a data set, whose card would disown another's files.
  const others =
    splits.some(({ folder }) => folder) && !force
      ? splitFilesIn(environment, out).filter((name) => !own.includes(name))
      : [];
  if (others.length === 0) return own;
  const message = `It holds another data set: ${listSome(others.map(quote))}. Choose another ${optionName('out')}, or give ${optionName('force')}.`;
  refuse('files_in_the_way', message, { file: out, option: 'out' });
}

/** A certification with its files placed in a folder, and its cards. `own` is what `reserveOut` gave. */
export async function published(
  environment: Environment,
  certified: Certified,
  { out, card }: Places,
  own: readonly string[],
): Promise<Outcome<Certificate>> {
  const { result, good, report, files, kept } = certified;
  const needsOwn = kept.file.folder !== undefined || ['parquet', 'arrow'].includes(kept.table.format);
  const isEdited = !own.includes(CARD_FILE) && environment.exists(pathIn(out, CARD_FILE));
  // The YAML parser is large, so it loads only for a card.
  const { cards, warnings } =
    needsOwn || card !== undefined || isEdited
      ? await (await import('./cards.js')).cardsOf(environment, certified, { out, card, needsOwn, isEdited })
      : { cards: [], warnings: [] };
  const noted = { ...report, warnings: [...report.warnings, ...warnings] };
  return { result, good, report: noted, files: [...inFolder(out, files), ...cards] };
}
