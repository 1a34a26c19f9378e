import {
  findColumn,
  isBlank,
  listSome,
  type Table,
  toBoolean,
  toNumber,
  toText,
  type Warning,
} from '@floor/core';
import { REFERENCE_FIRST, type Statement, SYSTEM_FIRST } from '../judgments/judgment.js';
import { lengthOf, plainText, recordsOf, type TableRecord, unpack } from './record.js';
import { QUESTION_NAMES } from '../judgments/roles.js';
import { axisColumns, sheetColumns } from './sheet-columns.js';
import { scoreReader } from './sheet-scores.js';
import type { JudgeTable } from '../judgments/judge-format.js';
import type { Winner } from '../row.js';

const WINNERS = new Map<string, Winner | undefined>([
  ['system', 'system'],
  ['reference', 'reference'],
  ['tie', 'tie'],
  ['win', 'system'],
  ['loss', 'reference'],
  ['draw', 'tie'],
  ['error', undefined],
]);
const SUMMARY_ROW = /^(?:(?:grand )?total|average|avg|mean):?$/i;
const WHOLE_NUMBER = /^(?:\d+|[1-9]\d{0,2}(?:[.,'’\s]\d{3})+)$/;

function orderOf(label: string | undefined): Pick<Statement, 'order' | 'systemFirst'> {
  const word = label?.toLowerCase().replace(/[\s_-]+/g, '') ?? '';
  if (/^(systemfirst|system|first|a|ab|sr)$/.test(word)) return SYSTEM_FIRST;
  if (/^(referencefirst|reffirst|systemsecond|reference|second|b|ba|rs)$/.test(word)) return REFERENCE_FIRST;
  return { order: label, systemFirst: undefined };
}

/** Where every length could be a whole number, `1.878` and `1,878` are thousands. */
function lengthReader(records: readonly TableRecord[]) {
  const areWhole = records.every((record) =>
    ['length', 'reference_length'].every((column) => WHOLE_NUMBER.test(record.text(column) ?? '0')),
  );
  return (record: TableRecord, column: string, answerColumn: string): number | undefined => {
    const given = record.value(column);
    if (isBlank(given)) return lengthOf(record.value(answerColumn));
    const length = toNumber(areWhole && typeof given === 'string' ? given.replace(/\D/g, '') : given);
    if (length === undefined || length < 0) record.reject(column, 'a length of 0 or more');
    return length;
  };
}

function declinedIn(record: TableRecord): boolean | undefined {
  const value = record.value('declined');
  if (!isBlank(value) && toBoolean(value) === undefined) record.reject('declined', 'true or false');
  return toBoolean(value);
}

/** A sheet that ends in a row such as "Average" may have one for each system, there or further up. */
function withoutSummaries(
  records: TableRecord[],
  { file, columns }: Table,
  item: string | undefined,
  warnings: Warning[],
) {
  const isSummary = (record: TableRecord) =>
    SUMMARY_ROW.test(record.text(item ?? '') ?? record.text(columns[0]!) ?? '');
  if (!isSummary(records.at(-1)!) || records.every(isSummary)) return records;
  const rows = listSome(records.filter(isSummary).map(({ row }) => `row ${row}`));
  warnings.push({
    code: 'summary_row',
    message: `${file}: left out what only sums up the other rows: ${rows}.`,
  });
  return records.filter((record) => !isSummary(record));
}

/** Floor's own rows, and a team's sheet under its own headings. */
export const sheet: JudgeTable = {
  id: 'floor',
  tool: 'Floor',
  detect: (table) =>
    findColumn(table, 'score', 'winner') !== undefined || axisColumns(table, 'score').length > 0,
  read(table, context) {
    const { faults, warnings, tableOptions: options } = context;
    const { wide, scores, referenceScores, doubt, ...columns } = sheetColumns(table, options, warnings);
    const records = withoutSummaries(recordsOf(table, faults), table, columns.item, warnings);
    const systems = (wide ?? [undefined]).map((name) => ({
      name,
      scores: scoreReader(table, name === undefined ? scores : [name], context),
    }));
    const references = scoreReader(table, referenceScores, context);
    const lengthIn = lengthReader(records);
    const itemOf = columns.item === findColumn(table, ...QUESTION_NAMES) ? plainText : String;

    const statements = records.flatMap((record) => {
      const text = (column: string | undefined) => (column === undefined ? undefined : record.text(column));
      const question =
        columns.item === undefined ? `row ${record.row}` : itemOf(record.required(columns.item));
      const turn = text(columns.turn);
      const { order, systemFirst } = orderOf(text(columns.order));
      // MT-Bench lists the judge with the name of its prompt.
      const judge = columns.judge && toText([unpack(record.value(columns.judge))].flat()[0]);
      const referenceAxes = references.read(record);
      return systems.map(({ name, scores }): Statement => ({
        row: record.row,
        task_id: turn === undefined ? question : `${question}/${turn}`,
        cluster: turn && question,
        solver: name ?? (columns.system === undefined ? 'system' : record.required(columns.system)),
        judge: isBlank(judge) ? undefined : judge!.trim().normalize(),
        run: text(columns.run),
        order,
        systemFirst,
        axes: scores.read(record),
        referenceAxes,
        winner: columns.winner === undefined ? undefined : record.choice(columns.winner, WINNERS),
        category: text(columns.category),
        set: record.text('set'),
        declined: declinedIn(record),
        length: lengthIn(record, 'length', 'answer'),
        referenceLength: lengthIn(record, 'reference_length', 'reference_answer'),
      }));
    });
    for (const { scores } of [...systems, { scores: references }]) scores.warn();

    const { item = 'each row', system, winner, category, run, order, judge, turn } = columns;
    const read = {
      item,
      system,
      [wide ? 'systems' : 'score']: scores.join(', '),
      "reference's score": referenceScores.join(', '),
    };
    const described = Object.entries({ ...read, winner, category, run, order, judge, turn });
    return {
      statements,
      figures: [],
      doubt,
      columns: described.filter((entry): entry is [string, string] => Boolean(entry[1])),
    };
  },
};
