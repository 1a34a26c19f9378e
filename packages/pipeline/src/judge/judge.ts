import {
  countOf,
  type GivenOptions,
  type JobControls,
  optionName,
  pickOptions,
  refuse,
  type Row,
  tableOf,
} from '@floor/core';
import { type InputFile, readTable, writeCsv } from '@floor/io';
import { judgeMetrics, judgeOptions, type JudgeResult } from '@floor/judge-metrics';
import { judgeReport } from '@floor/report/judge';
import { judgmentImporter } from '@floor/results';
import { type Environment, readIfThere } from '../environment.js';
import type { Outcome } from '../outcome.js';
import { addFiles } from '../read-logs.js';
import { refuseCopies } from '../refuse-copies.js';
import { frozenPlan } from './freeze-plan.js';

const SAMPLE_SIZE = 60;

/** The files that flags name, beside the judgments. */
export interface JudgeFiles {
  categories?: InputFile;
  human?: InputFile;
  /** The name for a sheet of rows for people to label. */
  emitSample?: string | undefined;
  plan?: InputFile;
  /** The plan's lock, which `planLockName` names. */
  lock?: InputFile;
}

export type JudgeOptions = GivenOptions<typeof judgeOptions> & JudgeFiles;

/** Judgment files in; the scores, the checks on the judge and their report out. */
export async function runJudge(
  files: readonly InputFile[],
  options: JudgeOptions = {},
  { signal, onProgress }: JobControls = {},
  withTexts = (row: Row): Row => row,
): Promise<Outcome<JudgeResult>> {
  refuseCopies(files, 'a second run');
  const plan = frozenPlan(options);
  const importer = judgmentImporter(options);
  const warnings = await addFiles(importer, files);
  const categories = options.categories && (await readTable(options.categories));
  const human = options.human && (await readTable(options.human));

  const { emitSample } = options;
  const sampleSize = emitSample === undefined ? undefined : (options.sampleSize ?? SAMPLE_SIZE);
  const given = { ...pickOptions(judgeOptions, options), sampleSize, categories, human, plan };
  const { sample, ...result } = judgeMetrics(importer, { ...given, signal, onProgress });
  result.warnings.push(...warnings, ...[categories, human].flatMap((table) => table?.warnings ?? []));
  for (const { file, grading } of result.inputs) {
    if (grading?.firstError === undefined) continue;
    const message = `${file} has ${countOf(grading.failures.request_failed ?? 0, 'failed request')}. The first: ${grading.firstError}`;
    result.warnings.push({ code: 'run_errors', message });
  }
  const sheet = sample?.map(withTexts);
  const good = result.verdict === 'MEASURED' || result.verdict === 'BAR_MET';
  const written = sheet ? [{ name: emitSample!, content: writeCsv(tableOf(sheet).columns, sheet) }] : [];
  return { result, good, report: judgeReport(result, result.checks, sample && emitSample), files: written };
}

/** A command that scored nothing has measured nothing, and ends as bad input does. */
export function requireScores(outcome: Outcome<JudgeResult>): Outcome<JudgeResult> {
  const { systems, inputs } = outcome.result;
  if (systems.length === 0 || systems.some(({ items }) => items > 0)) return outcome;
  const { file, grading } = inputs[0]!;
  const causes = Object.entries(grading?.failures ?? {}).map(([cause, count]) => `${count} ${cause}`);
  const first = grading?.firstError === undefined ? '' : `\nThe first error: ${grading.firstError}`;
  const form = grading?.failures.no_score
    ? ` A reply must end as the prompt asks, which ${optionName('dryRun')} shows. For another form, give ${optionName('rubric')} and ${optionName('scorePattern')}.`
    : '';
  const advice = grading
    ? ` The judgments that failed (${causes.join(', ')}) are in the log, with the judge's replies.${form} After mending the cause, grade with ${optionName('retryErrors')} or another ${optionName('out')}.`
    : '';
  refuse('no_scores', `No item has all of its judgments.${advice}${first}`, { file });
}

/** A sheet that people may have begun to fill in is never replaced. */
export async function keepFilledSheet({ files: [sheet] }: Outcome, environment: Environment): Promise<void> {
  const there = sheet && (await readIfThere(environment, sheet.name, { replaceable: true }));
  if (!there || new TextDecoder().decode(there.bytes) === sheet.content) return;
  const message = `It is there already, and may hold labels. Choose another ${optionName('emitSample')}.`;
  refuse('output_exists', message, { file: there.name, option: 'emitSample' });
}
