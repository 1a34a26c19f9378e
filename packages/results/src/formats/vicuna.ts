import { sumOf } from '@floor/core';
import { sum } from '@floor/stats';
import { scoresOf } from '../judgments/figures.js';
import { REFERENCE_FIRST, type Statement } from '../judgments/judgment.js';
import { axesOf, hasColumns, unpack } from '../tables/record.js';
import { stemOf } from '../format.js';
import { judgeFormat } from '../judgments/judge-format.js';

/** Vicuna's `review_<first>_<second>.jsonl`: two scores from 1 to 10, in one order. The second is the system. */
export const vicunaReviews = judgeFormat({
  id: 'vicuna-review',
  tool: 'Vicuna',
  scale: { min: 1, max: 10 },
  sides: 'named',
  appends: true,
  detect: (table) =>
    hasColumns(table, 'question_id', 'score') &&
    (hasColumns(table, 'answer1_id') ||
      (hasColumns(table, 'reviewer_id') && table.rows.some(({ score }) => Array.isArray(unpack(score))))),
  read(records, table) {
    const stem = stemOf(table.file);
    const names = /^review_([^_]+)_([^_]+)$/.exec(stem);
    const [reference, system] = names ? [names[1]!, names[2]!] : ['first answer', stem];
    const unnamed = `${table.file} is not named review_<first>_<second>, so the second answer is called "${stem}" and is measured against the first.`;
    const statements = records.map((record): Statement => {
      const pair = unpack(record.value('score'));
      if (Array.isArray(pair) ? pair.length !== 2 : pair) record.reject('score', 'a list of two scores');
      const [first, second] = axesOf(pair) ?? [];
      const side = (score?: number) => (score === undefined || score === -1 ? undefined : [score]);
      return {
        row: record.row,
        task_id: record.required('question_id'),
        solver: system,
        reference,
        category: record.text('category'),
        ...REFERENCE_FIRST,
        axes: side(second),
        referenceAxes: side(first),
      };
    });
    const good = statements.filter(({ axes, referenceAxes }) => axes && referenceAxes);
    const [ours, theirs] = [sum(scoresOf(good)), sumOf(good, ({ referenceAxes }) => referenceAxes![0]!)];
    const figuresOf = (system: string, reference: string, own: number, other: number) =>
      [
        { name: 'ratio of totals', value: other > 0 ? own / other : null },
        { name: 'total', value: own },
        { name: "reference's total", value: other },
      ].map((figure) => ({ ...figure, n: good.length, system, reference }));
    const figures = [figuresOf(system, reference, ours, theirs), figuresOf(reference, system, theirs, ours)];
    return { statements, figures: figures.flat(), warnings: { unnamed_systems: !names && unnamed } };
  },
});
