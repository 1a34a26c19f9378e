import { type Table, warningsFrom } from '@floor/core';
import { mean } from '@floor/stats';
import { type Format, type ImportContext, tableFormat } from '../format.js';
import { ImportedLog } from '../imported-log.js';
import type { Winner } from '../row.js';
import { recordsOf, TableRecord } from '../tables/record.js';
import type { FileContents, JudgeTool, Statement } from './judgment.js';

/** A table of judgments, and the tool that writes it. */
export interface JudgeTable extends JudgeTool {
  detect: (table: Table) => boolean;
  read: (records: TableRecord[], table: Table, context: ImportContext) => FileContents;
}

export function readJudged(tool: JudgeTable, table: Table, context: ImportContext): ImportedLog[] {
  const { file, rows } = table;
  if (rows.length === 0) {
    context.faults.add({ code: 'no_rows', file, message: 'There are no judgments.' });
    return [];
  }
  const {
    statements,
    warnings = {},
    ...contents
  } = tool.read(recordsOf(table, context.faults), table, context);
  context.warnings.push(...warningsFrom(warnings));
  const log = new ImportedLog(file, tool.tool);
  const { scale } = (log.judging = { file, format: tool, rows: rows.length, scale: tool.scale, ...contents });
  log.scoredBy = 'the judge';
  log.scale = scale && { low: scale.min, high: scale.max };
  for (const statement of statements)
    log.rows.push(Object.assign(statement, { score: statement.axes ? mean(statement.axes) : null }));
  return [log];
}

/** The format of a judge's tool. */
export const judgeFormat = (tool: JudgeTable): Format<Table> =>
  tableFormat(tool.detect, (tables, context) => tables.flatMap((table) => readJudged(tool, table, context)));

/** A row's place and its task. The turns of one question are tasks of one cluster. */
export function taskAt(
  record: TableRecord,
  question: string,
): Pick<Statement, 'row' | 'task_id' | 'cluster'> {
  const turn = record.text('turn');
  return {
    row: record.row,
    task_id: turn === undefined ? question : `${question}/${turn}`,
    cluster: turn && question,
  };
}

/** Several verdicts on one item as one statement, in which each is a battle. */
export function asBattles(rows: readonly Statement[]): Statement {
  const count = (winner: Winner) => rows.filter((row) => row.winner === winner).length;
  const battles = { wins: count('system'), ties: count('tie'), losses: count('reference') };
  const unordered = { order: undefined, systemFirst: undefined, winner: undefined };
  return { ...rows[0]!, ...unordered, battles: rows.every((row) => row.winner) ? battles : undefined };
}
