import {
  countOf,
  groupBy,
  hashJson,
  type Model,
  optionName,
  pickOptions,
  refuse,
  type Row,
  type Warning,
  withThousands,
} from '@floor/core';
import {
  brokenPlan,
  gradingOptions,
  type GradingPlan,
  type JudgeResult,
  openPlan,
  planGrading,
  type Rubric,
  settingOptions,
} from '@floor/judge-metrics';
import { type DryRun, dryRunReport, gradeReport, judgeReport } from '@floor/report/judge';
import type { Environment } from '../environment.js';
import { refuseLog, withLog } from '../models/with-log.js';
import { workThrough } from '../models/work.js';
import type { Outcome } from '../outcome.js';
import { askJudge, type Judge, type Pending, pendingIn } from './ask-judge.js';
import { frozenPlan } from './freeze-plan.js';
import type { GradeFiles, GradeOptions } from './grade-options.js';
import { departuresFrom, loadAnswers, rubricOf, underPlan } from './grade-setup.js';

/** After this many failures and no success, the user hears of it while there is still money to save. */
const WORRYING_FAILURES = 10;

interface Grading extends GradingPlan {
  files: GradeFiles;
  rubric: Rubric;
  options: GradeOptions & { out: string };
}

function judgeOf(model: Model, name: string | undefined): Judge {
  const hash = hashJson(model.identity).slice(0, 16);
  return { model, hash, name: name ?? `judge-${hash.slice(0, 8)}` };
}

/** A system's old answers to other items would be pooled with these, and could carry them over a bar. */
function accountForOthers({ requests, options, files, warnings }: Grading, others: readonly Row[]): void {
  if (others.length === 0) return;
  const items = new Set<unknown>(requests.map(({ row }) => row.item));
  const systems = new Set<unknown>(requests.map(({ row }) => row.system));
  const isPooled = others.some(({ item, system }) => systems.has(system) && !items.has(item));
  if (isPooled && (options.bar ?? files.plan) !== undefined) {
    const remedy = `Choose another ${optionName('out')}, or hold the whole log against the bar with "floor judge".`;
    refuseLog(
      options.out,
      `The log also holds judgments of items that are not in ${files.answers.name}.`,
      remedy,
    );
  }
  const message = `${options.out} also holds ${countOf(others.length, 'judgment')} from an earlier run with other answers, floors or repeats. They are in the figures.`;
  warnings.push({ code: 'earlier_judgments', message });
}

/** Judges what the log lacks, unless this is a dry run, and gives that list. */
function fillLog(grading: Grading, environment: Environment): Promise<Pending[]> {
  const { files, rubric, options, requests } = grading;
  const inputs = [files.answers, files.rubric, files.pack, files.plan, files.lock].map((file) => file?.name);
  const place = { file: options.out, inputs, firstKeys: ['item'] };
  return withLog(environment, options, place, async ({ model, log, now }) => {
    const judge = judgeOf(model!, options.model);
    const { pending, others } = pendingIn(log, requests, judge, options.retryErrors ?? false);
    accountForOthers(grading, others);
    if (options.dryRun) return pending;
    const [done, all] = [requests.length - pending.length, countOf(requests.length, 'judgment')];
    if (done > 0) environment.notice(`${log.file} has ${withThousands(done)} of ${all}.`);

    let [failures, hasScored] = [0, false];
    const work = async ({ request, earlier }: Pending, signal: AbortSignal) => {
      const row = { ...(await askJudge(request, rubric, judge, signal)), timestamp: now() };
      if (earlier) log.replace(earlier, row);
      else log.append(row);
      hasScored ||= !('failure' in row && row.failure);
      if (!hasScored && ++failures === WORRYING_FAILURES) {
        environment.notice(`The first ${failures} judgments have failed. The replies are in ${log.file}.`);
      }
    };
    await workThrough(pending, work, 'Judging', options.concurrency, environment.controls);
    return pending;
  });
}

async function dryRun(
  grading: Grading,
  hasJudge: boolean,
  environment: Environment,
): Promise<Outcome<DryRun>> {
  const { requests, items, rubric, columns, files, options, warnings } = grading;
  const isResumed = hasJudge && environment.exists(options.out);
  const left = isResumed ? (await fillLog(grading, environment)).map(({ request }) => request) : requests;
  // A question's floors and reference come before its answers.
  const shown = requests.findLast(
    ({ prompt, row }) => prompt && row.item === requests[0]!.row.item && row.order !== 'reference-first',
  );
  const result: DryRun = {
    format: 'floor-grade-dry-run/1',
    calls: left.filter(({ prompt }) => prompt).length,
    judgments: requests.length,
    items,
    systems: [...new Set(requests.map(({ row }) => row.system))].reverse(),
    rubric: rubric.hash,
    columns: Object.fromEntries(columns),
    prompt: shown?.prompt?.() ?? '',
    warnings,
  };
  return { result, good: true, report: dryRunReport(files.answers.name, result), files: [] };
}

/** What could otherwise only be refused once every call is paid for. */
function refuseEarly({ requests, options }: Grading, hasJudge: boolean): void {
  const ways = `with ${optionName('endpoint')} and ${optionName('model')}, or with ${optionName('command')}`;
  if (!hasJudge && !options.dryRun)
    refuse('missing_flag', `Give the judge, ${ways}.`, { option: 'endpoint' });
  if (/\.(csv|tsv|xlsx|parquet|gz)$/i.test(options.out))
    refuse('bad_flag', 'A log is JSON Lines, so give it a name that ends in .jsonl.', { option: 'out' });
  const needsRatio = options.bar !== undefined && (options.metric ?? 'mean') !== 'mean';
  const message = 'There are no reference answers, so there is no ratio for the bar.';
  if (needsRatio && requests[0]!.row.reference === undefined)
    refuse('bar_not_measurable', message, { option: 'referenceKey' });
}

/** A log holds no answers, so a sheet for people takes them from the requests. */
function textsFrom({ requests }: GradingPlan): (row: Row) => Row {
  const byAnswer = groupBy(requests, ({ row }) => `${row.system}\n${row.item}`);
  return ({ item, system, ...rest }) => {
    const own = byAnswer.get(`${system as string}\n${item as string}`) ?? [];
    return { item, system, ...(own.find(({ row }) => row.run === rest.run) ?? own[0])?.texts, ...rest };
  };
}

/** `floor grade`: adds to a log the judgments that it lacks, and reports on the log as `floor judge` does. */
export async function runGrade(
  files: GradeFiles,
  given: GradeOptions,
  environment: Environment,
): Promise<Outcome<JudgeResult | DryRun>> {
  const frozen = frozenPlan(files);
  const settings = pickOptions(settingOptions, given);
  const { record, plan } = frozen ? openPlan(frozen, given) : {};
  const options = { out: 'judgments.jsonl', ...underPlan(given, plan) };
  const rubric = rubricOf(files, options);
  const violations = plan ? departuresFrom(plan, rubric, options) : (record?.violations ?? []);
  if (violations.length > 0) {
    const result = brokenPlan({ ...record!, violations });
    return { result, good: false, report: judgeReport(result), files: [] };
  }

  const table = await loadAnswers(files, options);
  const planned = planGrading(table, rubric, pickOptions(gradingOptions, options));
  const warnings: Warning[] = [...table.warnings, ...planned.warnings];
  const grading = { ...planned, files, rubric, options, warnings };
  const hasJudge = (options.command ?? options.endpoint) !== undefined;
  refuseEarly(grading, hasJudge);
  if (options.dryRun) return dryRun(grading, hasJudge, environment);

  // The code that reads logs is loaded while the judge is at work.
  const [, { keepFilledSheet, requireScores, runJudge }] = await Promise.all([
    fillLog(grading, environment),
    import('./judge.js'),
  ]);
  const log = await environment.read(options.out, { replaceable: true });
  const { plan: planFile, lock, human } = files;
  const { emitSample, sampleSize } = options;
  const judging = { ...settings, plan: planFile, lock, human, emitSample, sampleSize };
  const judged = requireScores(await runJudge([log], judging, environment.controls, textsFrom(planned)));
  await keepFilledSheet(judged, environment);
  const result = { ...judged.result, warnings: [...warnings, ...judged.result.warnings] };
  const columns = Object.fromEntries(planned.columns);
  const report = gradeReport(judgeReport(result, [], emitSample), files.answers.name, columns);
  return { ...judged, result, report };
}
