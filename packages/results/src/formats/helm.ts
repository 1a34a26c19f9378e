import { baseName, countOf, groupBy, toNumber, toText } from '@floor/core';
import * as z from 'zod';
import { checkFigure } from '../run-log/check-figure.js';
import { ImportedLog } from '../imported-log.js';
import {
  firstRow,
  folderOf,
  has,
  type ImportContext,
  type Format,
  type LogSource,
  labelsIn,
  parseAs,
  stemOf,
  textsOf,
} from '../format.js';
import { anything, listOf, optionalText, withFields } from './fields.js';
import type { ResultRow } from '../row.js';

const TOOL = 'HELM';
const nameSchema = withFields('sub_split', 'perturbation').extend({ name: z.string(), split: optionalText });
const statsSchema = z.array(z.object({ name: nameSchema, mean: anything }));
const instancesSchema = z.array(
  z.object({
    instance_id: z.string(),
    train_trial_index: z.number().default(0),
    perturbation: anything,
    stats: statsSchema,
  }),
);
const specSchema = z.object({
  name: z.string(),
  adapter_spec: z.object({ model: z.string(), method: z.string().default('') }),
});
const referenceSchema = z.object({ output: z.object({ text: z.string() }), tags: z.array(z.string()) });
const requestSchema = z.object({
  instance: z.looseObject({
    id: z.string(),
    input: withFields('text').optional(),
    references: listOf(referenceSchema),
  }),
  train_trial_index: z.number().default(0),
  output_mapping: z.record(z.string(), z.string()).nullish(),
  result: z.object({ request_datetime: anything, completions: listOf(withFields('text')) }).nullish(),
});
const stateSchema = z.object({ request_states: z.array(requestSchema) });
interface Part {
  file: string;
  instances?: z.infer<typeof instancesSchema>;
  stats?: z.infer<typeof statsSchema>;
  spec?: z.infer<typeof specSchema>;
  /** What the requests add to each row, by trial and id. */
  requests?: Map<string, Partial<ResultRow>>;
}

// The files do not say which metric leads a scenario. These are the usual ones, the most particular first.
const LEADING = [
  'final_number_exact_match',
  'math_equiv_chain_of_thought',
  'math_equiv',
  'chain_of_thought_correctness',
  'ifeval_strict_accuracy',
  'f1_score',
  'quasi_exact_match',
  'exact_match',
];
export const leadingMetrics = (isChoice: boolean): string[] =>
  isChoice ? ['chain_of_thought_correctness', 'exact_match'] : LEADING;
const BOOKKEEPING =
  /^(num_|finish_reason_|training_|inference_|batch_size|prompt_truncated|max_prob|logprob)/;

const kindOf = (source: LogSource): Exclude<keyof Part, 'file'> | undefined => {
  if (has(firstRow(source), 'instance_id', 'stats.0.name.name')) return 'instances';
  if (has(firstRow(source), 'name.name', 'count')) return 'stats';
  if (has(source.content, 'adapter_spec', 'request_states')) return 'requests';
  return has(source.content, 'adapter_spec', 'name') ? 'spec' : undefined;
};

function readRequests(source: LogSource, context: ImportContext): Part['requests'] {
  const states = parseAs(stateSchema, source, TOOL).request_states.filter(
    ({ instance }) => !instance.perturbation,
  );
  return new Map(
    states.map(({ instance, train_trial_index: trial, output_mapping: letters, result }) => {
      const { references } = instance;
      const right = references
        .filter(({ tags }) => tags.includes('correct'))
        .map(({ output }) => output.text);
      const reply = result?.completions[0]?.text;
      const row = {
        timestamp: toText(result?.request_datetime),
        ...labelsIn(context, instance.extra_data, instance),
        ...textsOf(context, instance.input?.text, reply),
        targets: letters ? Object.keys(letters).filter((letter) => right.includes(letters[letter]!)) : right,
        answer: toText(reply),
        chance: right.length < references.length ? right.length / references.length : undefined,
      };
      return [`${trial}/${instance.id}`, row];
    }),
  );
}

function importRun(parts: readonly Part[], context: ImportContext): ImportedLog[] {
  const { instances, stats, spec, requests } = parts.reduce((all, part) => ({ ...all, ...part }));
  if (!instances) return [];
  const { file } = parts.find((part) => part.instances)!;
  const benchmark = spec?.name.replace(/(?<=[:,])model(_deployment)?=[^,]*,?/g, '').replace(/[:,]$/, '');
  const log = new ImportedLog(file, TOOL, benchmark);
  log.companions = parts.map((part) => part.file);
  const solver = spec?.adapter_spec.model ?? (baseName(folderOf(file).slice(0, -1)) || stemOf(file));
  log.readWith(spec && { file }, 'its whole folder, to learn the model and the benchmark');

  const plain = instances
    .filter(({ perturbation }) => !perturbation)
    .map((instance) => ({ ...instance, stats: instance.stats.filter(({ name }) => !name.perturbation) }))
    .filter((instance) => instance.stats.length > 0);
  const splits = groupBy(plain, (instance) => instance.stats[0]!.name.split ?? undefined);
  const split = splits.has('test') ? 'test' : [...splits.keys()][0];
  const own = splits.get(split) ?? [];
  const unread = plain.length - own.length;
  const message = `the ${split ?? 'first'} split is read, and ${countOf(unread, 'instance')} of others left out.`;
  log.warn({ other_split: unread && message });

  const names = new Set(own.flatMap((instance) => instance.stats.map(({ name }) => name.name)));
  const method = spec?.adapter_spec.method ?? 'multiple_choice';
  const leading = leadingMetrics(method.startsWith('multiple_choice')).filter((name) => names.has(name));
  const others = [...names].filter((name) => !BOOKKEEPING.test(name) || name === context.options.scoreKey);
  const metric = log.chooseScore([...leading, ...others], context);

  // Each metric class writes an entry of its own for an instance.
  const byInstance = groupBy(own, (instance) => `${instance.train_trial_index}/${instance.instance_id}`);
  for (const [key, entries] of byInstance) {
    const { instance_id: task_id, train_trial_index: run } = entries[0]!;
    const stat = entries.flatMap((entry) => entry.stats).find(({ name }) => name.name === metric);
    const score = toNumber(stat?.mean) ?? null;
    // Where each option is a request of its own, a completion is no answer.
    const separate = method.includes('separate') && { answer: undefined, output: undefined };
    log.rows.push({ ...requests?.get(key), ...separate, task_id, solver, score, run: String(run) });
  }
  const whole = stats?.filter(
    ({ name }) => (name.split ?? undefined) === split && !name.sub_split && !name.perturbation,
  );
  const overall = (wanted?: string) => toNumber(whole?.find(({ name }) => name.name === wanted)?.mean);
  log.expectCount(overall('num_instances'), 'instance', new Set(log.rows.map((row) => row.task_id)).size);
  checkFigure(log, overall(metric));
  return [log];
}

/** The folder of one HELM run. */
export const helm: Format<Part> = {
  detect: (source) => kindOf(source) !== undefined,
  sideFiles: /^(scenario|instances|display_\w+)\.json$/,

  read(source, context) {
    const { file } = source;
    const kind = kindOf(source);
    if (kind === 'instances') return { file, instances: parseAs(instancesSchema, source, TOOL) };
    if (kind === 'stats') return { file, stats: parseAs(statsSchema, source, TOOL) };
    return kind === 'spec'
      ? { file, spec: parseAs(specSchema, source, TOOL) }
      : { file, requests: readRequests(source, context) };
  },

  join: (parts, context) =>
    [...groupBy(parts, ({ file }) => folderOf(file)).values()].flatMap((own) => {
      // Two runs' files in one folder cannot be told apart, so each list of instances stands alone.
      const lists = own.filter(({ instances }) => instances);
      const runs = lists.length > 1 ? lists.map((list) => [list]) : [own];
      return runs.flatMap((run) => importRun(run, context));
    }),
};
