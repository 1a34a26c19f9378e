import {
  bigintAsText,
  FaultList,
  findColumn,
  isBlank,
  listSome,
  optionName,
  quote,
  readRoles,
  refuse,
  type Table,
  toText,
  type Warning,
  warningsFrom,
  withoutReasoning,
} from '@floor/core';
import { itemColumn, recordsOf } from '@floor/results';
import { FLOOR_PREFIX, type Question } from './floors.js';
import { ANSWER_ROLES, type CheckedGrading } from './options.js';
import type { Rubric } from './rubric.js';

/** One system's answer to one question. */
export interface Answer {
  system: string;
  item: string;
  run: string | undefined;
  /** Undefined where the system gave none, because its run failed. */
  text: string | undefined;
}

const OWN_PLACEHOLDERS = ['question', 'answer', 'reference', 'answer_a', 'answer_b'];

/** A cell as a judge is shown it. A list has a line for each member. */
const shown = (cell: unknown): string =>
  isBlank(cell)
    ? ''
    : (toText(cell) ??
      (Array.isArray(cell) ? cell.map(shown).join('\n') : JSON.stringify(cell, bigintAsText)));

function contextColumns(table: Table, { placeholders }: Rubric): [name: string, column: string][] {
  return placeholders
    .filter((name) => !OWN_PLACEHOLDERS.includes(name))
    .map((name) => {
      const column = findColumn(table, name);
      if (column !== undefined) return [name, column];
      const message = `The rubric has {${name}}, and there is no such column. To keep the braces as text, write \\{${name}}.`;
      refuse('missing_column', message, { file: table.file, option: 'rubric' });
    });
}

function columnsOf(table: Table, options: CheckedGrading) {
  // In a run log, `output` is the reply, and `model` is what the server called itself.
  const isRunLog = ['task_id', 'solver', 'output'].every((column) => table.columns.includes(column));
  const keys = isRunLog
    ? { idKey: 'task_id', systemKey: 'solver', answerKey: 'output', ...options }
    : options;
  const { columns, described, warnings } = readRoles(table, ANSWER_ROLES, keys);
  const { question, system, run } = columns;
  const found = keys.idKey === undefined && columns.id;
  const id = found ? itemColumn(table, found, [question], [system, run]) : columns.id;
  const read = described.filter(([role]) => role !== 'id' || id !== question);
  return { ...columns, id: id ?? question, isRunLog, warnings, described: read };
}

interface AnswerTable {
  questions: Map<string, Question>;
  answers: Answer[];
  columns: [role: string, column: string][];
  /** The tasks that a run log has rows for; 0 for any other table. */
  tasks: number;
  warnings: Warning[];
}

/** The questions and the answers in a table. */
export function readAnswers(table: Table, rubric: Rubric, options: CheckedGrading): AnswerTable {
  const { file } = table;
  if (table.rows.length === 0) refuse('no_rows', 'There are no answers.', { file });
  const columns = columnsOf(table, options);
  const context = contextColumns(table, rubric);
  const faults = new FaultList();
  const questions = new Map<string, Question>();
  const answers = new Map<string, Answer>();
  const blanks: string[] = [];
  const tasks = new Set<string>();

  for (const record of recordsOf(table, faults)) {
    const { row } = record;
    const system =
      columns.system === undefined ? (options.name ?? 'system') : record.required(columns.system);
    if (columns.isRunLog) tasks.add(record.required(columns.id));
    // The floors of a run answer for its scorer. A judge has floors of its own.
    if (columns.isRunLog && system.startsWith(FLOOR_PREFIX)) continue;
    const asked = shown(record.value(columns.question));
    if (asked === '') record.reject(columns.question, 'a question');
    const reference = shown(columns.reference && record.value(columns.reference));
    const question: Question = {
      id: columns.id === columns.question ? asked.trim().normalize() : record.required(columns.id),
      question: asked,
      reference: reference === '' ? undefined : reference,
      category: record.text(columns.category),
      set: record.text('set'),
      context: Object.fromEntries(context.map(([name, column]) => [name, shown(record.value(column))])),
    };
    const earlier = questions.get(question.id);
    if (!earlier) questions.set(question.id, question);
    else if (JSON.stringify(earlier) !== JSON.stringify(question)) {
      const message = `Item ${quote(question.id)} has another question, reference, category or context in an earlier row. Different items need different ids.`;
      faults.add({ code: 'conflicting_item', file, row, message, option: 'idKey' });
    }

    const cell = record.value(columns.answer);
    const hasFailed = isBlank(cell) && !isBlank(record.value('error'));
    const said = columns.isRunLog ? withoutReasoning(shown(cell)) : shown(cell);
    const answer = {
      system,
      item: question.id,
      run: record.text(columns.run),
      text: hasFailed ? undefined : said,
    };
    if (answer.text === '') blanks.push(`row ${row}`);
    const key = JSON.stringify([system, answer.item, answer.run]);
    if (answers.has(key) && !columns.isRunLog) {
      const message = `${quote(system)} has answered ${quote(answer.item)} before. Name the column that tells the two apart, with ${optionName('systemKey')}, ${optionName('runKey')} or ${optionName('idKey')}.`;
      faults.add({ code: 'duplicate_answer', file, row, message });
    }
    if (!hasFailed || !answers.has(key)) answers.set(key, answer);
  }
  faults.throwIfAny();
  const message = `${file}: blank answers are graded as they are: ${listSome(blanks)}.`;
  const warnings = [...columns.warnings, ...warningsFrom({ blank_answers: blanks.length && message })];
  return {
    questions,
    answers: [...answers.values()],
    columns: columns.described,
    tasks: tasks.size,
    warnings,
  };
}
