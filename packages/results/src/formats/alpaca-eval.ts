import { isBlank, toNumber } from '@floor/core';
import { variance } from '@floor/stats';
import { figuresBySystem, meanFigure } from '../judgments/figures.js';
import { hasColumns, lengthOf, type TableRecord } from '../tables/record.js';
import { judgeFormat } from '../judgments/judge-format.js';

/** The judge's preference for the model, from 0 to 1. Old files write a draw as 0. */
function preferenceIn(record: TableRecord): number | undefined {
  const value = record.value('preference');
  if (isBlank(value)) return undefined;
  const preference = toNumber(value) ?? NaN;
  if (preference === 0) return 0.5;
  if (preference >= 1 && preference <= 2) return preference - 1;
  record.reject('preference', 'a number from 1 to 2, or 0 for a draw');
  return undefined;
}

/** Results lie in `<model>/annotations.json` or `<model>/<annotator>/annotations.json`. */
function modelFolder(file: string, annotator: string | undefined): string | undefined {
  const folders = file.split(/[\\/]/).slice(0, -1);
  return folders.findLast((folder) => folder !== annotator && !/^\.*$/.test(folder));
}

/** AlpacaEval's `annotations.json`: one preference per instruction, in a random order. */
export const alpacaEval = judgeFormat({
  id: 'alpaca-eval',
  tool: 'AlpacaEval',
  sides: 'named',
  appends: true,
  ordersMixed: true,
  detect: (table) => hasColumns(table, 'instruction', 'preference'),
  read(records, table) {
    const renamed = new Set<string>();
    const statements = records.map((record) => {
      const [judge, named] = [record.text('annotator'), record.text('generator_2')];
      // "example" is the placeholder in the tool's sample outputs, and has reached published files.
      const folder = named === undefined || named === 'example' ? modelFolder(table.file, judge) : undefined;
      if (folder !== undefined) renamed.add(folder);
      const preference = preferenceIn(record);
      const verdicts = ['reference', 'tie', 'system'] as const;
      return {
        row: record.row,
        task_id: record.required('instruction'),
        solver: folder ?? named ?? 'system',
        reference: record.text('generator_1') ?? 'baseline',
        judge,
        category: record.text('dataset'),
        preference,
        winner: preference === undefined ? undefined : verdicts[Math.sign(preference - 0.5) + 1],
        length: lengthOf(record.value('output_2')),
        referenceLength: lengthOf(record.value('output_1')),
      };
    });
    const [folder] = renamed;
    const unnamed = `${table.file} does not name its model in "generator_2", so it takes the folder's name, "${folder}".`;
    const figures = figuresBySystem(statements, (rows) => {
      const values = rows.flatMap(({ preference }) => preference ?? []);
      const spread = variance(values);
      const error = spread === null ? null : 100 * Math.sqrt(spread / values.length);
      return [
        meanFigure('win rate', values, 100),
        { name: 'standard error', value: error, n: values.length },
      ];
    });
    return { statements, figures, warnings: { unnamed_systems: folder && unnamed } };
  },
});
