import { type Table, tableOf, valueAt } from '@floor/core';
import { figuresBySystem, meanFigure, scoresOf } from '../judgments/figures.js';
import type { Statement } from '../judgments/judgment.js';
import { axesOf, hasColumns, recordsOf, unpack } from '../tables/record.js';
import { judgeFormat } from '../judgments/judge-format.js';

const meanScores = (statements: Statement[]) =>
  figuresBySystem(statements, (rows) => [meanFigure('mean score', scoresOf(rows))]);

/** Prometheus's `*_eval.json`: several scores from 1 to 5 for each answer. */
export const prometheus = judgeFormat({
  id: 'prometheus',
  tool: 'Prometheus',
  scale: { min: 1, max: 5 },
  repeats: true,
  detect: (table) => hasColumns(table, 'idx', 'response_source', 'gpt4_score'),
  read(records) {
    const statements = records.flatMap((record) => {
      const value = unpack(record.value('gpt4_score'));
      const scores: unknown[] = Array.isArray(value) && value.length > 0 ? value : [value];
      const shared = {
        row: record.row,
        task_id: record.required('idx'),
        solver: record.required('response_source'),
        category: record.text('category'),
      };
      return scores.map((score, at): Statement => ({ ...shared, run: `${at + 1}`, axes: axesOf(score) }));
    });
    return { statements, figures: meanScores(statements) };
  },
});

/** BiGGen-Bench writes one object keyed by id, which a table reader takes for a single row. */
function unnested(table: Table): Table {
  const values = table.rows.length === 1 ? Object.values(table.rows[0]!) : [];
  const keyed = values.length > 0 && values.every((value) => valueAt(value, 'id') !== undefined);
  return keyed ? tableOf(values as object[], table.file) : table;
}

/** Prometheus's BiGGen-Bench results: one score from 1 to 5 for each answer. */
export const bigGenBench = judgeFormat({
  id: 'biggen-bench',
  tool: 'BiGGen-Bench',
  scale: { min: 1, max: 5 },
  detect: (table) => hasColumns(unnested(table), 'id', 'response_model_name', 'score'),
  read(_, table, { faults }) {
    const statements = recordsOf(unnested(table), faults).map((record): Statement => ({
      row: record.row,
      task_id: record.required('id'),
      solver: record.required('response_model_name'),
      judge: record.text('eval_model_name'),
      category: record.text('capability'),
      axes: axesOf(record.value('score')),
    }));
    return { statements, figures: meanScores(statements) };
  },
});
