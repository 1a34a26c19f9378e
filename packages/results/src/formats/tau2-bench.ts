import { groupBy, hashJson } from '@floor/core';
import * as z from 'zod';
import { checkFigure } from '../run-log/check-figure.js';
import { ImportedLog } from '../imported-log.js';
import { folderOf, has, type ImportContext, labelsIn, type Format, parseAs } from '../format.js';
import { anything, optionalText, taskId } from './fields.js';
import { READ_ONLY } from './tau-bench.js';

const id = taskId.transform(String);
const list = z.array(z.unknown()).nullish();
const simulationSchema = z.object({
  task_id: id,
  trial: z.number().nullish(),
  start_time: optionalText,
  termination_reason: optionalText,
  agent_cost: z.number().nullish(),
  reward_info: z.object({ reward: z.number().nullish() }).nullish(),
  // In a folder's index.
  reward: z.number().nullish(),
});
const taskSchema = z.looseObject({
  id,
  user_scenario: z.object({ instructions: anything }).nullish(),
  evaluation_criteria: z
    .object({
      actions: z.array(z.object({ name: z.string() })).nullish(),
      communicate_info: list,
      env_assertions: list,
      nl_assertions: list,
      reward_basis: z.array(z.string()).default(['DB', 'COMMUNICATE']),
    })
    .nullish(),
});
const resultsSchema = z.object({
  timestamp: optionalText,
  info: z.object({
    num_trials: z.number().default(1),
    agent_info: z.object({ llm: optionalText, implementation: z.string().default('agent') }),
    environment_info: z.object({ domain_name: z.string() }),
  }),
  tasks: z.array(taskSchema).default([]),
  simulations: z.array(simulationSchema).default([]),
  simulation_index: z.array(simulationSchema).nullish(),
});
type Part = {
  file: string;
  results?: z.infer<typeof resultsSchema>;
  simulation?: z.infer<typeof simulationSchema>;
};

const isResults = (content: unknown): boolean => has(content, 'info.agent_info', 'info.environment_info');

/** Doing nothing passes a task if each part of its reward asks for nothing. */
function noopPasses({ evaluation_criteria: criteria }: z.infer<typeof taskSchema>): boolean | undefined {
  if (!criteria) return undefined;
  const asked = new Map<string, unknown[] | null | undefined>([
    ['DB', criteria.actions?.filter(({ name }) => !READ_ONLY.test(name))],
    ['ACTION', criteria.actions],
    ['COMMUNICATE', criteria.communicate_info],
    ['ENV_ASSERTION', criteria.env_assertions],
    ['NL_ASSERTION', criteria.nl_assertions],
  ]);
  return criteria.reward_basis.every((part) => !asked.get(part)?.length);
}

function importRun({ file, results }: Part, beside: readonly Part[], context: ImportContext): ImportedLog {
  const { info, tasks, timestamp, simulations, simulation_index: index } = results!;
  const domain = info.environment_info.domain_name;
  const solver = info.agent_info.llm ?? info.agent_info.implementation;
  const log = new ImportedLog(file, 'tau2-bench', domain);
  log.scoredBy = 'reward';
  if (simulations.length === 0) log.companions = beside.map((part) => part.file);
  const places = [simulations, beside.map(({ simulation }) => simulation!), index ?? []];
  const byId = new Map(tasks.map((task) => [task.id, task]));

  for (const own of places.find(({ length }) => length > 0) ?? []) {
    const error = own.termination_reason === 'infrastructure_error' ? 'infrastructure error' : undefined;
    const score = error ? null : (own.reward_info?.reward ?? own.reward ?? null);
    const about = { cost: own.agent_cost ?? undefined, timestamp: own.start_time ?? timestamp ?? undefined };
    log.rows.push({ task_id: own.task_id, solver, score, error, run: own.trial?.toString(), ...about });
  }
  log.addMissing(byId.keys(), info.num_trials, solver);
  for (const row of log.rows) {
    const task = byId.get(row.task_id);
    if (!task) continue;
    Object.assign(row, labelsIn(context, task));
    if (task.user_scenario) row.content = hashJson(task.user_scenario.instructions);
    // Which tools change nothing is known for these domains.
    if (['airline', 'retail', 'telecom'].includes(domain)) row.noopPasses = noopPasses(task);
  }
  checkFigure(log, undefined);
  return log;
}

/** tau2-bench's results, in one file or with a folder of simulations. */
export const tau2Bench: Format<Part> = {
  detect: ({ content }) => isResults(content) || has(content, 'task_id', 'termination_reason', 'start_time'),
  sideFiles: /^(artifacts|tasks)\//,

  read: (source) =>
    isResults(source.content)
      ? { file: source.file, results: parseAs(resultsSchema, source, 'tau2-bench') }
      : { file: source.file, simulation: parseAs(simulationSchema, source, 'tau2-bench') },

  join(parts, context) {
    const single = parts.filter(({ simulation }) => simulation);
    const simulations = groupBy(single, ({ file }) => folderOf(file, 2));
    return parts
      .filter(({ results }) => results)
      .map((part) => importRun(part, simulations.get(folderOf(part.file)) ?? [], context));
  },
};
