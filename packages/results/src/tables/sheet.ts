import { findColumn, isBlank, present, toBoolean, toNumber, toText, unguardCell } from '@floor/core';
import { type JudgeTable, taskAt } from '../judgments/judge-format.js';
import { REFERENCE_FIRST, type Statement, SYSTEM_FIRST } from '../judgments/judgment.js';
import { QUESTION_NAMES } from '../judgments/roles.js';
import type { Winner } from '../row.js';
import { lengthOf, plainText, type TableRecord, unpack } from './record.js';
import { axisColumns, sheetColumns } from './sheet-columns.js';
import { scoreReader } from './sheet-scores.js';

const WINNERS = new Map<string, Winner | undefined>([
  ['system', 'system'],
  ['reference', 'reference'],
  ['tie', 'tie'],
  ['win', 'system'],
  ['loss', 'reference'],
  ['draw', 'tie'],
  ['error', undefined],
]);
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

/** Floor's own rows, and a team's sheet under its own headings. */
export const sheet: JudgeTable = {
  id: 'floor',
  tool: 'Floor',
  detect: (table) =>
    findColumn(table, 'score', 'winner') !== undefined || axisColumns(table, 'score').length > 0,
  read(records, table, context) {
    const { warnings, tableOptions: options } = context;
    const { wide, scores, referenceScores, doubt, ...columns } = sheetColumns(table, options, warnings);
    const systems = (wide ?? [undefined]).map((name) => ({
      name,
      scores: scoreReader(table, name === undefined ? scores : [name], context),
    }));
    const references = scoreReader(table, referenceScores, context);
    const lengthIn = lengthReader(records);
    const itemOf = columns.item === findColumn(table, ...QUESTION_NAMES) ? plainText : String;

    const [asked, answered] = [
      findColumn(table, ...QUESTION_NAMES),
      findColumn(table, 'answer', 'response', 'output', 'completion'),
    ].map((column) => (scores.includes(column!) ? undefined : column));
    const statements = records.flatMap((record) => {
      const question =
        columns.item === undefined ? `row ${record.row}` : itemOf(unguardCell(record.required(columns.item)));
      // MT-Bench lists the judge with the name of its prompt.
      const judge = columns.judge && toText([unpack(record.value(columns.judge))].flat()[0]);
      const referenceAxes = references.read(record);
      return systems.map(({ name, scores }): Statement => ({
        ...taskAt(record, question),
        solver:
          name ?? (columns.system === undefined ? 'system' : unguardCell(record.required(columns.system))),
        judge: isBlank(judge) ? undefined : judge!.trim().normalize(),
        run: record.text(columns.run),
        ...orderOf(record.text(columns.order)),
        axes: scores.read(record),
        referenceAxes,
        winner: columns.winner === undefined ? undefined : record.choice(columns.winner, WINNERS),
        category: record.text(columns.category),
        set: record.text('set'),
        declined: declinedIn(record),
        input: toText(record.value(asked)),
        output: toText(record.value(answered)),
        referenceOutput: toText(record.value('reference_answer')),
        length: lengthIn(record, 'length', answered ?? 'answer'),
        referenceLength: lengthIn(record, 'reference_length', 'reference_answer'),
      }));
    });
    for (const { scores } of [...systems, { scores: references }]) scores.warn();

    const { item = 'each row', system, winner, category, run, order, judge, turn } = columns;
    const own = {
      [wide ? 'systems' : 'score']: scores.join(', '),
      "reference's score": referenceScores.join(', '),
    };
    const read = Object.entries({ item, system, ...own, winner, category, run, order, judge, turn });
    return {
      statements,
      figures: [],
      doubt,
      columns: present(read.map(([role, column]) => column && [role, column])),
    };
  },
};
