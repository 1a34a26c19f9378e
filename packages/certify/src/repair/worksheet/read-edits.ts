import {
  FaultList,
  findColumn,
  groupBy,
  isBlank,
  quote,
  refuse,
  requireColumn,
  type Row,
  type Table,
  toBoolean,
  toText,
} from '@floor/core';
import type { Benchmark, BenchmarkRow } from '../../benchmark/benchmark.js';
import { canonicalLabel } from '../../benchmark/classes.js';
import { placeName } from '../../benchmark/own-letters.js';
import { reworded, type Version, without, wordingOf } from '../version.js';
import type { Wording } from '../write-back/texts.js';
import { decide, hasDecisions } from './decisions.js';
import { type Check, keysOf, layoutOf, parseCheck, sheetIds, wordingHash } from './sheet.js';

/** Excel cuts a cell at this many characters. */
const LONGEST_CELL = 32_767;
/** An id that a spreadsheet may save as a date or another number, such as "7-12", "007" or a long run of digits. */
const FRAGILE_ID = /^(?![1-9]\d{0,10}$|0$)[\d\s.,/:+eE-]+$/;

const BEYOND_WINDOWS_1252 = /[^\0-\xFF€‚ƒ„…†‡ˆ‰Š‹ŒŽ‘’“”•–—˜™š›œžŸ]/gu;

type Refusal = [code: string, message: string];

/** The same for texts that differ only in what saving a sheet may change. */
const tidy = (text: string): string =>
  text.normalize('NFC').replace(/\r\n?/g, '\n').replaceAll('\u00A0', ' ').trim();

/** A cell's text, or the old text where saving the sheet, and no editor, made the difference. */
function textOr(cell: unknown, old: string): string {
  const text = toText(cell) ?? '';
  const isCut = text.length >= LONGEST_CELL - 1 && old.startsWith(text);
  const isSameSwitch = typeof cell === 'boolean' && toBoolean(old) === cell;
  if (isCut || isSameSwitch || tidy(text) === tidy(old)) return old;
  return (old === old.trim() ? text.trim() : text).replace(/\r\n/g, '\n');
}

/** Whether a text was saved in a code page, which puts "?" for each character that it lacks. */
function hasLostCharacters(old: string, fresh: string): boolean {
  const marks = (text: string): number => text.split(/[?\uFFFD]/).length;
  const rare = old.match(BEYOND_WINDOWS_1252) ?? [];
  return rare.length > 0 && marks(fresh) > marks(old) && !rare.some((character) => fresh.includes(character));
}

/** The `check` cell of each of a worksheet's rows, where it is still there. */
export function checksOf(sheet: Table): (Check | undefined)[] {
  const column = findColumn(sheet, 'check');
  return sheet.rows.map((row) => parseCheck(row[column ?? '']));
}

function refusalOf(before: Wording, after: Wording, hasOptions: boolean): Refusal | undefined {
  const [olds, news] = [before.texts.map(tidy), after.texts.map(tidy)];
  const name = (place: number): string => (olds.length > 2 ? `option ${placeName(place)}` : 'option');
  const isEmptied = news.some((text, place) => text === '' && olds[place] !== '');
  if (isEmptied || (after.question === '' && before.question !== ''))
    return ['empty_text', 'The edit leaves a text empty. To take a row out, remove it from the benchmark.'];
  const textsOf = ({ passage, question, texts }: Wording): string => [passage, question, ...texts].join('\n');
  const lost = 'Some of its characters have turned into "?". Save the worksheet as "CSV UTF-8" or xlsx.';
  if (hasLostCharacters(textsOf(before), textsOf(after))) return ['lost_characters', lost];
  if (!hasOptions) return undefined;
  const isNew = (place: number): boolean => news[place] !== olds[place];
  for (const [place, text] of news.entries()) {
    const isTwin = (other: string, at: number): boolean =>
      at > place && other === text && (isNew(place) || isNew(at));
    if (text !== '' && news.some(isTwin))
      return ['equal_options', `The edit makes two options equal: ${quote(text)}.`];
  }
  const { answer } = before;
  const moved = news.findIndex((text, place) => place !== answer && isNew(place) && text === olds[answer]);
  if (moved >= 0)
    return ['key_changed', `The edit changes the key: the right text is now a wrong ${name(moved)}.`];
  return isNew(answer) && olds.includes(news[answer]!)
    ? ['key_changed', 'The edit changes the key: a wrong text now stands in the right one’s place.']
    : undefined;
}

/** Finds the row that a line of the worksheet is about: by its id, or by its check where the id cannot tell. */
function rowFinder(benchmark: Benchmark): (id: string, check?: Check) => BenchmarkRow | undefined {
  const idAt = sheetIds(benchmark);
  const byId = groupBy(benchmark.rows, ({ position }) => tidy(idAt(position)));
  const byPosition = new Map(benchmark.rows.map((row) => [row.position, row]));
  return (id, check) => {
    const checked = check && byPosition.get(check.position);
    const isMangled = /\d/.test(id) && !/^\p{L}{4}/u.test(id) && !byId.has(id);
    if (checked && isMangled && FRAGILE_ID.test(idAt(checked.position))) return checked;
    const rows = byId.get(id) ?? [];
    return rows.length > 1 ? rows.find((row) => row === checked) : rows[0];
  };
}

/** What a worksheet changed, by the rows' positions in the source, and its lines that did so. */
export interface Applied {
  version: Version;
  edited: number[];
  rekeyed: { origin: number; from: string; to: string }[];
  dropped: number[];
  lines: Row[];
}

/**
 * Folds an edited worksheet into a benchmark. Its rows may come in any order, and rows or columns may be left out.
 *
 * @throws InputError with a fault for each row that is refused. Then no edit is made.
 * @internal
 */
export function applyWorksheet(version: Version, sheet: Table): Applied {
  const { benchmark } = version;
  if (sheet.rows.length === 0) return { version, edited: [], rekeyed: [], dropped: [], lines: [] };
  const layout = layoutOf(benchmark);
  const idColumn = requireColumn(sheet, 'id', 'apply');
  const names = [...layout.context, ...layout.texts];
  if (!hasDecisions(sheet) && findColumn(sheet, ...names) === undefined) {
    const message = `It has none of this benchmark's text columns (${names.join(', ')}).`;
    refuse('not_a_worksheet', message, { file: sheet.file, option: 'apply' });
  }
  const cellOr = (line: Row, name: string, old: string): string => {
    const column = findColumn(sheet, name);
    return column === undefined ? old : textOr(line[column], old);
  };
  const [findRow, checks] = [rowFinder(benchmark), checksOf(sheet)];
  const changes = new Map<number, Wording>();
  const lineOf = new Map<number, number>();
  const [edited, dropped] = [new Set<number>(), new Set<number>()];
  const rekeyed = new Map<number, Applied['rekeyed'][number]>();

  function read(line: Row, index: number): Refusal | undefined {
    const id = tidy(toText(line[idColumn]) ?? '');
    const row = findRow(id, checks[index]);
    if (!row) return ['unknown_id', `${quote(id)} names no row of ${benchmark.file}.`];
    const before = wordingOf(version, row);
    const cells = layout.texts.map((name, place) => cellOr(line, name, before.texts[place] ?? ''));
    const after = { ...before, texts: cells.slice(0, before.texts.length) };
    for (const part of layout.context) after[part] = cellOr(line, part, before[part]);

    const isAsWritten = wordingHash(after) === checks[index]?.wording;
    const isUnchanged = isAsWritten || wordingHash(after) === wordingHash(before);
    const decided = decide(benchmark, row, isUnchanged ? before : after, sheet, line);
    if (decided !== 'drop' && 'refused' in decided)
      return ['bad_decision', `Id ${quote(id)}: ${decided.refused}`];
    const isKept = decided !== 'drop' && isUnchanged && wordingHash(decided) === wordingHash(before);
    const stale = `${quote(id)} is not the row that this line was written for: it has changed since, or the id has.`;
    if (!isKept && checks[index] && checks[index].wording !== wordingHash(before))
      return ['stale_row', stale];
    const key = keysOf(benchmark, row)[row.answer]!;
    const instead = hasDecisions(sheet)
      ? 'Leave that cell, and write the new one under new_key'
      : 'Mend a wrong key in the benchmark itself';
    if (layout.key && canonicalLabel(cellOr(line, layout.key, key)) !== canonicalLabel(key))
      return ['key_changed', `The edit changes the key of ${quote(id)}, which is ${quote(key)}. ${instead}.`];
    if (cells.slice(before.texts.length).some((text) => text !== ''))
      return ['added_option', `${quote(id)} has ${before.texts.length} options, and the edit adds one.`];
    if (isKept) return undefined;

    const { position } = row;
    const earlier = dropped.has(position) ? 'drop' : changes.get(position);
    if (earlier && JSON.stringify(earlier) !== JSON.stringify(decided))
      return ['repeated_id', `Row ${lineOf.get(row.position)!} edits ${quote(id)} in another way.`];
    lineOf.set(position, index + 1);
    if (decided === 'drop') return void dropped.add(position);
    const refusal = isUnchanged ? undefined : refusalOf(before, after, benchmark.shape !== 'labelled');
    if (refusal) return [refusal[0], `Id ${quote(id)}: ${refusal[1]}`];
    changes.set(position, decided);
    if (!isUnchanged) edited.add(position);
    const keyIn = ({ texts, answer }: Wording): string => benchmark.classes[answer] ?? texts[answer]!;
    const [from, to] = [keyIn(isUnchanged ? before : after), keyIn(decided)];
    if (from !== to) rekeyed.set(position, { origin: version.origins[position]!, from, to });
    return undefined;
  }

  const faults = new FaultList();
  sheet.rows.forEach((line, index) => {
    const refusal = Object.values(line).every(isBlank) ? undefined : read(line, index);
    if (refusal) faults.add({ code: refusal[0], file: sheet.file, row: index + 1, message: refusal[1] });
  });
  const applied = reworded(version, changes);
  for (const position of applied.unwritable) {
    const message = `Written into ${benchmark.file}, the edit would be read as something else. It may hold an option's marker or separator, or change a part that the row has twice.`;
    faults.add({ code: 'unwritable_edit', file: sheet.file, row: lineOf.get(position), message });
  }
  faults.throwIfAny();
  return {
    version: without(applied.version, [...dropped]),
    edited: [...edited].map((position) => version.origins[position]!),
    rekeyed: [...rekeyed.values()],
    dropped: [...dropped].map((position) => version.origins[position]!),
    lines: [...lineOf.values()].map((line) => sheet.rows[line - 1]!),
  };
}

/**
 * The version of a benchmark that a worksheet was written for, as `Repair.version` has it, if its checks are still there.
 * @internal
 */
export const worksheetVersion = (sheet: Table): string | undefined => checksOf(sheet).find(Boolean)?.version;
