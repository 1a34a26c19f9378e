import {
  expandLiteral,
  FaultList,
  isBlank,
  quote,
  readRoles,
  refuse,
  type RoleKeys,
  type Table,
  toText,
  valueAt,
} from '@floor/core';
import { seeded, shuffle } from '@floor/stats';
import { toTargets } from '@floor/results';

/** One task of a pack. */
export interface Task {
  id: string;
  input: string;
  /** The accepted answers. For a task with options, the text of the right one. */
  targets: readonly string[];
  /** In the order shown, each with its place in the file. */
  options?: readonly { text: string; index: number }[];
  category?: string;
  /** The cells that the template names, by the name that it gives them. */
  columns?: Readonly<Record<string, string>>;
}

/** What the columns of a pack without options can be. @internal */
export const PACK_ROLES = {
  id: {
    help: "the task's id (default: the position, from 0)",
    names: ['task_id', 'question_id', 'id'],
    shared: true,
  },
  input: {
    help: 'the input column',
    names: ['input', 'question', 'prompt', 'problem', 'query'],
    need: 'required',
    shared: true,
  },
  target: {
    help: 'the target column',
    names: [
      'target',
      'targets',
      ['answer', 'answers'],
      'answer.value',
      'answers.text',
      'final_answer',
      'reference_answer',
    ],
    need: 'required',
  },
  category: { help: 'the category column', names: ['category'], shared: true },
} as const;

/** The columns that hold a pack's tasks. */
export interface PackKeys extends RoleKeys<typeof PACK_ROLES> {
  /** What stands between several accepted answers in one cell, such as `|`. */
  targetSeparator?: string;
}

/** A target may also be an object, as in TriviaQA and SQuAD. */
function targetsIn(cell: unknown, separator: string | undefined): string[] {
  const inner = ['value', 'aliases', 'text'].map((key) => expandLiteral(valueAt(cell, key)) ?? []);
  const targets = toTargets([cell, ...inner].flat());
  const parts = separator ? toTargets(targets.flatMap((target) => target.split(separator))) : targets;
  return Array.isArray(cell) ? parts : [...new Set(parts)];
}

/**
 * Reads a table of `{task_id, input, target}`. Targets are left out, and need not be there, unless `scored`.
 *
 * @example
 * readTasks(tableOf([{ question: '2 + 3?', answer: 5 }]), {}, true); // [{ id: '0', input: '2 + 3?', targets: ['5'] }]
 */
export function readTasks(table: Table, keys: PackKeys, scored: boolean): Task[] {
  const { file } = table;
  const faults = new FaultList();
  const roles = { ...PACK_ROLES, target: scored ? PACK_ROLES.target : { help: '', names: [] } };
  const { columns } = readRoles(table, roles, { ...keys, targetKey: scored ? keys.targetKey : undefined });
  const { id, input, target, category } = columns;

  const tasks = table.rows.map((row, position): Task => {
    const place = { code: 'missing_value', file, row: position + 1 };
    const text = (column: string): string => {
      const cell = valueAt(row, column);
      if (isBlank(cell) || toText(cell) === undefined)
        faults.add({ ...place, column, message: 'A task needs text here.', found: quote(cell) });
      return toText(cell) ?? '';
    };
    const targets = target === undefined ? [] : targetsIn(valueAt(row, target), keys.targetSeparator);
    if (scored && targets.length === 0)
      faults.add({ ...place, column: target, message: 'A task needs a target.' });
    return {
      id: id === undefined ? String(position) : text(id).trim(),
      input: text(input),
      targets,
      category: category === undefined ? undefined : toText(valueAt(row, category))?.trim() || undefined,
    };
  });
  faults.throwIfAny();
  return requireDistinctIds(tasks, file);
}

/**
 * Tasks whose answer is one of their options: the one at `answer`, from 0. If `shuffled`, a task shows its options
 * in an order that depends on its id alone. `file` names the rows in messages. @internal
 */
export function choiceTasks(
  rows: readonly (Pick<Task, 'id' | 'input' | 'category'> & { options: readonly string[]; answer: number })[],
  { file, shuffled = false }: { file: string; shuffled?: boolean },
): Task[] {
  const tasks = rows.map(({ id, input, options: texts, answer, category }, position): Task => {
    const target = texts[answer];
    if (target === undefined) {
      const message = `The answer ${answer} names none of the task's options.`;
      refuse('bad_task', message, { file, row: position + 1 });
    }
    const options = texts.map((text, index) => ({ text, index }));
    const shown = shuffled ? shuffle(options, seeded('options', id)) : options;
    return { id, input, targets: [target], options: shown, category };
  });
  return requireDistinctIds(tasks, file);
}

/** Returns the tasks if there are some and no two share an id. */
function requireDistinctIds(tasks: Task[], file: string): Task[] {
  if (tasks.length === 0) refuse('no_rows', 'The pack has no tasks.', { file });
  const faults = new FaultList();
  const seen = new Set<string>();
  tasks.forEach(({ id }, position) => {
    const place = { code: 'repeated_ids', file, row: position + 1, option: 'idKey' };
    if (seen.has(id)) faults.add({ ...place, message: `An earlier task has the id ${quote(id)}.` });
    seen.add(id);
  });
  faults.throwIfAny();
  return tasks;
}
