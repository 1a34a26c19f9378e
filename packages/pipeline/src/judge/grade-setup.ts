import {
  optionName,
  present,
  quote,
  refuse,
  sha256,
  type Table,
  tableOf,
  toText,
  type Warning,
} from '@floor/core';
import { type InputFile, readTable, readText } from '@floor/io';
import { type Plan, type PlanViolation, readRubric, type Rubric } from '@floor/judge-metrics';
import type { GradeFiles, GradeOptions } from './grade-options.js';

/** The options, with what a plan fixes filled in. */
export const underPlan = (options: GradeOptions, plan: Plan | undefined): GradeOptions => ({
  ...(plan && {
    scale: plan.scale,
    reference: plan.reference,
    seed: plan.seed,
    scorePattern: plan.scorePattern,
    floor: plan.floors,
    repeats: plan.minRuns,
  }),
  ...options,
});

export const rubricOf = ({ rubric }: GradeFiles, { scale, scorePattern }: GradeOptions): Rubric =>
  readRubric({ text: rubric && readText(rubric), file: rubric?.name, scale, scorePattern });

/** Where a grading would not be the one that a plan fixes. These are found before the judge is asked anything. */
export function departuresFrom(plan: Plan, rubric: Rubric, options: GradeOptions): PlanViolation[] {
  const { model, floor = [], dryRun } = options;
  const unjudged = floor.includes('all') ? [] : (plan.floors ?? []).filter((name) => !floor.includes(name));
  const departures = Object.entries({
    rubric: rubric.hash !== (plan.rubricHash ?? rubric.hash) && 'The rubric is not the one that was frozen.',
    judge:
      model !== (plan.judge ?? model) &&
      !(dryRun && model === undefined) &&
      `${optionName('model')} is ${quote(model)}, and the plan's "judge" is ${quote(plan.judge)}.`,
    floors:
      unjudged.length && `${optionName('floor')} leaves out ${unjudged.join(' and ')}, which "floors" names.`,
  });
  return present(
    departures.map(([field, message]) => message && { code: 'flag_contradicts_plan', field, message }),
  );
}

/** Gives each row of a run log its task's question and target. */
async function joinPack(log: Table, pack: InputFile): Promise<Table> {
  const hash = sha256(pack.bytes);
  if (log.rows.some((row) => (row.pack ?? hash) !== hash)) {
    const message = `This is not the pack that ${log.file} was run on.`;
    refuse('pack_changed', message, { file: pack.name, option: 'pack' });
  }
  const { loadTasks } = await import('../run/read-tasks.js');
  const tasks = new Map(
    (await loadTasks({ pack }, { targetLists: 'any' }, true)).tasks.map((task) => [task.id, task]),
  );
  const rows = log.rows.map((row) => {
    const task = tasks.get(toText(row.task_id) ?? '');
    return { ...row, input: task?.input, target: task?.targets };
  });
  return tableOf(rows, log.file);
}

/** A table of answers, or a log of `floor run` with its questions. */
export async function loadAnswers(
  { answers, pack }: GradeFiles,
  { questionKey }: GradeOptions,
): Promise<Table & { warnings: readonly Warning[] }> {
  const table = await readTable(answers);
  if (pack) return { ...(await joinPack(table, pack)), warnings: table.warnings };
  if (table.columns.includes('solver_hash') && !table.columns.includes(questionKey ?? 'input')) {
    const message = `This run log does not hold its questions. Give its tasks with ${optionName('pack')}.`;
    refuse('missing_column', message, { file: table.file, option: 'pack' });
  }
  return table;
}
