import {
  baseName,
  countOf,
  distinct,
  groupBy,
  listSome,
  refuse,
  toNumber,
  toText,
  valueAt,
} from '@floor/core';
import { sum } from '@floor/stats';
import { checkFigure, checkGroup, type Explanation, figureOf } from '../run-log/check-figure.js';
import { ImportedLog } from '../imported-log.js';
import {
  firstRow,
  folderOf,
  has,
  type ImportContext,
  type Format,
  type LogSource,
  stemOf,
} from '../format.js';
import { entriesAt } from './fields.js';
import { type LmEvalSample, readLmEvalSamples } from './lm-eval-samples.js';

type Part = { file: string; samples?: LmEvalSample[]; results?: unknown };

const SAMPLES_NAME = /^samples_(.+)_(\d{4}-\d\d-\d\dT[\d.-]*\d)\.jsonl?(\.gz)?$/;
// A row holds these as a log-likelihood, and the tool's figure is not their mean.
const LIKELIHOOD = /^((word_|byte_)?perplexity|bits_per_byte)(,|$)/;
// Rounding makes a few ties in any run.
const MOST_TIED = 0.25;

/** The file of aggregates, which has no rows of its own but names the model and the time of its samples. */
const isResults = ({ content }: LogSource): boolean =>
  has(content, 'results', 'configs') || has(content, 'results', 'n-samples');

/** A results file has its samples' date in its name, and lies in their folder unless they were moved. */
function resultsByFolder(dated: readonly Part[]): (file: string) => Part | undefined {
  const results = new Map(dated.filter((part) => part.results).map((part) => [folderOf(part.file), part]));
  const withSamples = new Set(dated.filter((part) => part.samples).map((part) => folderOf(part.file)));
  const unclaimed = [...results].filter(([folder]) => !withSamples.has(folder));
  return (file) => results.get(folderOf(file)) ?? (unclaimed.length === 1 ? unclaimed[0]![1] : undefined);
}

/** Older files do not name a row's filter, but list every document once per filter, in the filters' order. */
function filtersOf(samples: readonly LmEvalSample[], declared: unknown): string[] {
  const seen = new Map<string, number>();
  return samples.map(({ row, filter }) => {
    const turn = seen.get(row.task_id) ?? 0;
    seen.set(row.task_id, turn + 1);
    return filter ?? toText(valueAt(declared, String(turn))) ?? (turn === 0 ? 'none' : `filter-${turn + 1}`);
  });
}

function importTask(
  file: string,
  samples: LmEvalSample[],
  results: Part | undefined,
  context: ImportContext,
) {
  const task = SAMPLES_NAME.exec(baseName(file))?.[1] ?? stemOf(file);
  const about = (section: string): unknown => valueAt(valueAt(results?.results, section), task);
  const solver = toText(valueAt(results?.results, 'model_name')) || stemOf(file);
  const timestamp = toText(valueAt(results?.results, 'date'));
  const log = new ImportedLog(file, 'lm-evaluation-harness', task);

  const filters = filtersOf(samples, valueAt(about('configs'), 'filter_list.name'));
  const names = new Set(
    samples.flatMap(({ metrics }, at) => Object.keys(metrics).map((name) => `${name},${filters[at]!}`)),
  );
  const meansFirst = [...names].sort((a, b) => Number(LIKELIHOOD.test(a)) - Number(LIKELIHOOD.test(b)));
  const chosen = log.chooseScore(meansFirst, context);
  if (chosen === undefined && !context.withText) {
    const message =
      'No metric here is one number per document. BLEU, F1 and perplexity are not means over tasks.';
    refuse('no_task_scores', message, { file });
  }
  const [metric = '', filter = filters[0]] = chosen?.split(/,(.*)/s) ?? [];
  const byLikelihood = valueAt(about('configs'), 'output_type') === 'multiple_choice';
  for (const [at, { row, metrics }] of samples.entries()) {
    if (filters[at] !== filter) continue;
    const sample = { ...row, solver, score: toNumber(metrics[metric]) ?? null, timestamp };
    // Other metrics pick another option than the likeliest, and without the options a target is only a place.
    if (row.chance !== undefined && metric !== 'acc') sample.answer = undefined;
    if (byLikelihood && row.chance === undefined) sample.targets = undefined;
    log.rows.push(sample);
  }
  if (byLikelihood && log.rows.every(({ chance }) => chance === undefined))
    log.keyDoubt = 'its options are scored by likelihood, and the log does not tell which is right';
  // A model with no preference gets the first option, which some data sets always make the right one.
  const tied = log.rows.filter((row) => row.tied && row.score).length;
  if (tied > MOST_TIED * sum(log.rows.map(({ score }) => score ?? 0))) {
    const message = `${countOf(tied, 'right answer')} came from options of equal likelihood, where the first is taken.`;
    log.doubts.push({ code: 'tied_options', message });
  }

  const documents = distinct(log.rows, 'task_id').length;
  log.expectCount(toNumber(valueAt(about('n-samples'), 'effective')), 'document', documents);
  const lacking = 'its results file too, or the folder, to learn the model, the time and whether it is whole';
  log.readWith(results, lacking);
  if (!results) log.keyDoubt = 'without its results file, nothing shows that its targets are answers';
  const higher = valueAt(about('higher_is_better'), metric);
  const explanations: Explanation[] = [];
  if (LIKELIHOOD.test(metric)) {
    log.lowerIsBetter = false;
    log.warn({ log_likelihood: `${metric} is read as each document's log-likelihood, so higher is better.` });
    const perplexity = Math.exp(-(figureOf(log.rows) ?? NaN));
    explanations.push(['the tool gives e to the minus mean log-likelihood', perplexity]);
  } else if (typeof higher === 'boolean') log.lowerIsBetter = !higher;
  checkFigure(log, valueAt(about('results'), log.scoredBy), { explanations });
  return log;
}

/** Checks each group whose tasks were all read. The tool averages a group over its tasks, not its subgroups. */
function checkGroups(results: unknown, logs: readonly ImportedLog[]): void {
  const subtasks = new Map(entriesAt(results, 'group_subtasks'));
  const byTask = new Map(logs.map((log) => [log.benchmark, log]));
  for (const name of subtasks.keys()) {
    // A set also visits what is added to it, and each name only once.
    const below = new Set([name]);
    for (const each of below)
      for (const member of [subtasks.get(each) ?? []].flat()) below.add(toText(member) ?? '');
    const tasks = [...below].filter((each) => [subtasks.get(each) ?? []].flat().length === 0);
    const members = tasks.flatMap((task) => byTask.get(task) ?? []);
    const metric = members[0]?.scoredBy ?? '';
    if (members.length < tasks.length || members.some(({ scoredBy }) => scoredBy !== metric)) continue;
    const reported = valueAt(valueAt(valueAt(results, 'results'), name), metric);
    checkGroup(members, { name, reported, isWholeRun: members.length === logs.length });
  }
}

function warnOfTasksLeftOut(results: unknown, logs: readonly ImportedLog[]): void {
  const read = new Set(logs.map(({ benchmark }) => benchmark));
  const lacking = entriesAt(results, 'n-samples').flatMap(([task]) => (read.has(task) ? [] : task));
  const message = `its run also has ${listSome(lacking)}, whose samples were not given and are in no figure.`;
  logs[0]!.warn({ tasks_without_samples: lacking.length && message });
}

/** The samples files of lm-evaluation-harness, with their results file. A samples file may come in pieces. */
export const lmEval: Format<Part> = {
  detect: (source) =>
    isResults(source) ||
    has(firstRow(source), 'doc_id', 'filtered_resps') ||
    has(firstRow(source), 'doc_id', 'doc_hash'),

  read: (source, context) =>
    isResults(source)
      ? { file: source.file, results: source.content }
      : { file: source.file, samples: readLmEvalSamples(source, context) },

  join(parts, context) {
    const byDate = groupBy(parts, ({ file }) => /\d{4}-\d\d-\d\dT[\d.-]*\d/.exec(baseName(file))?.[0]);
    return [...byDate].flatMap(([date, dated]) => {
      const resultsFor = resultsByFolder(date === undefined ? [] : dated);
      const pieces = dated.filter(({ samples }) => samples);
      return [...groupBy(pieces, ({ file }) => resultsFor(file))].flatMap(([results, own]) => {
        const logs = [...groupBy(own, ({ file }) => file)].map(([file, ofFile]) => {
          const samples = ofFile.flatMap((piece) => piece.samples!);
          return importTask(file, samples, results, context);
        });
        checkGroups(results?.results, logs);
        warnOfTasksLeftOut(results?.results, logs);
        return logs;
      });
    });
  },
};

/**
 * The path of the results file that goes with a samples file of lm-evaluation-harness; undefined for any other.
 *
 * @example
 * lmEvalResultsFile('m/samples_arc_2026-01-21T03-44-18.4.jsonl'); // m/results_2026-01-21T03-44-18.4.json
 */
export function lmEvalResultsFile(samplesFile: string): string | undefined {
  const name = baseName(samplesFile);
  const date = SAMPLES_NAME.exec(name)?.[2];
  return date && `${samplesFile.slice(0, -name.length)}results_${date}.json`;
}
