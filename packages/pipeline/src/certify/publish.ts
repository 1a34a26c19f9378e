import type { Certificate } from '@floor/certify';
import { InputError, optionName } from '@floor/core';
import { readText } from '@floor/io';
import { renderMarkdown } from '@floor/report';
import { cardReport } from '@floor/report/certify';
import { commandLine, spellAsFlag } from '../command-line.js';
import { CARD_FILE } from '../dataset/card.js';
import { rowPathsOf, type SplitFile } from '../dataset/index.js';
import { cardWith, hasSection, inheritedKeys, loadingKeys } from '../dataset/write-card.js';
import { type Environment, pathIn, readIfThere } from '../environment.js';
import type { Outcome, OutputFile } from '../outcome.js';
import { spelledReport } from '../spelling.js';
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

function sectionOf(outcome: Certified): string {
  const { inputs, options } = outcome.result;
  const source = inputs.find(({ role }) => role === 'source')!;
  const further = inputs.filter(
    ({ name, role }) =>
      role !== 'source' && (options.split === undefined || role === 'subset' || name !== source.name),
  );
  const verify = commandLine(['verify', '.'], { source: source.name, with: further.map(({ name }) => name) });
  const report = cardReport(
    outcome.result,
    outcome.kept.benchmark.described.filter(([role]) => role !== 'split'),
    verify,
  );
  return renderMarkdown(spelledReport(report, spellAsFlag));
}

/** A card that was asked for, and a folder's own, which tells `load_dataset` where its rows are. */
async function cardsOf(
  environment: Environment,
  outcome: Certified,
  { out, card }: Places,
): Promise<OutputFile[]> {
  const { file, table } = outcome.kept;
  const own = pathIn(out, CARD_FILE);
  const isAskedFor = card !== undefined && environment.isSameFile(card, own);
  const textAt = async (path: string): Promise<string> => {
    const existing = await readIfThere(environment, path, { replaceable: true });
    return existing ? readText(existing) : '';
  };
  const cards =
    card === undefined || isAskedFor
      ? []
      : [{ name: card, content: cardWith(card, await textAt(card), sectionOf(outcome)) }];
  const existing = await textAt(own);
  const isForTheHub = file.folder !== undefined || ['parquet', 'arrow'].includes(table.format);
  // An earlier run's card must not go on speaking for these rows.
  if (!isForTheHub && !isAskedFor && !hasSection(existing)) return cards;
  if (existing !== '' && !hasSection(existing) && !isAskedFor) {
    const message = `${own} is not Floor's, and was left as it is. To list the kept rows in it, give ${optionName('card', own)}.`;
    outcome.report = {
      ...outcome.report,
      warnings: [...outcome.report.warnings, { code: 'card_kept', message }],
    };
    return cards;
  }
  const candidates = file.folder
    ? rowPathsOf(file)
    : [`certified.${table.format.replace('xlsx', 'jsonl')}`, 'certified.jsonl'];
  const paths = candidates
    .filter((path) => outcome.files.some(({ name }) => name === path))
    .slice(0, file.folder ? Infinity : 1);
  const keys = {
    ...(existing === '' && inheritedKeys(file.folder)),
    ...(paths.length > 0 &&
      !file.folder?.saved.length &&
      loadingKeys(paths, file.folder, table.parts[0]!.names)),
  };
  return [...cards, { name: own, content: cardWith(own, existing, sectionOf(outcome), keys) }];
}

/** A certification with its files placed in a folder, its cards beside them, and what an earlier run left named. */
export async function published(
  environment: Environment,
  certified: Certified,
  places: Places,
): Promise<Outcome<Certificate>> {
  const outcome = { ...certified };
  const cards = await cardsOf(environment, outcome, places);
  const { result, good, report, files, kept } = outcome;
  const placed = files
    .map((file) => ({ ...file, name: pathIn(places.out, file.name) }))
    .filter(
      ({ name }, at) =>
        !(files[at]!.name === VECTORS_FILE && places.vectors && environment.isSameFile(name, places.vectors)),
    );
  return {
    result,
    good,
    report,
    files: [...placed, ...cards],
    obsolete: [...SPLIT_FILE_NAMES, ...rowPathsOf(kept.file)].map((name) => pathIn(places.out, name)),
  };
}
