import {
  findColumn,
  listSome,
  optionName,
  present,
  quote,
  readRoles,
  refuse,
  requireColumn,
  type Row,
  sentences,
  type Table,
  toNumber,
  toText,
  valueAt,
  type Warning,
} from '@floor/core';
import { JUDGMENT_ROLES, QUESTION_NAMES, SEPARATING_NAMES, type SheetOptions } from '../judgments/roles.js';
import { hasColumns } from './record.js';

type Column = string | undefined;

/** A column whose values one system has more often than this holds kinds of item, and not items. */
const MOST_REPEATS = 5;

/** How many different combinations some columns hold. */
function distinctIn({ rows }: Table, columns: readonly Column[]): number {
  const present = columns.filter((column) => column !== undefined);
  const cell = (row: Row, column: string) => toText(valueAt(row, column))?.trim() ?? '';
  return new Set(rows.map((row) => present.reduce((key, column) => `${key}\0${cell(row, column)}`, ''))).size;
}

/**
 * The column of items. An id that is different in every row only numbers the rows, if another of these columns is
 * what the systems, runs or judges have in common. @internal
 */
export function itemColumn(table: Table, id: string, others: readonly string[], passes: Column[]): string {
  const candidates = present(others.map((name) => findColumn(table, name))).filter((column) => column !== id);
  if (candidates.length === 0 || distinctIn(table, [id]) < table.rows.length) return id;
  const isShared = (column: string) => {
    const answers = distinctIn(table, [column, ...passes]);
    return distinctIn(table, [column]) < answers && answers * MOST_REPEATS >= table.rows.length;
  };
  return candidates.find(isShared) ?? id;
}

/** The columns of a score that a spreadsheet spreads out: those of `score.accuracy` and `score.style`, or a list. */
export function axisColumns(table: Table, name: string, option?: string): string[] {
  if (name.includes(',') && findColumn(table, name) === undefined) {
    return name.split(',').map((axis) => requireColumn(table, axis.trim(), option));
  }
  return table.columns.filter((column) => column.toLowerCase().startsWith(`${name.toLowerCase()}.`));
}

function refuseAsUnknown({ file, columns, rows }: Table, lacksItem: boolean): never {
  const numeric = columns.filter((column) => rows.some((row) => toNumber(row[column]) !== undefined));
  const option = lacksItem ? 'itemKey' : 'scoreKey';
  const message = sentences(
    `No column is named as ${lacksItem ? 'the items' : 'the scores or verdicts'} usually are. Name it with ${optionName(option)}.`,
    !lacksItem &&
      numeric.length > 1 &&
      `If each system has its own column, list them with ${optionName('systemColumns')}.`,
  );
  refuse('unknown_format', message, { file, found: listSome(columns.map(quote), 12), option });
}

/** Why the rows may not be what they seem: one system's judgments of different questions. */
function doubtAbout(
  table: Table,
  { item, system, turn }: Record<'item' | 'system' | 'turn', Column>,
  { itemKey, systemKey }: SheetOptions,
  warnings: Warning[],
): string | undefined {
  const hasNoSystem = (system ?? systemKey) === undefined;
  const question = findColumn(table, ...QUESTION_NAMES);
  const questions = question === undefined || question === item ? 0 : distinctIn(table, [question, turn]);
  const items = () => (item === undefined ? table.rows.length : distinctIn(table, [item, turn]));
  if (itemKey === undefined && questions > 1 && items() >= 2 * questions) {
    const remedy = hasNoSystem
      ? `it may mix systems or repeats. Name their column with ${optionName('systemKey')} or ${optionName('runKey')}`
      : `repeats may pass for items. Name their column with ${optionName('runKey')}`;
    const message = `${table.file} has each ${quote(question)} under several ids, so ${remedy}, or confirm the items with ${optionName('itemKey')}.`;
    warnings.push({ code: 'repeated_questions', message });
    return message;
  }
  const unread = table.columns.find(
    (column) =>
      hasNoSystem && JUDGMENT_ROLES.system.lookalikes.test(column) && distinctIn(table, [column]) > 1,
  );
  return unread && `${table.file} may mix several systems, since ${quote(unread)} was not read.`;
}

interface SheetColumns extends Record<keyof typeof JUDGMENT_ROLES | 'turn', Column> {
  /** The columns of scores where each is a system's. */
  wide: string[] | undefined;
  /** One column, or one for each axis. */
  scores: string[];
  referenceScores: string[];
  doubt: string | undefined;
}

/** Which column of a sheet holds what. */
export function sheetColumns(table: Table, options: SheetOptions, warnings: Warning[]): SheetColumns {
  const wide = options.systemColumns
    ?.flatMap((name) => (table.columns.includes(name) ? name : name.split(',')))
    .map((name) => requireColumn(table, name.trim(), 'systemColumns'));
  const spread = axisColumns(table, options.scoreKey ?? 'score', 'scoreKey');
  const referenceKey = options.referenceScoreKey ?? 'reference_score';
  const referenceSpread = axisColumns(table, referenceKey, 'referenceScoreKey');
  const hasVerdictsOnly = hasColumns(table, 'winner') && !hasColumns(table, 'score');
  const keys = {
    ...options,
    ...(hasVerdictsOnly && options.scoreKey === undefined && { scoreKey: 'none' }),
    ...(spread.length > 0 && { scoreKey: 'none' }),
    ...(referenceSpread.length > 0 && { referenceScoreKey: 'none' }),
    ...(wide && { scoreKey: 'none', systemKey: 'none' }),
  };
  const roles = readRoles(table, JUDGMENT_ROLES, keys);
  const columns = { ...roles.columns };
  const scores = wide ?? (spread.length > 0 ? spread : columns.score === undefined ? [] : [columns.score]);
  // A sheet of one system, or with a column for each, needs no ids: a row is an item.
  const lacksItem = columns.item === undefined && columns.system !== undefined;
  if (lacksItem || (scores.length === 0 && columns.winner === undefined)) refuseAsUnknown(table, lacksItem);

  const turn = findColumn(table, 'turn');
  const passes = () => [columns.system, columns.run, columns.order, columns.judge];
  if (columns.item !== undefined && options.itemKey === undefined) {
    const separating = Object.values(SEPARATING_NAMES).flatMap((names) => findColumn(table, ...names));
    columns.item = itemColumn(table, columns.item, JUDGMENT_ROLES.item.names, [...passes(), ...separating]);
  }
  for (const role of ['judge', 'run'] as const) {
    if (columns.item === undefined || (columns[role] ?? options[`${role}Key`]) !== undefined) continue;
    const key = [columns.item, turn, ...passes()];
    columns[role] = SEPARATING_NAMES[role]
      .flatMap((name) => findColumn(table, name) ?? [])
      .find((column) => distinctIn(table, [...key, column]) > distinctIn(table, key));
  }

  warnings.push(...roles.warnings);
  const doubt = doubtAbout(table, { ...columns, turn }, keys, warnings);
  const referenceScores =
    referenceSpread.length > 0 ? referenceSpread : [columns.referenceScore ?? []].flat();
  return { ...columns, turn, wide, scores, referenceScores, doubt };
}
