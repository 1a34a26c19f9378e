import { optionName, type Warning } from '@floor/core';
import { readText } from '@floor/io';
import { renderMarkdown } from '@floor/report';
import { cardReport } from '@floor/report/certify';
import { commandLine, spellAsFlag } from '../command-line.js';
import { CARD_FILE } from '../dataset/card.js';
import { rowPathsOf } from '../dataset/index.js';
import { cardWith, hasSection, inheritedKeys, loadingKeys } from '../dataset/write-card.js';
import { type Environment, pathIn, readIfThere } from '../environment.js';
import type { OutputFile } from '../outcome.js';
import { spelledReport } from '../spelling.js';
import type { Certified } from './run-certify.js';

function sectionOf(outcome: Certified): string {
  const { inputs, options } = outcome.result;
  const source = inputs.find(({ role }) => role === 'source')!;
  const further = inputs.filter(
    ({ name, role }) =>
      role !== 'source' && (options.split === undefined || role === 'subset' || name !== source.name),
  );
  const verify = commandLine(['verify', '.'], { source: source.name, with: further.map(({ name }) => name) });
  const columns = outcome.kept.benchmark.described.filter(([role]) => role !== 'split');
  return renderMarkdown(spelledReport(cardReport(outcome.result, columns, verify), spellAsFlag));
}

/** The files of kept rows that `load_dataset` is to read. It reads no xlsx. */
function rowFilesOf({ kept: { file, table }, files }: Certified): string[] {
  const isWritten = (path: string): boolean => files.some(({ name }) => name === path);
  if (file.folder) return rowPathsOf(file).filter(isWritten);
  return [`certified.${table.format.replace('xlsx', 'jsonl')}`, 'certified.jsonl']
    .filter(isWritten)
    .slice(0, 1);
}

/** The card at `card`, if one was asked for, and the output folder's own, which tells `load_dataset` where its rows are. */
export async function cardsOf(
  environment: Environment,
  certified: Certified,
  { out, card, needsOwn, isEdited }: { out: string; card?: string; needsOwn: boolean; isEdited: boolean },
): Promise<{ cards: OutputFile[]; warnings: Warning[] }> {
  const textAt = async (path: string): Promise<string> => {
    const existing = await readIfThere(environment, path, { replaceable: true });
    return existing ? readText(existing) : '';
  };
  const section = sectionOf(certified);
  const own = pathIn(out, CARD_FILE);
  const isOwnAskedFor = card !== undefined && environment.isSameFile(card, own);
  const cards: OutputFile[] =
    card === undefined || isOwnAskedFor
      ? []
      : [{ name: card, content: cardWith(card, await textAt(card), section) }];

  // A card with a user's words in it keeps them, and is no longer Floor's to remove.
  const existing = isEdited ? await textAt(own) : '';
  // An earlier run's card is always written again, so that it does not go on speaking for these rows.
  if (!isOwnAskedFor && !hasSection(existing)) {
    if (!needsOwn) return { cards, warnings: [] };
    const message = `${own} is not Floor's, and was left as it is. To list the kept rows in it, give ${optionName('card', own)}.`;
    if (existing !== '') return { cards, warnings: [{ code: 'card_kept', message }] };
  }
  const [{ folder }, { table }] = [certified.kept.file, certified.kept];
  const paths = rowFilesOf(certified);
  const split = { name: folder?.name ?? 'test', paths };
  const keys = {
    ...(existing === '' && inheritedKeys(folder)),
    ...(paths.length > 0 && !folder?.saved.length && loadingKeys([split], folder, table.parts[0]!.names)),
  };
  cards.push({ name: own, content: cardWith(own, existing, section, keys), ofResult: !isEdited });
  return { cards, warnings: [] };
}
