import { baseName, groupBy, hashJson, refuse, toNumber, toText, valueAt } from '@floor/core';
import { keyOf } from '../run-log/answer-key.js';
import { checkFigure, checkGroup } from '../run-log/check-figure.js';
import { ImportedLog } from '../imported-log.js';
import {
  firstRow,
  folderOf,
  has,
  type ImportContext,
  labelsIn,
  type Format,
  stemOf,
  textsOf,
  toScore,
} from '../format.js';
import { entriesAt } from './fields.js';
import type { ResultRow } from '../row.js';

type Line = { metrics: Map<string, number>; row: Omit<ResultRow, 'solver' | 'score'> };
type Part = { file: string; lines?: Line[]; results?: unknown };

const TOOL = 'lighteval';
const DATE = /_(\d{4}-\d\d-\d\dT\d\d)-(\d\d)-(\d\d(?:\.\d+)?)\.\w+$/;
const dateOf = (file: string): string | undefined => DATE.exec(file)?.slice(1).join(':');
const listAt = (record: unknown, path: string): unknown[] => [valueAt(record, path) ?? []].flat();
const isResults = (content: unknown): boolean => has(content, 'config_general', 'results');
/** A file system may not take the `|` and `:` of a task's name. */
const loosely = (name: string): string => name.replace(/[|:]/g, '_');

function readLine(line: unknown, place: number, context: ImportContext): Line {
  // Before version 0.10, a row had the fields of its document and no id.
  const doc = valueAt(line, 'doc') ?? line;
  const input = valueAt(doc, 'query') ?? valueAt(doc, 'example');
  const options = listAt(doc, 'choices');
  const right = listAt(doc, 'gold_index').map((index) => options[Number(index)]);
  const reply = listAt(line, 'model_response.text')[0] ?? listAt(line, 'predictions')[0];
  const all = entriesAt(line, has(line, 'metric') ? 'metric' : 'metrics');
  const single = all.filter(([, value]) => typeof value !== 'object');
  return {
    metrics: new Map(single.map(([name, value]) => [name, toScore(value) ?? NaN])),
    row: {
      task_id: toText(valueAt(doc, 'id')) || String(place),
      content: input === undefined ? undefined : hashJson([input, right]),
      ...labelsIn(context, valueAt(doc, 'specific'), doc),
      ...textsOf(context, input, reply),
      targets: keyOf(right),
      answer: toText(reply),
      options: reply === undefined ? keyOf(options) : undefined,
      chance: right.length > 0 && right.length < options.length ? right.length / options.length : undefined,
    },
  };
}

/** A task's entry in a section of the results. */
const entryOf = (results: unknown, section: string, task: string): [string, unknown] | undefined =>
  entriesAt(results, section).find(([name]) => loosely(name) === loosely(task));

function importTask({ file, lines }: Part, beside: Part | undefined, context: ImportContext): ImportedLog {
  const results = beside?.results;
  const inName = /^details_(.+)_\d{4}-/.exec(baseName(file))?.[1] ?? stemOf(file);
  const [task = inName, figures] = entryOf(results, 'results', inName) ?? [];
  // The name ends with the number of worked examples in the prompt.
  const benchmark = task.replace(/\|\d+$/, '');
  const log = new ImportedLog(file, TOOL, benchmark);
  const names = lines!.flatMap(({ metrics }) => [...metrics.keys()]);
  const metric = log.chooseScore(names, context);
  if (metric === undefined && !context.withText)
    refuse('no_task_scores', 'No metric here is one number per document.', { file });

  const inPath = /(?:^|[\\/])details[\\/](.+)[\\/]$/.exec(folderOf(file, 2))?.[1];
  const solver = toText(valueAt(results, 'config_general.model_name')) ?? inPath ?? stemOf(file);
  const timestamp = dateOf(file);
  for (const { metrics, row } of lines!)
    log.rows.push({ ...row, solver, score: toNumber(metrics.get(log.scoredBy)) ?? null, timestamp });
  log.readWith(beside, 'its results file too, or the folder above both, to learn the model and its figure');

  const [, config] =
    entryOf(results, 'config_tasks', task) ?? entryOf(results, 'config_tasks', benchmark) ?? [];
  const declared = [...listAt(config, 'metrics'), ...listAt(config, 'metric')].find((each) =>
    listAt(each, 'metric_name').includes(metric),
  );
  const higher = valueAt(declared, 'higher_is_better');
  const direction = valueAt(higher, log.scoredBy) ?? higher;
  if (typeof direction === 'boolean') log.lowerIsBetter = !direction;
  checkFigure(log, valueAt(figures, log.scoredBy));
  return log;
}

/** `all` is the plain mean over the tasks that have a metric. */
function checkOverall(results: unknown, logs: readonly ImportedLog[]): void {
  const tasks = entriesAt(results, 'results').filter(
    ([name]) => name !== 'all' && !name.includes(':_average'),
  );
  for (const [metric, members] of groupBy(logs, ({ scoredBy }) => scoredBy)) {
    if (tasks.filter(([, figures]) => has(figures, metric)).length !== members.length) continue;
    const reported = valueAt(valueAt(results, 'results.all'), metric);
    checkGroup(members, { name: 'all', reported, isWholeRun: members.length === logs.length });
  }
}

/** Runs of one date are told apart by the model's name, which is in their paths. */
function resultsOf({ file }: Part, summaries: readonly Part[]): Part | undefined {
  if (summaries.length === 1) return summaries[0];
  return summaries.find((summary) => {
    const folder = folderOf(summary.file);
    const details = folder.replace(/results(?=[\\/])(?!.*results[\\/])/, 'details');
    return details === folderOf(file, 2) || folder === folderOf(file);
  });
}

/** The details files of lighteval, with the results file of the same date. */
export const lighteval: Format<Part> = {
  detect: (source) =>
    isResults(source.content) ||
    has(firstRow(source), 'doc', 'metric', 'model_response') ||
    has(firstRow(source), 'doc.id', 'metric') ||
    has(firstRow(source), 'example', 'metrics', 'full_prompt'),

  read: ({ file, content }, context) =>
    isResults(content)
      ? { file, results: content }
      : { file, lines: (content as unknown[]).map((line, place) => readLine(line, place, context)) },

  join: (parts, context) =>
    [...groupBy(parts, ({ file }) => dateOf(file))].flatMap(([date, dated]) => {
      const summaries = date === undefined ? [] : dated.filter(({ results }) => results);
      const details = dated.filter(({ lines }) => lines);
      return [...groupBy(details, (part) => resultsOf(part, summaries))].flatMap(([beside, own]) => {
        const logs = own.map((part) => importTask(part, beside, context));
        checkOverall(beside?.results, logs);
        return logs;
      });
    }),
};
