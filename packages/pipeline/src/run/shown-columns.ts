// Which of a pack's columns reach the prompt.
import {
  findColumn,
  listSome,
  optionName,
  quote,
  readRoles,
  refuse,
  type Table,
  toText,
  valueAt,
  type Warning,
  warningsFrom,
} from '@floor/core';
import { type Task, templateColumns } from '@floor/lift';

/** Tasks, and where in their table they came from. */
export interface TaskRows {
  tasks: Task[];
  positions: number[];
  /** The columns that are in the prompt, or have another role. */
  shown: (string | undefined)[];
  /** The columns that say what is right. */
  keys: (string | undefined)[];
  warnings: Warning[];
}

const PASSAGE_NAMES = ['passage', 'context', 'article', 'paragraph', 'story', 'document'];
const ABOUT_THE_ANSWER = /solution|explanation|rationale|reason|answer|support|url|link/i;
const PASSAGE_LENGTH = 100;

function cellText(table: Table, position: number, column: string): string {
  const cell = valueAt(table.rows[position], column) ?? '';
  const parts = [cell].flat().map((part) => toText(part) ?? JSON.stringify(part));
  return parts.join('\n');
}

/** The table's column for each name in the template. */
export function templateColumnsIn(table: Table, template = ''): Map<string, string> {
  const found = templateColumns(template).map(({ name }) => [name, findColumn(table, name)]);
  return new Map(found.filter((each): each is [string, string] => each[1] !== undefined));
}

/** Puts each task's passage, if the table has them, before its input. */
export function withPassage(rows: TaskRows, table: Table, passageKey: string | undefined): TaskRows {
  const roles = { passage: { help: '', names: PASSAGE_NAMES } };
  const { passage } = readRoles(table, roles, { passageKey }).columns;
  if (passage === undefined || [...rows.shown, ...rows.keys].includes(passage)) return rows;
  const tasks = rows.tasks.map((task, at) => {
    const text = cellText(table, rows.positions[at]!, passage).trim();
    return task.input.includes(text) ? task : { ...task, input: `${text}\n\n${task.input}` };
  });
  const message = `The column ${quote(passage)} is shown before each input. To leave it out, give ${optionName('passageKey', 'none')}.`;
  const warnings = [...rows.warnings, { code: 'passage_shown', message }];
  return { ...rows, tasks, shown: [...rows.shown, passage], warnings };
}

/** Gives each task the cells that the template names, and warns of any passage that is still left out. */
export function withTemplateColumns(rows: TaskRows, table: Table, template: string | undefined): TaskRows {
  const named = [...templateColumnsIn(table, template)];
  const [giveaway] = named.find(([, column]) => rows.keys.includes(column)) ?? [];
  if (giveaway !== undefined) {
    const message = `The template has {${giveaway}}, which would show the right answer.`;
    refuse('answer_in_prompt', message, { file: table.file, option: 'template' });
  }
  const cellsAt = (position: number): Task['columns'] =>
    Object.fromEntries(named.map(([name, column]) => [name, cellText(table, position, column)]));
  const tasks =
    named.length === 0
      ? rows.tasks
      : rows.tasks.map((task, at) => ({ ...task, columns: cellsAt(rows.positions[at]!) }));

  const used = [...rows.shown, ...rows.keys, ...named.map(([, column]) => column)];
  const sample = rows.positions.slice(0, 200);
  const isPassage = (column: string): boolean =>
    PASSAGE_NAMES.includes(column.toLowerCase()) ||
    (!ABOUT_THE_ANSWER.test(column) &&
      2 * sample.filter((at) => (toText(table.rows[at]![column]) ?? '').length > PASSAGE_LENGTH).length >
        sample.length);
  const left = table.columns.filter((column) => !used.includes(column) && isPassage(column));
  const message = `Not in the prompt: ${listSome(left.map(quote))}. If a solver needs such a column, name it in ${optionName('template')}.`;
  const warnings = [...rows.warnings, ...warningsFrom({ column_not_shown: left.length && message })];
  return { ...rows, tasks, warnings };
}
