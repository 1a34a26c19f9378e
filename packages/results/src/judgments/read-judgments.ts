import {
  distinct,
  type GivenOptions,
  listSome,
  optionName,
  quote,
  refuse,
  type Table,
  type Warning,
} from '@floor/core';
import { type ImportContext, tableFormat } from '../format.js';
import { boar, isBoarTraces, tracesBelongTo } from '../formats/boar.js';
import type { ImportedLog } from '../imported-log.js';
import { LogImporter } from '../log-importer.js';
import type { RunLog } from '../run-log/run-log.js';
import { numbered, runOfEach } from '../run-log/separate-runs.js';
import { gradeLog } from '../tables/grade-log.js';
import { hasColumns, lengthOf } from '../tables/record.js';
import { sheet } from '../tables/sheet.js';
import { readJudged } from './judge-format.js';
import type { Judgment, Source } from './judgment.js';
import { type SheetOptions, sheetOptions } from './roles.js';

function readSheet(table: Table, context: ImportContext): ImportedLog[] {
  if (!isBoarTraces(table)) return readJudged(gradeLog.detect(table) ? gradeLog : sheet, table, context);
  const isOwn = (other: Table): boolean =>
    boar.detect({ ...other, content: other.rows }) && tracesBelongTo(table, other);
  const message = 'BOAR traces are read only with the <run>.judgments.jsonl of the same run.';
  if (!context.tables.some(isOwn)) context.faults.add({ code: 'unknown_format', file: table.file, message });
  return [];
}

/** The table of `judge`: Floor's own rows, or a team's sheet. */
const sheets = tableFormat(
  (table) => gradeLog.detect(table) || (hasColumns(table, 'item', 'system') && sheet.detect(table)),
  (tables, context) => tables.flatMap((table) => readSheet(table, context)),
);

/**
 * An importer for `readJudgments`. Whoever names a log's items or systems means it to be read as a table.
 * @internal
 */
export function judgmentImporter(options: GivenOptions<typeof sheetOptions>): LogImporter {
  const { itemKey, systemKey, systemColumns, scoreKey, categoryKey } = options;
  const keeps = (itemKey ?? systemKey) !== undefined;
  const yields = (systemKey ?? scoreKey ?? systemColumns) !== undefined;
  return new LogImporter(
    { scoreKey, categoryKey, deriveFloors: false },
    { withText: true, table: sheets, reads: ({ isTable }) => (isTable ? !yields : !keeps) },
  );
}

/** Harnesses' logs are one source, in which a task's attempts are its runs. */
function harnessJudgments({ rows, inputs, benchmarks }: RunLog, hasScale: boolean): Judgment[] {
  const { file, scoredBy } = inputs[0]!;
  if (benchmarks.some(({ lowerIsBetter }) => lowerIsBetter)) {
    const message = `A lower ${quote(scoredBy)} is better, and a judge's score must rise with quality.`;
    refuse('lower_is_better', message, { file, option: 'scoreKey' });
  }
  const [{ scale } = { scale: null }] = benchmarks;
  const isShared = benchmarks.every(
    (each) => each.scale?.low === scale?.low && each.scale?.high === scale?.high,
  );
  const tool = distinct(inputs, 'tool').join(', ');
  const source: Source = {
    file: listSome(distinct(inputs, 'file'), 2),
    format: { id: tool, tool },
    rows: rows.length,
    figures: [],
    columns: [['score', scoredBy]],
    scale: scale && isShared && !hasScale ? { min: scale.low, max: scale.high } : undefined,
  };
  return numbered(rows, ({ task_id, solver }) => [task_id, solver]).map(
    ({ task_id, solver, run, score, category, cluster, input, output }, at): Judgment => ({
      ...{ task_id, solver, run, category, cluster, input, output, source },
      row: at + 1,
      axes: score === null ? undefined : [score],
      length: lengthOf(output),
    }),
  );
}

/** Sheets that judge the same items, with no column to tell them apart, are a system each. */
function nameByFile(sheets: readonly ImportedLog[]): void {
  const items = sheets.flatMap(({ rows }) => [...new Set(rows.map(({ task_id }) => task_id))]);
  if (new Set(items).size === items.length) return;
  runOfEach(sheets.map(({ file }) => file)).forEach((name, at) =>
    sheets[at]!.rows.forEach((row) => (row.solver = name)),
  );
}

/** The files of a `judgmentImporter` as judgments. `log` holds those of them that a harness wrote. @internal */
export function readJudgments(
  importer: LogImporter,
  options: SheetOptions & { scale?: string },
  warnings: Warning[],
): { judgments: Judgment[]; sources: Source[]; log: RunLog | undefined } {
  const logs = importer.join(options, warnings);
  const sources = logs.flatMap(({ judging }) => judging ?? []);
  const judgments: Judgment[] = logs.flatMap(({ judging: source, rows }) =>
    source ? rows.map((row) => Object.assign(row, { source })) : [],
  );
  const telling = ['system', 'systems', 'run', 'judge', 'order'];
  nameByFile(logs.filter(({ judging }) => judging?.columns?.every(([role]) => !telling.includes(role))));
  const others = logs.filter(({ judging }) => !judging);
  const log = others.length > 0 ? importer.runLog(others) : undefined;
  if (log) {
    const harness = harnessJudgments(log, options.scale !== undefined);
    warnings.push(...log.warnings);
    return { judgments: judgments.concat(harness), sources: [...sources, harness[0]!.source], log };
  }
  const unused = (Object.keys(sheetOptions) as (keyof SheetOptions)[]).filter(
    (key) => options[key] !== undefined,
  );
  if (unused.length > 0 && !sources.some(({ columns }) => columns)) {
    const message = `The files are in a format with fixed columns, so ${unused.map((key) => optionName(key)).join(' and ')} had no effect.`;
    warnings.push({ code: 'unused_option', message });
  }
  return { judgments, sources, log };
}
