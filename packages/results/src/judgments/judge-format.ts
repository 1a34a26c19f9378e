import type { Table } from '@floor/core';
import { mean } from '@floor/stats';
import { type Format, type ImportContext, tableFormat } from '../format.js';
import { ImportedLog } from '../imported-log.js';
import type { FileContents, JudgeTool } from './judgment.js';

/** A table of judgments, and the tool that writes it. */
export interface JudgeTable extends JudgeTool {
  detect: (table: Table) => boolean;
  read: (table: Table, context: ImportContext) => FileContents;
}

export function readJudged(tool: JudgeTable, table: Table, context: ImportContext): ImportedLog[] {
  const { file, rows } = table;
  if (rows.length === 0) {
    context.faults.add({ code: 'no_rows', file, message: 'There are no judgments.' });
    return [];
  }
  const { statements, ...contents } = tool.read(table, context);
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
