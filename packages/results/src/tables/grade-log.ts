import { compareText, countBy, type FaultList, groupBy, quote, type Table, toNumber } from '@floor/core';
import { sum } from '@floor/stats';
import { parseScale } from '../judgments/scale.js';
import { hasColumns, recordsOf, type TableRecord } from './record.js';
import { sheet } from './sheet.js';
import type { JudgeTable } from '../judgments/judge-format.js';
import type { GradingRecord } from '../judgments/judgment.js';
import { isFloor } from '../row.js';

/** @internal */
export const JUDGMENT_FORMAT = 'floor-judgment/1';

const numbersIn = (records: readonly TableRecord[], column: string): number[] =>
  records.flatMap((record) => toNumber(record.value(column)) ?? []);

function recordOf(records: readonly TableRecord[]): GradingRecord {
  const causes = records.flatMap((record) => record.text('failure') ?? []);
  const firstError = records.map((record) => record.text('error')).find(Boolean);
  const [input, output] = [numbersIn(records, 'input_tokens'), numbersIn(records, 'output_tokens')];
  return {
    rubric: records[0]!.required('rubric'),
    calls: sum(numbersIn(records, 'attempts')),
    failures: Object.fromEntries(countBy(causes, String)),
    ...(firstError !== undefined && { firstError }),
    tokens: input.length > 0 ? { input: sum(input), output: sum(output) } : null,
  };
}

/** Logs that are read together must mean the same by one judge, and by one system's answer to an item. */
function checkAgainst(earlier: readonly Table[], records: readonly TableRecord[], faults: FaultList): void {
  const before = earlier.flatMap((table) => recordsOf(table, faults));
  const checks = [
    ['rubric', ['judge'], 'the rubric of its other rows'],
    [
      'input_hash',
      ['system', 'item', 'run'],
      'the same answer as in the other rows for this system and item',
    ],
  ] as const;
  for (const [column, keys, expected] of checks) {
    const first = new Map<string, string | undefined>();
    const odd = [...before, ...records].find((record, index) => {
      const [key, value] = [keys.map((name) => record.text(name)).join('\0'), record.text(column)];
      if (!first.has(key)) first.set(key, value);
      return index >= before.length && first.get(key) !== value;
    });
    odd?.reject(column, `${expected} (${keys.map((key) => quote(odd.text(key))).join(', ')})`);
  }
}

/** A log of `floor grade`: Floor's own rows, which also say how they were made. */
export const gradeLog: JudgeTable = {
  id: 'floor-grade',
  tool: 'Floor',
  appends: true,
  detect: ({ rows }) => rows.length > 0 && rows.every(({ format }) => format === JUDGMENT_FORMAT),
  read(records, table, context) {
    const earlier = context.tables.slice(0, context.tables.indexOf(table)).filter(gradeLog.detect);
    checkAgainst(earlier, records, context.faults);
    const bySystem = groupBy(records, (record) => record.required('system'));
    const planned = [...bySystem].map(([system, own]) => {
      const most = (column: string) => numbersIn(own, column).reduce((a, b) => Math.max(a, b), 0);
      return [system, { items: most('planned_items'), repeats: most('planned_repeats') }] as const;
    });
    const { statements } = sheet.read(records, table, { ...context, tableOptions: {} });
    const named = records[0]!.text('reference');
    const isScoredAlone = !hasColumns(table, 'order') && bySystem.has(named ?? '');
    if (!isScoredAlone) for (const statement of statements) statement.reference = named;
    // Rows are logged as their replies come, and the systems' order must not depend on that.
    const rank = (system: string) => Number(system === named) + 2 * Number(isFloor(system));
    statements.sort((a, b) => rank(a.solver) - rank(b.solver) || compareText(a.solver, b.solver));
    const scale = parseScale(records[0]!.required('scale'));
    const reference = isScoredAlone ? named : undefined;
    const grading = { record: recordOf(records), reference, planned: new Map(planned) };
    return { statements, figures: [], scale, grading };
  },
};
