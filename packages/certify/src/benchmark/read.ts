import {
  checkOptions,
  countOf,
  distinct,
  type Fault,
  InputError,
  isBlank,
  listSome,
  optionName,
  quote,
  type Records,
  refuse,
  type Table,
  tablesOf,
  type Warning,
  warningsFrom,
  withThousands,
} from '@floor/core';
import type { Benchmark, BenchmarkRow } from './benchmark.js';
import { cellAt, type Column, columnOf, textOf } from './cells.js';
import { settleClasses } from './class-counts.js';
import { refuseHiddenSplit } from './class-names.js';
import { refuseFreeForm } from './free-form.js';
import { findOwnIds } from './ids.js';
import { labelsColumn } from './labels-file.js';
import { type Mapping, readingOptions } from './mapping.js';
import { hasRightColumn } from './options.js';
import { otherColumnsOf, unreadWarnings } from './other-columns.js';
import { recognise } from './recognise.js';
import { readChoice, type ShapedTable, readLabelled, readPaired } from './shapes.js';

const NO_STRATUM = '(blank)';

function readShape(table: Table, mapping: Mapping, labels?: Column): ShapedTable {
  if (mapping.rightKey !== undefined) return readPaired(table, mapping);
  const column = labels ?? columnOf(table, (mapping.labelKey ?? mapping.answerKey)!);
  refuseHiddenSplit(column, mapping.choicesKey !== undefined);
  if (mapping.choicesKey) return readChoice(table, mapping, column);
  try {
    return readLabelled(table, mapping, column);
  } catch (error) {
    if (error instanceof InputError && error.code === 'not_classes' && !labels)
      refuseFreeForm(table, error.code, mapping);
    throw error;
  }
}

/** Tables given together are the parts of one. */
export function oneTable(records: Records): Table {
  const parts = tablesOf(records);
  if (parts.length === 1) return parts[0]!;
  const columns = [...new Set(parts.flatMap((part) => part.columns))];
  return { ...parts[0]!, columns, rows: parts.flatMap(({ rows }) => rows) };
}

/** Gives each valid row its id, stratum and group, and each invalid one its place. */
function collectRows(
  table: Table,
  { contents, mapping }: ShapedTable,
  ownIds: readonly string[] = [],
): { rows: BenchmarkRow[]; faults: Fault[] } {
  const { idKey, stratumKey, groupKey } = mapping;
  const rows: BenchmarkRow[] = [];
  const faults: Fault[] = [];
  contents.forEach((content, position) => {
    const textAt = (key: string): string | undefined => {
      const cell = cellAt(table.rows[position]!, key);
      return isBlank(cell) ? undefined : textOf(cell);
    };
    const id = idKey === undefined ? (ownIds[position] ?? String(position)) : textAt(idKey);
    const place = { file: table.file, row: position + 1 };
    if ('code' in content) return faults.push({ ...place, ...content });
    if (id === undefined)
      return faults.push({ ...place, code: 'missing_id', column: idKey, message: 'The id is blank.' });
    const row: BenchmarkRow = { position, id, texts: content.texts, answer: content.answer };
    if (content.question !== undefined) row.question = content.question;
    if (content.asChoice) row.asChoice = content.asChoice;
    if (stratumKey !== undefined) row.stratum = textAt(stratumKey) ?? NO_STRATUM;
    const group = groupKey === undefined ? undefined : textAt(groupKey);
    if (group !== undefined) row.group = group;
    return rows.push(row);
  });
  return { rows, faults };
}

/** Refuses invalid rows, unless the user has asked to go on without them and some are left. */
function invalidRowWarnings(table: Table, faults: readonly Fault[], dropInvalid = false): Warning[] {
  const first = faults[0];
  if (!first) return [];
  const share = `${withThousands(faults.length)} of ${countOf(table.rows.length, 'row')}`;
  const someLeft = faults.length < table.rows.length;
  if (dropInvalid && someLeft) {
    const rows = listSome(faults.map(({ row }) => row!));
    const message = `Left out ${share} as invalid (row ${rows}). The first: ${first.message}`;
    return [{ code: 'dropped_rows', message }];
  }
  const summary: Fault = {
    code: first.code,
    file: table.file,
    message: `${share} cannot be used.${someLeft ? ` Mend them, or go on without them with ${optionName('dropInvalid')}.` : ''}`,
    option: someLeft ? 'dropInvalid' : undefined,
  };
  throw new InputError([summary, ...faults]);
}

function keyWarnings(rows: readonly BenchmarkRow[], { idKey, stratumKey, groupKey }: Mapping): Warning[] {
  const have = (some: readonly BenchmarkRow[], what: string): string | false =>
    some.length > 0 && `${countOf(some.length, 'row has', 'rows have')} ${what}`;
  const seen = new Set<string>();
  const repeats = idKey === undefined ? [] : rows.filter(({ id }) => seen.size === seen.add(id).size);
  const examples = listSome(distinct(repeats, 'id').map(quote), 3);
  const unsorted = rows.filter(({ stratum }) => stratum === NO_STRATUM);
  const alone = groupKey === undefined ? [] : rows.filter(({ group }) => group === undefined);
  return warningsFrom({
    repeated_ids: have(
      repeats,
      `the id of an earlier row (${examples}), so logs cannot be joined by ${quote(idKey)}.`,
    ),
    blank_stratum: have(unsorted, `no ${quote(stratumKey)}. Such rows share the stratum ${NO_STRATUM}.`),
    blank_group: have(alone, `no ${quote(groupKey)}. Each such row stands alone.`),
  });
}

/**
 * Reads a table as labelled texts, right/wrong pairs or multiple choice. What the mapping leaves out is
 * recognised from the column names; where that allows two readings, the error names the options that decide.
 *
 * @param labels A second file, read with no header, that holds one label or answer for each row.
 * @throws InputError for columns that cannot be told apart, and for invalid rows unless `dropInvalid` is set.
 * @example readBenchmark([{ text: 'Good', label: 1 }, { text: 'Bad', label: 0 }]).classes // ['0', '1']
 */
export function readBenchmark(records: Records, options: Mapping = {}, labels?: Table): Benchmark {
  const table = oneTable(records);
  const asked = checkOptions(readingOptions, options);
  const { file } = table;
  if (table.rows.length === 0) refuse('no_rows', 'There are no rows.', { file });
  const labelCells = labels && labelsColumn(labels, table);
  const { declined, ...mapping } = recognise(table, asked.options, labelCells);
  const reading = readShape(table, mapping, labelCells);
  const { shape, fields, described } = reading;
  const ownIds = mapping.idKey === undefined && !declined.includes('idKey') ? findOwnIds(table) : undefined;
  const { rows, faults } = collectRows(table, reading, ownIds?.values);
  const droppedWarnings = invalidRowWarnings(table, faults, mapping.dropInvalid);
  if (rows.every(({ texts }) => texts.every(isBlank)))
    refuse('no_text', `Every text is empty (${described[0]![1]}).`, { file });

  const settled = shape === 'labelled' ? settleClasses(file, reading.classes, rows) : undefined;
  if (settled) described.push(['classes', settled.described]);
  for (const role of ['stratum', 'group', 'id'] as const) {
    const key = reading.mapping[`${role}Key`];
    if (key !== undefined) described.push([role, key]);
  }
  // Left out, these would be recognised when the table is read again by its mapping.
  const nones = declined.filter((key) => /^(?:question|passage|stratum)Key$/.test(key));
  const named = Object.entries<unknown>(reading.mapping).filter(([, value]) => value !== undefined);
  const benchmark = {
    file,
    shape,
    mapping: Object.fromEntries([...named, ...nones.map((key) => [key, 'none'] as const)]),
    described,
    fields,
    classes: settled?.classes ?? [],
    rows,
    ...(ownIds && { ownIds }),
    ...(shape === 'labelled' && asked.options.textKey === undefined && { textsGuessed: true }),
    ...(shape === 'choice' && hasRightColumn(mapping) && { unordered: true }),
    otherColumns: otherColumnsOf(table, reading.mapping, rows),
    dropped: faults.map(({ row, message }) => ({ position: row! - 1, reason: message })),
  };
  const ofReading = [
    ...asked.warnings,
    ...droppedWarnings,
    ...reading.warnings,
    ...(settled?.warnings ?? []),
  ];
  const ofColumns = [...keyWarnings(rows, reading.mapping), ...unreadWarnings(benchmark)];
  return { ...benchmark, warnings: [...ofReading, ...ofColumns] };
}
