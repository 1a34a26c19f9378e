import { groupBy, present, valueAt } from '@floor/core';
import * as z from 'zod';
import { folderOf, type Format, has, type ImportContext, labelsIn, parseAs, totalAt } from '../format.js';
import { ImportedLog } from '../imported-log.js';
import { checkFigure } from '../run-log/check-figure.js';
import { anything, entriesAt, listOf, optionalText, withFields } from './fields.js';

const trialSchema = z.object({
  task_name: z.string(),
  trial_name: optionalText,
  source: optionalText,
  agent_result: anything,
  config: anything,
  started_at: optionalText,
  agent_info: z.object({
    name: z.string(),
    version: anything,
    model_info: z.object({ name: z.string() }).nullish(),
  }),
  verifier_result: z.object({ rewards: z.record(z.string(), z.number()).nullish() }).nullish(),
  exception_info: z.object({ exception_type: z.string().default('error') }).nullish(),
  reward_valid: z.boolean().optional(),
});
const evalSchema = withFields('reward_stats', 'exception_stats').extend({ metrics: listOf(z.unknown()) });
const jobSchema = z.object({
  n_total_trials: z.number(),
  stats: z.object({ evals: z.record(z.string(), evalSchema).default({}) }),
  trial_results: listOf(trialSchema),
});
type Trial = z.infer<typeof trialSchema>;
type Part = { file: string; trial?: Trial; job?: z.infer<typeof jobSchema> };

const isTrial = (content: unknown): boolean => has(content, 'task_name', 'agent_info.name');
const agentOf = ({ agent_info: agent }: Trial): string[] => present([agent.name, agent.model_info?.name]);
/** The key of a trial's agent and data set in the job's statistics. */
const evalKeyOf = (trial: Trial): string => [...agentOf(trial), trial.source ?? 'adhoc'].join('__');

/** The trials that a job counts. Its folder may also hold those of an earlier try. */
function countedBy(job: Part['job'], trials: readonly Trial[]): readonly Trial[] {
  const names = new Set(
    Object.values(job?.stats.evals ?? {}).flatMap((stats) =>
      [
        ...entriesAt(stats, 'reward_stats').flatMap(([, byValue]) => Object.entries(byValue ?? {})),
        ...entriesAt(stats, 'exception_stats'),
      ].flatMap(([, listed]): unknown => listed),
    ),
  );
  return names.size >= (job?.n_total_trials ?? Infinity)
    ? trials.filter(({ trial_name: name }) => !name || names.has(name))
    : trials;
}

function importJob(folder: string, parts: readonly Part[], context: ImportContext): ImportedLog[] {
  const { file = folder || parts[0]!.file, job } = parts.find((part) => part.job) ?? {};
  const own = parts.flatMap(({ trial }) => trial ?? []);
  const trials = own.length > 0 ? countedBy(job, own) : (job?.trial_results ?? []);

  return Array.from(groupBy(trials, evalKeyOf), ([key, alike]) => {
    const log = new ImportedLog(file, 'Harbor', alike[0]!.source ?? undefined);
    log.companions = parts.map((part) => part.file);
    log.agent = [folderOf(folder, 2), alike[0]!.agent_info.version, valueAt(alike[0]!.config, 'agent')];
    const names = new Set(alike.flatMap((trial) => Object.keys(trial.verifier_result?.rewards ?? {})));
    const chosen = log.chooseScore([...(names.has('reward') ? ['reward'] : []), ...names], context) ?? '';
    for (const trial of alike) {
      // An agent that runs out of time is still graded, so an exception alone does not undo a reward.
      const score = trial.reward_valid === false ? undefined : trial.verifier_result?.rewards?.[chosen];
      log.rows.push({
        task_id: trial.task_name,
        solver: agentOf(trial).join(' + '),
        // The job counts a trial with no reward as 0.
        score: score ?? (trial.reward_valid === false || !trial.exception_info ? null : 0),
        error: score === undefined ? (trial.exception_info?.exception_type ?? 'no reward') : undefined,
        cost: totalAt([trial.agent_result], 'cost_usd'),
        tokens: totalAt([trial.agent_result], 'n_input_tokens', 'n_output_tokens'),
        timestamp: trial.started_at ?? undefined,
        ...labelsIn(context, trial),
      });
    }
    log.expectCount(job?.n_total_trials, 'trial', trials.length);
    log.readWith(job && { file }, "the job's result.json too, to learn whether it is whole");
    const metric = names.size > 1 ? chosen : 'mean';
    const reported = job?.stats.evals[key]?.metrics
      .map((each) => valueAt(each, metric))
      .find((each) => each !== undefined);
    checkFigure(log, reported, { metric });
    return log;
  });
}

/** A job of Harbor: the result of each trial, and the job's own. */
export const harbor: Format<Part> = {
  detect: ({ content }) => isTrial(content) || has(content, 'n_total_trials', 'stats'),
  sideFiles:
    /^([^/]+\/)?((config|lock|analysis)\.json|[^/]*\.txt|(agent|user-agent|verifier|artifacts|steps)\/.*)$/,

  read: (source) =>
    isTrial(source.content)
      ? { file: source.file, trial: parseAs(trialSchema, source, 'Harbor') }
      : { file: source.file, job: parseAs(jobSchema, source, 'Harbor') },

  join: (parts, context) =>
    [...groupBy(parts, ({ file, trial }) => folderOf(file, trial ? 2 : 1))].flatMap(([folder, own]) =>
      importJob(folder, own, context),
    ),
};
