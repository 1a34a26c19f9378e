import { compareText, countOf, hashJson, isRecord, quote, refuse, toText, valueAt } from '@floor/core';
import * as z from 'zod';
import {
  folderOf,
  type Format,
  has,
  isPosition,
  labelsIn,
  parseAs,
  textsOf,
  toScore,
  totalAt,
} from '../format.js';
import { ImportedLog } from '../imported-log.js';
import type { ResultRow } from '../row.js';
import { keyOf } from '../run-log/answer-key.js';
import { checkFigure, type Explanation, figureOf } from '../run-log/check-figure.js';
import { anything, optionalNumber, optionalText, taskId } from './fields.js';
import { reduceEpochs } from './inspect-reducers.js';

const scoreSchema = z.object({ value: z.unknown(), answer: anything });
const sampleSchema = z.object({
  id: taskId,
  epoch: z.number().default(1),
  input: anything,
  choices: z.array(z.string()).nullish(),
  target: anything,
  output: anything,
  metadata: anything,
  started_at: optionalText,
  error: anything,
  invalidation: anything,
  model_usage: anything,
  // The first logs had one scorer.
  score: scoreSchema.nullish(),
  scores: z.record(z.string(), scoreSchema).nullish(),
});
const metricsSchema = z.record(z.string(), z.object({ value: anything })).optional();
const entrySchema = z.object({
  name: z.string(),
  scorer: z.string().optional(),
  reducer: optionalText,
  metrics: metricsSchema,
});
const resultsSchema = z.object({
  total_samples: z.number().optional(),
  metrics: metricsSchema,
  scores: z.array(entrySchema).optional(),
});
const logSchema = z.object({
  status: z.string().default('started'),
  plan: anything,
  eval: z.looseObject({
    task: z.string(),
    model: z.string(),
    created: z.string().optional(),
    dataset: z.object({ sample_ids: z.array(taskId).nullish() }).optional(),
    config: z.object({ epochs: optionalNumber, epochs_reducer: z.array(z.string()).nullish() }).optional(),
  }),
  results: resultsSchema.nullish(),
  samples: z.array(sampleSchema).nullish(),
});
type InspectSample = z.infer<typeof sampleSchema>;
type InspectLog = z.infer<typeof logSchema>;

const GRADES = new Map<unknown, number>([
  ['C', 1],
  ['P', 0.5],
  ['I', 0],
  ['N', 0],
]);
const UNFINISHED = new Map<string, Record<string, string>>([
  ['cancelled', { cancelled_log: 'the run was cancelled.' }],
  ['error', { failed_log: 'the run ended in an error.' }],
  ['started', { cut_off_log: 'the log is cut off: the run never finished.' }],
]);
const SPREAD = /stderr|std$|var$|^ci(_|$)/;
// An archive's summaries cut each text to about this length.
const SUMMARY_TEXT = 5000;

/** A sample's scores by scorer. A scorer that gives an object has one for each key, as `scorer.key`. */
function scoresOf(sample: InspectSample): Map<string, z.infer<typeof scoreSchema>> {
  const scores = new Map<string, z.infer<typeof scoreSchema>>();
  const given = sample.scores ?? (sample.score ? { score: sample.score } : {});
  for (const [scorer, { value, answer }] of Object.entries(given)) {
    if (!isRecord(value)) scores.set(scorer, { value, answer });
    else for (const key of Object.keys(value)) scores.set(`${scorer}.${key}`, { value: value[key], answer });
  }
  return scores;
}

/** The texts of a string, or of a message's list of parts. */
const textsIn = (content: unknown): string[] =>
  [content].flat().flatMap((part) => toText(part) ?? toText(valueAt(part, 'text')) ?? []);

const inputOf = ({ input }: InspectSample): string[] =>
  Array.isArray(input) ? input.flatMap((message) => textsIn(valueAt(message, 'content'))) : textsIn(input);

function outputOf({ output }: InspectSample): string | undefined {
  const parts = textsIn(valueAt(output, 'choices.0.message.content'));
  return parts.length > 0 ? parts.join('\n') : toText(valueAt(output, 'completion')) || undefined;
}

/**
 * Inspect numbers samples after any shuffle, and shuffled options move the target's letter. An id that is a name
 * stands for the question, which may then be reworded.
 */
function contentOf(sample: InspectSample): string | undefined {
  const question = isPosition(sample.id) ? inputOf(sample) : [String(sample.id)];
  if (question.length === 0) return undefined;
  const rest = sample.choices?.toSorted(compareText) ?? textsIn(sample.target);
  return hashJson([question, rest].map((texts) => texts.map((text) => text.slice(0, SUMMARY_TEXT))));
}

function checkAgainstResults(
  log: ImportedLog,
  parsed: InspectLog,
  unreadable: Map<ResultRow, unknown>,
): void {
  const [{ results }, { config }] = [parsed, parsed.eval];
  const own = (results?.scores ?? []).filter(({ name, scorer }) =>
    [name, `${scorer ?? ''}.${name}`].includes(log.scoredBy),
  );
  const entry = own.find(({ reducer }) => reducer === 'mean') ?? own[0];
  const metrics = Object.entries(entry?.metrics ?? results?.metrics ?? {}).filter(
    ([name]) => !SPREAD.test(name),
  );
  const [metric, figure] =
    metrics.find(([name]) => /(^|\/)(accuracy|mean|all)$/.test(name)) ?? metrics[0] ?? [];

  const counted = log.rows.map((row) => (unreadable.has(row) ? { ...row, score: 0 } : row));
  const explanations: Explanation[] = [
    ['Inspect counts as 0 the values that are no numbers', figureOf(counted)],
  ];
  const reducer = entry?.reducer ?? config?.epochs_reducer?.[0] ?? 'mean';
  if (reducer !== 'mean' && (config?.epochs ?? 1) > 1) {
    log.warn({ other_reducer: `Inspect reduced epochs by ${reducer}. Here they are averaged.` });
    const reduced = figureOf(counted, (scores) => reduceEpochs(reducer, scores));
    explanations.push([`Inspect reduces epochs by ${reducer}, and Floor averages them`, reduced]);
  }
  checkFigure(log, figure?.value, { metric, explanations });
}

/** Inspect AI's log, as one object. */
export const inspect: Format = {
  detect: ({ content }) => has(content, 'eval.task', 'eval.model'),

  read(source, context) {
    const parsed = parseAs(logSchema, source, 'Inspect');
    const { task, model, created, dataset, config } = parsed.eval;
    const samples = parsed.samples ?? [];
    const log = new ImportedLog(source.file, 'Inspect', task);
    const settings = ['task_args', 'task_version', 'model_args', 'model_generate_config'];
    log.agent = [folderOf(source.file), parsed.plan, ...settings.map((key) => parsed.eval[key])];
    const scorers = samples.flatMap((sample) => [...scoresOf(sample).keys()]);
    const scorer = log.chooseScore(scorers, context) ?? '';
    const unreadable = new Map<ResultRow, unknown>();
    const required = new Set<string>();

    for (const sample of samples) {
      const marked = scoresOf(sample).get(scorer);
      const value = marked?.value ?? NaN;
      const score = GRADES.get(value) ?? toScore(value);
      const failure = sample.error
        ? (toText(valueAt(sample.error, 'message') ?? sample.error) ?? 'error')
        : undefined;
      const error = sample.invalidation ? 'invalidated' : score === undefined ? failure : undefined;
      const targets = keyOf(sample.target);
      // Any one target passes, except that the choice scorer wants them all.
      const needsAll = targets.length > 1 && (/^choice\d*$/.test(scorer) || Boolean(sample.choices));
      if (needsAll) for (const target of targets) required.add(target);
      const answer = toText(marked?.answer) ?? outputOf(sample);
      const usage = [valueAt(sample.model_usage, model)];
      const row = {
        task_id: String(sample.id),
        solver: model,
        score: error === undefined ? (score ?? null) : null,
        run: String(sample.epoch),
        timestamp: sample.started_at ?? created,
        error,
        ...labelsIn(context, sample.metadata, sample),
        ...textsOf(context, inputOf(sample).at(-1), outputOf(sample)),
        content: contentOf(sample),
        question: isPosition(sample.id) ? undefined : contentOf({ ...sample, id: 0 }),
        cost: totalAt(usage, 'total_cost'),
        tokens: totalAt(usage, 'total_tokens'),
        targets: needsAll ? [targets.toSorted(compareText).join(',')] : targets,
        answer: needsAll ? answer?.split(/\W+/).sort(compareText).join(',') : answer,
        chance: sample.choices?.length && !needsAll ? 1 / sample.choices.length : undefined,
      };
      log.rows.push(row);
      if (score === undefined && !Number.isNaN(value)) unreadable.set(row, value);
    }
    if (samples.some((sample) => GRADES.has(scoresOf(sample).get(scorer)?.value)))
      log.scale = { low: 0, high: 1 };
    log.otherAnswers = [...required];
    if (/grade|judge|rubric/i.test(scorer))
      log.keyDoubt = 'a model graded it, and nothing shows that its targets are answers';

    log.addMissing(dataset?.sample_ids ?? [], config?.epochs ?? 1, model);
    if (log.rows.length === 0) {
      const message = `This Inspect log (status ${quote(parsed.status)}) holds no samples.`;
      refuse('empty_log', message, { file: source.file });
    }
    const planned = Math.max(log.rows.length, parsed.results?.total_samples ?? 0);
    const unfinished = UNFINISHED.get(parsed.status);
    log.cutOff ||= planned > log.rows.length || (!!unfinished && !dataset?.sample_ids && !parsed.results);
    log.warn(unfinished ?? {});
    log.warn({
      cut_off_log:
        planned > samples.length &&
        `the log is cut off: it has ${samples.length} of ${countOf(planned, 'sample')}.`,
      unreadable_scores:
        unreadable.size &&
        `${countOf(unreadable.size, 'value')} such as ${quote([...unreadable.values()][0])} left unscored, where Inspect counts 0.`,
    });
    checkAgainstResults(log, parsed, unreadable);
    return log;
  },
};
