import type { Certificate } from '@floor/certify';
import { InputError, optionName } from '@floor/core';
import { CARD_FILE } from '../dataset/card.js';
import { rowPathsOf, type SplitFile } from '../dataset/index.js';
import { type Environment, pathIn } from '../environment.js';
import type { Outcome } from '../outcome.js';
import { VECTORS_FILE } from '../vectors/vectors.js';
import type { Certified } from './run-certify.js';
import { SPLIT_FILE_NAMES } from './split-files.js';

/** Where a certification's files go. */
interface Places {
  out: string;
  card?: string | undefined;
  /** Where the vectors came from. A file that already lies in `out` is left as it is. */
  vectors?: string | undefined;
}

/** Refuses, before the work, to write a folder's kept rows over the folder itself. */
export function checkOut(environment: Environment, { name, folder }: SplitFile, out: string): void {
  if (!folder || !environment.isSameFile(name, out)) return;
  const message = `The kept rows would replace the data set's own files. Give ${optionName('out')} another folder.`;
  throw new InputError({ code: 'output_is_input', file: out, message, option: 'out' });
}

/** A certification with its files placed in a folder, its cards beside them, and what an earlier run left named. */
export async function published(
  environment: Environment,
  certified: Certified,
  { out, card, vectors }: Places,
): Promise<Outcome<Certificate>> {
  const { result, good, report, files, kept } = certified;
  const needsOwn = kept.file.folder !== undefined || ['parquet', 'arrow'].includes(kept.table.format);
  // The YAML parser is large, so it loads only for a card.
  const { cards, warnings } =
    needsOwn || card !== undefined || environment.exists(pathIn(out, CARD_FILE))
      ? await (await import('./cards.js')).cardsOf(environment, certified, { out, card, needsOwn })
      : { cards: [], warnings: [] };
  const hasVectors = vectors !== undefined && environment.isSameFile(pathIn(out, VECTORS_FILE), vectors);
  const placed = files
    .filter(({ name }) => !(hasVectors && name === VECTORS_FILE))
    .map((file) => ({ ...file, name: pathIn(out, file.name) }));
  return {
    result,
    good,
    report: { ...report, warnings: [...report.warnings, ...warnings] },
    files: [...placed, ...cards],
    obsolete: [...SPLIT_FILE_NAMES, ...rowPathsOf(kept.file)].map((name) => pathIn(out, name)),
  };
}
