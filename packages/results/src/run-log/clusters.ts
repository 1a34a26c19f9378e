import { baseName, countOf, groupBy, optionName, type Warning } from '@floor/core';
import { isPosition } from '../format.js';
import { type ImportedLog, solversOf } from '../imported-log.js';

const A_REPEAT = /^(?:run|seed|trial|repeat|epoch|attempt|try)[\s_#-]*\d+$/i;

/** Whether these sheets are named as repeats are. */
export const areRepeats = (sheets: readonly ImportedLog[]): boolean =>
  sheets.every(({ file }) => A_REPEAT.test(baseName(file)));

/** Where one system is on several sheets of a workbook, each is a benchmark. A named task on several is one unit. */
export function sheetsAsBenchmarks(sheets: readonly ImportedLog[]): void {
  const solvers = sheets.flatMap(({ rows }) => solversOf(rows));
  if (new Set(solvers).size === solvers.length || areRepeats(sheets)) return;
  for (const { file, rows } of sheets) {
    for (const row of rows) {
      if (row.benchmark === undefined && !isPosition(row.task_id)) row.question ??= row.task_id;
      row.benchmark ??= baseName(file);
    }
  }
}

/** Tasks that ask the same are one cluster. A text that most tasks have is only their instruction. */
export function clusterRepeatedInputs(logs: readonly ImportedLog[]): Warning[] {
  const questions = new Map<string, string>();
  for (const { rows } of logs) {
    for (const { task_id, cluster, content, question = content } of rows) {
      if (cluster !== undefined) return [];
      if (question !== undefined && !questions.has(task_id)) questions.set(task_id, question);
    }
  }
  const alike = [...groupBy(questions.keys(), (task) => questions.get(task)).values()].filter(
    ({ length }) => length > 1 && 2 * length <= questions.size,
  );
  if (alike.length === 0) return [];
  const clusters = new Map(alike.flatMap((tasks) => tasks.map((task) => [task, tasks[0]!])));
  for (const { rows } of logs) for (const row of rows) row.cluster = clusters.get(row.task_id);
  const message = `${countOf(clusters.size, 'task')} have only ${countOf(alike.length, 'different input')}, so those alike count as one unit. If they are independent, give ${optionName('clusterKey', 'none')}.`;
  return [{ code: 'repeated_inputs', message }];
}
