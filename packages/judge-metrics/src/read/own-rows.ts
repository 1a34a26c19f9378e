import {
  countOf,
  findColumn,
  isBlank,
  listSome,
  quote,
  type Table,
  toBoolean,
  toNumber,
  type Warning,
} from '@floor/core';
import { type Format, REFERENCE_FIRST, type Statement, SYSTEM_FIRST, type Winner } from './judgment.js';
import { axesOf, lengthOf, recordsOf, type TableRecord, unpack } from './record.js';

const ITEM_COLUMNS = ['item', 'item_id', 'question_id', 'id'];
const WINNERS = new Map<string, Winner | undefined>([
  ['system', 'system'],
  ['reference', 'reference'],
  ['tie', 'tie'],
  ['error', undefined],
]);

/** The columns of a score that a spreadsheet spreads out, as `score.accuracy` and `score.style`. */
const axisColumns = (table: Table, name: string): string[] =>
  table.columns.filter((column) => column.toLowerCase().startsWith(`${name}.`));

function orderOf(label: string | undefined): Pick<Statement, 'order' | 'systemFirst'> {
  const word = label?.toLowerCase().replace(/[\s_-]+/g, '') ?? '';
  if (/^(systemfirst|system|first|a|ab|sr)$/.test(word)) return SYSTEM_FIRST;
  if (/^(referencefirst|reffirst|systemsecond|reference|second|b|ba|rs)$/.test(word)) return REFERENCE_FIRST;
  return { order: label, systemFirst: undefined };
}

function lengthIn(record: TableRecord, column: string, answerColumn: string): number | undefined {
  const given = record.value(column);
  if (isBlank(given)) return lengthOf(record.value(answerColumn));
  const length = toNumber(given);
  if (length === undefined || length < 0) record.reject(column, 'a length of 0 or more');
  return length;
}

function declinedIn(record: TableRecord): boolean | undefined {
  const value = record.value('declined');
  if (!isBlank(value) && toBoolean(value) === undefined) record.reject('declined', 'true or false');
  return toBoolean(value);
}

/** Reads one score column, and keeps note of what a user should hear about it. */
function scoreReader(table: Table, name: string) {
  const spread = axisColumns(table, name);
  const unreadable: string[] = [];
  const rubrics = new Set<string>();
  return {
    read(record: TableRecord): number[] | undefined {
      const value =
        spread.length > 0 ? spread.map((column) => record.value(column)) : unpack(record.value(name));
      const axes = axesOf(value);
      if (!axes && !isBlank(value)) unreadable.push(`row ${record.row} (${quote(value)})`);
      if (axes && typeof value === 'object' && value) rubrics.add(Object.keys(value).sort().join('+'));
      return axes;
    },
    warn(warnings: Warning[]): void {
      if (unreadable.length > 0) {
        warnings.push({
          code: 'unreadable_scores',
          message: `${table.file}: "${name}" is not a number in ${countOf(unreadable.length, 'row')}, taken as failed: ${listSome(unreadable, 3)}.`,
        });
      }
      if (rubrics.size > 1) {
        warnings.push({
          code: 'mixed_axes',
          message: `${table.file}: "${name}" has different axes in different rows (${listSome([...rubrics], 3)}). Each row's mean is over its own axes.`,
        });
      }
    },
  };
}

/** Floor's own rows, from a table in any format. */
export const ownRows: Format = {
  id: 'floor',
  tool: 'Floor',
  detect: (table) =>
    findColumn(table, ...ITEM_COLUMNS) !== undefined &&
    (findColumn(table, 'score', 'winner') !== undefined || axisColumns(table, 'score').length > 0),
  read(table, { faults, warnings }) {
    const itemColumn = findColumn(table, ...ITEM_COLUMNS)!;
    const systemColumn = findColumn(table, 'system', 'model');
    const [scores, referenceScores] = [scoreReader(table, 'score'), scoreReader(table, 'reference_score')];
    const statements = recordsOf(table, faults).map((record): Statement => {
      const [question, turn] = [record.required(itemColumn), record.text('turn')];
      const { order, systemFirst } = orderOf(record.text('order'));
      return {
        row: record.row,
        item: turn === undefined ? question : `${question}/${turn}`,
        unit: question,
        system: systemColumn === undefined ? 'system' : record.required(systemColumn),
        judge: record.text('judge'),
        run: record.text('run'),
        order,
        systemFirst,
        axes: scores.read(record),
        referenceAxes: referenceScores.read(record),
        winner: record.choice('winner', WINNERS),
        category: record.text('category'),
        set: record.text('set'),
        declined: declinedIn(record),
        length: lengthIn(record, 'length', 'answer'),
        referenceLength: lengthIn(record, 'reference_length', 'reference_answer'),
      };
    });
    scores.warn(warnings);
    referenceScores.warn(warnings);
    return { statements, figures: [] };
  },
};
