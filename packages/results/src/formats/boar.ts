import {
  countOf,
  distinct,
  findColumn,
  groupBy,
  isBlank,
  type Table,
  toBoolean,
  toText,
  valueAt,
} from '@floor/core';
import { mean, sum } from '@floor/stats';
import { figuresBySystem, scoresOf } from '../judgments/figures.js';
import { type FileContents, REFERENCE_FIRST, type Statement, SYSTEM_FIRST } from '../judgments/judgment.js';
import { axesOf, hasColumns, type TableRecord, unpack } from '../tables/record.js';
import { type ImportContext, stemOf } from '../format.js';
import { judgeFormat } from '../judgments/judge-format.js';
import type { Winner } from '../row.js';

const AXES = ['correctness', 'completeness', 'usefulness'];
const ORDERS = new Map<string, Pick<Statement, 'order' | 'systemFirst'>>([
  ['boara', SYSTEM_FIRST],
  ['boarb', REFERENCE_FIRST],
]);
const WINNERS = new Map<unknown, Winner>([
  ['boar', 'system'],
  ['ref', 'reference'],
  ['tie', 'tie'],
]);

/** Whether a table is a `<run>.traces.jsonl`, which holds the decline flags of the judgments beside it. */
export const isBoarTraces = (table: Table): boolean =>
  table.columns.includes('itemId') &&
  hasColumns(table, 'answer') &&
  findColumn(table, 'score', 'rating', 'winner') === undefined;

/** Whether a table of traces belongs to a table of judgments. */
export const tracesBelongTo = (traces: Table, judgments: Table): boolean =>
  traces.file.replace(/\.traces\..*$/, '') === judgments.file.replace(/\.judgments\..*$/, '');

function judgeOf(record: TableRecord): string | undefined {
  if (toBoolean(record.value('floorScored'))) return undefined;
  const [model, version] = [record.text('judgeModel'), record.text('judgeVersion')];
  return model && version ? `${model} ${version}` : model;
}

function verdictIn(record: TableRecord): Pick<Statement, 'axes' | 'referenceAxes' | 'winner'> {
  if (!toBoolean(record.value('ok'))) return {};
  const mapped = unpack(record.value('mapped'));
  const side = (name: string) => axesOf(AXES.map((axis) => valueAt(mapped, `${name}.${axis}`)));
  const winner = valueAt(mapped, 'winner');
  if (!isBlank(winner) && !WINNERS.has(winner)) record.reject('mapped.winner', 'boar, ref or tie', winner);
  return { axes: side('boar'), referenceAxes: side('ref'), winner: WINNERS.get(winner) };
}

/** Old rows lack `order`: an item's two good rows are then its two orders, in unknown slots. */
function numberOldOrders(statements: readonly Statement[]): void {
  const old = statements.filter(({ order, axes }) => order === undefined && axes);
  for (const rows of groupBy(old, ({ solver, task_id, batch }) => `${solver}\0${task_id}\0${batch}`).values())
    rows.forEach((row, index) => (row.order = (index % 2 ? REFERENCE_FIRST : SYSTEM_FIRST).order));
}

/** Marks the declined answers, and adds as unscored the errored ones that never reached the judge. */
function joinTraces(statements: Statement[], traces: Table): void {
  const byItem = new Map(traces.rows.map((trace) => [toText(trace.itemId), trace]));
  for (const statement of statements) {
    statement.declined = toBoolean(valueAt(byItem.get(statement.task_id), 'answer.declined'));
  }
  const judged = new Set(distinct(statements, 'task_id'));
  const { row, solver, reference, judge, batch } = statements.at(-1)!;
  for (const [task_id, { error }] of byItem)
    if (task_id !== undefined && error && !judged.has(task_id))
      statements.push({ row, task_id, solver, reference, judge, batch });
}

function read(records: TableRecord[], table: Table, { tables }: ImportContext): FileContents {
  // Failed and floor-scored rows name no judge and no reference; they belong with the rest of the file.
  const fileJudge = records.map(judgeOf).find(Boolean);
  const fileReference = records.map((record) => record.text('reference')).find(Boolean);
  const fileSystem = records.map((record) => record.text('system')).find(Boolean);
  const statements = records.map((record): Statement => ({
    row: record.row,
    task_id: record.required('queryId'),
    solver: record.text('system') ?? fileSystem ?? stemOf(table.file).replace(/\.judgments$/, ''),
    reference: record.text('reference') ?? fileReference,
    judge: judgeOf(record) ?? fileJudge,
    batch: record.text('runId'),
    category: record.text('category'),
    imputed: toBoolean(record.value('floorScored')),
    ...record.choice('order', ORDERS),
    ...verdictIn(record),
  }));
  numberOldOrders(statements);
  const traces = tables.find((other) => isBoarTraces(other) && tracesBelongTo(other, table));
  if (traces) joinTraces(statements, traces);

  const imputed = statements.filter((statement) => statement.imputed).length;
  const message = `${table.file}: BOAR gave ${countOf(imputed, 'row')} of errored answers the lowest score and an imputed reference score. They are used as they stand.`;
  const warnings = { floor_scored: imputed && message };
  return { statements, figures: figuresBySystem(statements, rawRatio), warnings };
}

function rawRatio(statements: Statement[]) {
  const good = statements.filter(({ axes, referenceAxes }) => axes && referenceAxes);
  const complete = [...groupBy(good, ({ task_id: item, batch }) => `${item}\0${batch}`).values()]
    .filter((rows) => rows.length === 2 && rows[0]!.order !== rows[1]!.order)
    .flat();
  const reference = sum(complete.map(({ referenceAxes }) => mean(referenceAxes!)));
  const value = reference > 0 ? sum(scoresOf(complete)) / reference : null;
  return [{ name: 'raw ratio', value, n: complete.length / 2 }];
}

/** BOAR's `<run>.judgments.jsonl`: three axes from 1 to 5, in both orders. */
export const boar = judgeFormat({
  id: 'boar',
  tool: 'BOAR',
  scale: { min: 1, max: 5 },
  appends: true,
  detect: (table) => hasColumns(table, 'queryId', 'ok'),
  read,
});
