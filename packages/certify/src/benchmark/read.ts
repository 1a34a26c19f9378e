import {
  countOf,
  type Fault,
  InputError,
  isBlank,
  listSome,
  quote,
  type Table,
  type Warning,
  withThousands,
} from '@floor/core';
import type { Benchmark, BenchmarkRow } from './benchmark.js';
import { cellAt, type Column, columnOf, textOf } from './cells.js';
import { settleClasses } from './class-counts.js';
import { labelsColumn } from './labels-file.js';
import type { Mapping } from './mapping.js';
import { otherColumnsOf, unreadWarnings } from './other-columns.js';
import { recognise } from './recognise.js';
import { readChoice, type Reading, readLabelled, readPaired } from './shapes.js';

const NO_STRATUM = '(blank)';

function readShape(table: Table, mapping: Mapping, labels?: Column): Reading {
  if (mapping.rightKey !== undefined) return readPaired(table, mapping);
  const column = labels ?? columnOf(table, (mapping.labelKey ?? mapping.answerKey)!);
  return mapping.choicesKey ? readChoice(table, mapping, column) : readLabelled(table, mapping, column);
}

/** Gives each valid row its id, stratum and group, and each invalid one its place. */
function collectRows(
  table: Table,
  { contents, mapping }: Reading,
): { rows: BenchmarkRow[]; faults: Fault[] } {
  const { idKey, stratumKey, groupKey } = mapping;
  const rows: BenchmarkRow[] = [];
  const faults: Fault[] = [];
  contents.forEach((content, position) => {
    const textAt = (key: string): string | undefined => {
      const cell = cellAt(table.rows[position]!, key);
      return isBlank(cell) ? undefined : textOf(cell);
    };
    const id = idKey === undefined ? String(position) : textAt(idKey);
    if ('code' in content || id === undefined) {
      const fault =
        'code' in content ? content : { code: 'missing_id', column: idKey, message: 'The id is blank.' };
      faults.push({ file: table.file, row: position + 1, ...fault });
      return;
    }
    const row: BenchmarkRow = { position, id, texts: content.texts, answer: content.answer };
    if (content.question !== undefined) row.question = content.question;
    if (stratumKey !== undefined) row.stratum = textAt(stratumKey) ?? NO_STRATUM;
    const group = groupKey === undefined ? undefined : textAt(groupKey);
    if (group !== undefined) row.group = group;
    rows.push(row);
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
    return [
      {
        code: 'dropped_rows',
        message: `Left out ${share} as invalid (row ${rows}). The first: ${first.message}`,
      },
    ];
  }
  const summary: Fault = {
    code: first.code,
    file: table.file,
    message: `${share} cannot be used.${someLeft ? ' Mend them, or go on without them with --drop-invalid.' : ''}`,
    flag: someLeft ? '--drop-invalid' : undefined,
  };
  throw new InputError([summary, ...faults]);
}

function keyWarnings(rows: readonly BenchmarkRow[], { idKey, stratumKey, groupKey }: Mapping): Warning[] {
  const warnings: Warning[] = [];
  const warn = (code: string, count: number, message: string): void => {
    if (count > 0) warnings.push({ code, message: `${countOf(count, 'row has', 'rows have')} ${message}` });
  };
  if (idKey !== undefined) {
    const seen = new Set<string>();
    const repeats = rows.filter(({ id }) => seen.size === seen.add(id).size).map(({ id }) => id);
    const examples = listSome([...new Set(repeats)].map(quote), 3);
    warn(
      'repeated_ids',
      repeats.length,
      `the id of an earlier row (${examples}), so logs cannot be joined by ${quote(idKey)}.`,
    );
  }
  const strata = rows.filter(({ stratum }) => stratum === NO_STRATUM).length;
  warn('blank_stratum', strata, `no ${quote(stratumKey)}. Such rows share the stratum ${NO_STRATUM}.`);
  const groups = groupKey === undefined ? 0 : rows.filter(({ group }) => group === undefined).length;
  warn('blank_group', groups, `no ${quote(groupKey)}. Each such row stands alone.`);
  return warnings;
}

/**
 * Reads a table as labelled texts, right/wrong pairs or multiple choice. What the mapping leaves out is
 * recognised from the column names; where that allows two readings, the error names the flags that decide.
 *
 * @param labels A second file, read with no header, that holds one label or answer for each row.
 * @throws InputError for columns that cannot be told apart, and for invalid rows unless `dropInvalid` is set.
 * @example readBenchmark(tableOf([{ text: 'Good', label: 1 }, { text: 'Bad', label: 0 }])).classes // ['0', '1']
 */
export function readBenchmark(table: Table, mapping: Mapping = {}, labels?: Table): Benchmark {
  const { file } = table;
  if (table.rows.length === 0) throw new InputError({ code: 'no_rows', file, message: 'There are no rows.' });
  const labelCells = labels && labelsColumn(labels, table);
  const reading = readShape(table, recognise(table, mapping, labelCells), labelCells);
  const { shape, fields, described } = reading;
  const { rows, faults } = collectRows(table, reading);
  const droppedWarnings = invalidRowWarnings(table, faults, mapping.dropInvalid);
  if (rows.every(({ texts }) => texts.every(isBlank))) {
    throw new InputError({ code: 'no_text', file, message: `Every text is empty (${described[0]![1]}).` });
  }

  const settled = shape === 'labelled' ? settleClasses(file, reading.classes, rows) : undefined;
  if (settled) described.push(['classes', settled.described]);
  for (const role of ['stratum', 'group', 'id'] as const) {
    const key = reading.mapping[`${role}Key`];
    if (key !== undefined) described.push([role, key]);
  }
  const otherColumns = otherColumnsOf(
    table,
    reading.mapping,
    rows.map(({ position }) => position),
  );
  return {
    file,
    shape,
    mapping: Object.fromEntries(
      Object.entries<unknown>(reading.mapping).filter(([, value]) => value !== undefined),
    ),
    described,
    fields,
    classes: settled?.classes ?? [],
    rows,
    otherColumns,
    dropped: faults.map(({ row, message }) => ({ position: row! - 1, reason: message })),
    warnings: [
      ...droppedWarnings,
      ...reading.warnings,
      ...(settled?.warnings ?? []),
      ...keyWarnings(rows, reading.mapping),
      ...unreadWarnings({ mapping: reading.mapping, otherColumns, rows }),
    ],
  };
}
