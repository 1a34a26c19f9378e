import {
  checkOptions,
  countOf,
  FaultList,
  groupBy,
  InputError,
  listSome,
  optionName,
  quote,
  refuse,
  type Table,
  type Warning,
} from '@floor/core';
import { folderOf, type Format, type ImportContext, type LogSource, tableIn } from './format.js';
import { FORMATS } from './formats/index.js';
import { type ImportedLog, solversOf, warningsOf } from './imported-log.js';
import { outputsOf } from './observations/outputs.js';
import { isFloor, type ResultRow } from './row.js';
import { pickOf } from './run-log/answer-key.js';
import { describeBenchmarks, setDirection } from './run-log/benchmarks.js';
import { clusterRepeatedInputs, sheetsAsBenchmarks } from './run-log/clusters.js';
import { deriveFloors } from './run-log/derive-floors.js';
import { checksOf, doubtsAbout } from './run-log/doubts.js';
import { settleFailures } from './run-log/failures.js';
import { logOptions, type ReadLogsOptions } from './run-log/options.js';
import type { LoggedOutput, RunLog } from './run-log/run-log.js';
import { separateRuns } from './run-log/separate-runs.js';
import { identifyTasks } from './run-log/task-ids.js';
import { hasTasksAndScores, logTable } from './tables/log-table.js';
import { totalRows } from './tables/totals.js';

const NAMES_COLUMNS = /(Key|Columns)$/;

interface ImportSettings {
  /** Whether to keep each task's `input` and `output` in its rows. */
  withText?: boolean;
  /** The format of a table that is no tool's. */
  table?: Format<unknown>;
  /** Which of the tools' formats to look for. */
  reads?: (format: Format<unknown>) => boolean;
}

/**
 * Reads files one at a time, keeping only their rows, so that a folder larger than the memory can be read.
 * Once all are added, call `runLog` or `outputs`, once.
 *
 * @example
 * const importer = new LogImporter();
 * for (const file of files) importer.add({ file, content: JSON.parse(await readFile(file, 'utf8')) });
 * const { rows } = importer.runLog();
 */
export class LogImporter {
  private readonly context: ImportContext;
  private readonly warnings: Warning[];
  private readonly files: string[] = [];
  private readonly origins = new Map<string, Pick<LogSource, 'folder' | 'workbook'>>();
  private readonly parts = new Map<Format<unknown>, unknown[]>();
  private readonly table: Format<unknown>;
  private readonly formats: readonly Format<unknown>[];
  private readonly sideFiles = new Map<string, RegExp>();

  constructor(
    given: ReadLogsOptions = {},
    { withText = false, table = logTable, reads }: ImportSettings = {},
  ) {
    const { options, warnings } = checkOptions(logOptions, given);
    this.context = {
      options,
      withText,
      used: new Set(),
      names: new Map(),
      tableOptions: {},
      tables: [],
      faults: new FaultList(),
      warnings,
    };
    this.warnings = warnings;
    this.table = table;
    const namesColumns = Object.keys(options).some((key) => NAMES_COLUMNS.test(key));
    this.formats = FORMATS.filter(reads ?? (({ isTable }) => !(isTable && namesColumns)));
  }

  get withText(): boolean {
    return this.context.withText;
  }

  /** The tables that are kept until they are joined. */
  get tables(): readonly Table[] {
    return this.context.tables;
  }

  /** The tool's format that claims a file. The job's own columns come before those of any tool. */
  formatOf(source: LogSource): Format<unknown> | undefined {
    const format = this.formats.find((each) => each.detect(source));
    return format?.isTable && this.table.detect(source) ? undefined : format;
  }

  /** How many files it has been given. */
  get size(): number {
    return this.files.length;
  }

  /** Whether a sheet has tasks and their scores, and so is no sheet of notes. @internal */
  isOfResults(sheet: Table): boolean {
    return hasTasksAndScores(sheet, this.context.options);
  }

  add(given: LogSource): void {
    const { file, columns, folder, workbook } = given;
    const format = this.formatOf(given) ?? (columns && this.table);
    const totals = new Set(format === this.table ? totalRows(tableIn(given)) : []);
    const source =
      totals.size > 0 ? { ...given, content: tableIn(given).rows.filter((row) => !totals.has(row)) } : given;
    const message = `${file}: ${countOf(totals.size, 'row')} of totals left out.`;
    if (totals.size > 0) this.warnings.push({ code: 'total_row', message });
    this.origins.set(file, { folder, workbook });
    if (!format) refuse('unknown_log', 'This is neither a table nor the log of a known tool.', { file });
    if (!this.parts.has(format)) this.parts.set(format, []);
    this.parts.get(format)!.push(format.read(source, this.context));
    if (format.sideFiles) this.sideFiles.set(folderOf(file), format.sideFiles);
    this.files.push(file);
  }

  /** Whether a file is among what a tool writes beside the logs added so far, such as a transcript. */
  isSideFile(file: string): boolean {
    const path = file.replace(/^\.[\\/]/, '');
    const folders = path.split(/[\\/]/).map((_, up) => folderOf(path, up + 1));
    return folders.some((folder) =>
      this.sideFiles.get(folder)?.test(path.slice(folder.length).replaceAll('\\', '/')),
    );
  }

  /** The files as one run log. */
  runLog(logs = this.join()): RunLog {
    const { options, withText } = this.context;
    logs.forEach(requireScores);
    const originOf = ({ file, companions }: ImportedLog): Pick<LogSource, 'folder' | 'workbook'> =>
      this.origins.get(file) ?? this.origins.get(companions[0]!) ?? {};
    for (const [workbook, sheets] of groupBy(logs, (log) => originOf(log).workbook))
      if (workbook !== undefined && options.benchmarkKey !== 'none') sheetsAsBenchmarks(sheets);
    this.settle(logs);
    if (!options.poolRuns) this.warnings.push(...separateRuns(logs, originOf));
    markFloors(logs, options.asFloor ?? []);
    if (options.clusterKey !== 'none') this.warnings.push(...clusterRepeatedInputs(logs));
    for (const log of logs) {
      setDirection(log, options.lowerIsBetter);
      settleFailures(log);
    }
    const doubts = doubtsAbout(logs);
    const derived =
      options.deriveFloors === false ? { rows: [], warnings: [] } : deriveFloors(logs, options.deriveFloors);
    // A table's rows are many, and need no copy.
    const rows = logs.flatMap((log): ResultRow[] =>
      log.tool === 'table' ? log.rows : log.rows.map((row) => rowOf(row, withText)),
    );
    const inputs = logs.map(({ file, tool, scoredBy, columns, rows: { length } }) => {
      return { file, tool, scoredBy, rows: length, columns };
    });
    return {
      rows: derived.rows.length > 0 ? rows.concat(derived.rows) : rows,
      inputs,
      benchmarks: describeBenchmarks(logs),
      checks: checksOf(logs),
      doubts,
      cutOff: [...new Set(logs.flatMap(({ cutOff, rows: own }) => (cutOff ? solversOf(own) : [])))],
      warnings: [
        ...new Map(doubts.map(({ code, message }) => [message, { code, message }])).values(),
        ...warningsOf(logs),
        ...this.warnings,
        ...setupWarnings(rows),
        ...derived.warnings,
      ],
    };
  }

  /** What the models replied, with each run of a model under that model's name. It needs `withText`. */
  outputs(logs = this.join()): { outputs: LoggedOutput[]; warnings: Warning[] } {
    this.settle(logs);
    const { outputs, warnings } = outputsOf(logs);
    return { outputs, warnings: [...warnings, ...this.warnings] };
  }

  /** Each run or table, in the order of the files. What reading the tables has to say goes to `warnings`. */
  join(tableOptions: ImportContext['tableOptions'] = {}, warnings = this.warnings): ImportedLog[] {
    Object.assign(this.context, { tableOptions, warnings });
    const places = new Map(this.files.map((file, place) => [file, place]));
    const placeOf = ({ file, companions }: ImportedLog): number =>
      places.get(file) ?? places.get(companions[0]!)!;
    const logs = [...this.parts]
      .flatMap(([format, parts]) => format.join?.(parts, this.context) ?? (parts as ImportedLog[]))
      .sort((a, b) => placeOf(a) - placeOf(b));
    this.parts.clear();
    this.context.faults.throwIfAny();
    if (this.files.length === 0) refuse('no_rows', 'There are no rows.');
    if (logs.length === 0) {
      const message =
        "A results file has no scores per task. Give the run's whole folder. lm-evaluation-harness writes them with --log_samples, and lighteval with --save-details.";
      refuse('no_task_scores', message, { file: this.files[0] });
    }
    const read = new Set([
      ...logs.flatMap(({ file, companions }) => [file, ...companions]),
      ...this.tables.map(({ file }) => file),
    ]);
    for (const file of this.files.filter((each) => !read.has(each)))
      warnings.push({
        code: 'no_samples_file',
        message: `${file}: not used, since its samples were not given.`,
      });
    return logs;
  }

  private settle(logs: readonly ImportedLog[]): void {
    logs.forEach(requireRows);
    requireKeysUsed(this.context, this.files);
    this.warnings.push(...identifyTasks(logs));
  }
}

/** What a run log keeps of a tool's row. */
function rowOf(row: ResultRow, withText: boolean): ResultRow {
  const { task_id, solver, score, timestamp, model, run, pack, setup, benchmark, category, cluster } = row;
  const { error, derived, cost, tokens, targets, answer, input, output } = row;
  const task = { task_id, solver, score, timestamp, model, run, pack, setup, benchmark, category, cluster };
  const kept = { ...task, error, derived, cost, tokens, targets, pick: pickOf(answer) };
  return withText ? { ...kept, input, output } : kept;
}

/** A verdict on two answers is no score of one. */
function requireScores({ file, judging, rows }: ImportedLog): void {
  if (!judging || rows.some(({ score }) => score !== null)) return;
  const message =
    'It holds verdicts on pairs of answers, and no score for each task. Give it to "floor judge".';
  refuse('no_task_scores', message, { file });
}

function requireRows(log: ImportedLog): void {
  const { file, rows } = log;
  if (rows.length === 0) refuse('empty_log', 'The log has no results.', { file });
  if (rows.every(({ score }) => score === null))
    log.warn({ unscored_log: `the log is unscored: no score in its ${countOf(rows.length, 'row')}.` });
}

/** A key applies to the files that have it, so one that no file has is a slip. */
function requireKeysUsed({ options, used }: ImportContext, files: readonly string[]): void {
  const faults = (Object.keys(options) as (keyof ReadLogsOptions)[])
    .filter((key) => NAMES_COLUMNS.test(key) && options[key] !== 'none' && !used.has(key))
    .map((key) => ({
      code: 'missing_column',
      message: `${optionName(key)} ${quote(options[key])} applies to none of the files (${listSome(files, 3)}).`,
      option: key,
    }));
  if (faults.length > 0) throw new InputError(faults);
}

function markFloors(logs: readonly ImportedLog[], names: readonly string[]): void {
  if (names.length === 0) return;
  const rows = logs.flatMap((log) => log.rows);
  const solvers = solversOf(rows);
  const unknown = names.find((name) => !solvers.includes(name));
  if (unknown !== undefined) {
    const message = `No solver is named ${quote(unknown)}. They are ${listSome(solvers.map(quote), 20)}.`;
    refuse('unknown_solver', message, { option: 'asFloor' });
  }
  for (const row of rows)
    if (names.includes(row.solver) && !isFloor(row.solver)) row.solver = `floor:${row.solver}`;
}

function setupWarnings(rows: readonly ResultRow[]): Warning[] {
  const first = rows.find((row) => row.setup !== undefined);
  const other = rows.find(
    (row) => row.setup !== undefined && row.pack === first?.pack && row.setup !== first?.setup,
  );
  if (!first || !other) return [];
  const message = `The rows of ${listSome([...new Set([first.solver, other.solver])])} did not all have the same template and scorer.`;
  return [{ code: 'setups_differ', message }];
}
