import { type Benchmark, hasOptions, readBenchmark, readingOptions } from '@floor/certify';
import { expandLiteral, findColumn, pickOptions, type Table, valueAt, type Warning } from '@floor/core';
import { type FileTable, readTable } from '@floor/io';
import { choiceTasks, PACK_ROLES, readTasks, type Setup, type Task } from '@floor/lift';
import { readSplit } from '../dataset/index.js';
import type { PackFiles } from './pack-files.js';
import type { PackReading } from './reading.js';
import { withTargetsRead } from './target-lists.js';
import { type TaskRows, templateColumnsIn, withPassage, withTemplateColumns } from './shown-columns.js';

export type Options = PackReading & Partial<Setup>;

export const usual = (table: Table, role: keyof typeof PACK_ROLES): string | undefined =>
  findColumn(table, ...PACK_ROLES[role].names.flat());

/** Whether most answers are worked solutions, lists of aliases, or different from all the others: no classes, then. */
function hasFreeAnswers(table: Table): boolean {
  const column = usual(table, 'target');
  if (column === undefined || usual(table, 'input') === undefined) return false;
  const cells = table.rows.map((row) => expandLiteral(valueAt(row, column)));
  const free = cells.filter(
    (cell) => typeof cell === 'object' || (typeof cell === 'string' && cell.includes('####')),
  );
  const distinct = new Set(cells).size;
  return 2 * free.length > cells.length || distinct > 26 || (distinct > 3 && 2 * distinct > cells.length);
}

function isPlainPack(table: Table, options: Options, scored: boolean): boolean {
  const { choicesKey, rightKey, textKey, labelKey, answerKey, template, scorer = 'choice' } = options;
  if (choicesKey ?? rightKey ?? textKey ?? labelKey ?? answerKey) return false;
  if (!scored || (options.inputKey ?? options.targetKey) !== undefined) return true;
  const has = (...names: string[]): boolean => findColumn(table, ...names) !== undefined;
  if (has('choices', 'options')) return false;
  const isOwnLayout = has('input') || (has('target') && has('question', 'prompt', 'task_id'));
  if (template?.includes('{options}') === false || !['choice', 'command'].includes(scorer)) return true;
  return !hasOptions(table, pickOptions(readingOptions, options)) && (isOwnLayout || hasFreeAnswers(table));
}

function plainTasks(table: FileTable, options: Options, scored: boolean): TaskRows {
  const shown = [...templateColumnsIn(table, options.template).values()];
  const inputKey = options.inputKey ?? options.questionKey ?? usual(table, 'input') ?? shown[0];
  const target =
    options.targetKey === undefined ? usual(table, 'target') : findColumn(table, options.targetKey);
  const lists = scored ? withTargetsRead(table, target, options) : table;
  const tasks = readTasks(lists, { ...options, inputKey }, scored);
  const read = inputKey === undefined ? [] : [findColumn(table, inputKey)];
  const rows = { tasks, positions: [...tasks.keys()], shown: read, keys: [target], warnings: [] };
  // A wave's questions must stay as earlier waves asked them.
  return !scored || shown.length > 0 ? rows : withPassage(rows, table, options.passageKey);
}

export function tasksOf(
  { shape, rows, classes, file, unordered = false }: Benchmark,
  options: Options,
): Task[] {
  const labelled = shape === 'labelled';
  const questions = rows.map(({ id, texts, answer, question, stratum, asChoice }) => {
    const choice = asChoice ?? { texts: labelled ? classes : texts, answer };
    const input = [question, ...(labelled ? texts : [])].filter(Boolean).join('\n\n');
    return { id, input, options: choice.texts, answer: choice.answer, category: stratum };
  });
  // Where the file's layout puts the right text in one place, that would give it away.
  const shuffled = options.shuffleOptions === true || shape === 'paired' || unordered;
  return choiceTasks(questions, { file, shuffled });
}

/** A pack's own column names hold for one with options too. */
export function packColumns(table: Table, { inputKey, targetKey }: Options): Options {
  const input = inputKey ?? findColumn(table, 'input');
  if (input === undefined) return {};
  const idKey = findColumn(table, 'task_id');
  if (findColumn(table, 'choices', 'options') === undefined) return { idKey };
  return { idKey, questionKey: input, answerKey: targetKey ?? findColumn(table, 'target') };
}

function benchmarkTasks(table: Table, labels: Table | undefined, options: Options): TaskRows {
  // A template that names columns places the passage itself.
  const placed = templateColumnsIn(table, options.template).size > 0 && { passageKey: 'none' };
  const keys = pickOptions(readingOptions, { ...packColumns(table, options), ...placed, ...options });
  const benchmark = readBenchmark(table, keys, labels);
  const { mapping, described, otherColumns } = benchmark;
  const read = described.map(([role, how]) => `${role}: ${how}`).join('; ');
  return {
    tasks: tasksOf(benchmark, options),
    positions: benchmark.rows.map(({ position }) => position),
    shown: table.columns.filter((column) => otherColumns.every(({ name }) => name !== column)),
    keys: [mapping.answerKey, mapping.labelKey, mapping.rightKey],
    warnings: [
      { code: 'read_as_benchmark', message: `${table.file} is read as tasks with options (${read}).` },
      ...benchmark.warnings.filter(({ code }) => !code.startsWith('unread')),
    ],
  };
}

/** Reads a file as a pack, or else, as `floor audit` would, as a benchmark whose rows become tasks with options. */
export async function loadTasks(
  { pack, labels }: PackFiles,
  options: Options,
  scored: boolean,
): Promise<{ tasks: Task[]; warnings: Warning[] }> {
  const table = await readSplit(pack, options);
  const rows =
    !labels && isPlainPack(table, options, scored)
      ? plainTasks(table, options, scored)
      : benchmarkTasks(table, labels && (await readTable(labels, { header: false })), options);
  const { tasks, warnings } = withTemplateColumns(rows, table, options.template);
  return { tasks, warnings: [...table.warnings, ...warnings] };
}
