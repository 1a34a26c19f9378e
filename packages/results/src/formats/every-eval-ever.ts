import { groupBy, hashJson, toNumber, toText } from '@floor/core';
import * as z from 'zod';
import {
  firstRow,
  folderOf,
  type Format,
  has,
  type ImportContext,
  isPosition,
  labelsIn,
  type LogSource,
  parseAs,
  textsOf,
  toScore,
  totalAt,
} from '../format.js';
import { ImportedLog } from '../imported-log.js';
import type { ResultRow } from '../row.js';
import { keyOf } from '../run-log/answer-key.js';
import { checkFigure } from '../run-log/check-figure.js';
import { anything, optionalText, taskId, withFields } from './fields.js';
import { leadingMetrics } from './helm.js';

const TOOL = 'Every Eval Ever';
const samplesSchema = z.array(
  z.object({
    evaluation_id: optionalText,
    evaluation_name: z.string(),
    evaluation_result_id: optionalText,
    model_id: z.string(),
    sample_id: taskId,
    input: withFields('raw', 'reference')
      .extend({ choices: z.array(z.unknown()).nullish() })
      .nullish(),
    output: withFields('raw').nullish(),
    answer_attribution: z.array(withFields('extracted_value')).nullish(),
    evaluation: withFields('score', 'is_correct'),
    error: optionalText,
    token_usage: anything,
    metadata: anything,
  }),
);
const metricSchema = withFields('min_score', 'max_score').extend({
  metric_name: optionalText,
  lower_is_better: z.boolean().nullish(),
});
const summarySchema = z.object({
  evaluation_id: optionalText,
  evaluation_timestamp: anything,
  evaluation_results: z.array(
    z.object({
      evaluation_name: z.string(),
      evaluation_result_id: optionalText,
      evaluation_timestamp: anything,
      metric_config: metricSchema.default({}),
      score_details: withFields('score').default({}),
    }),
  ),
  detailed_evaluation_results: z.object({ total_rows: z.number().nullish() }).nullish(),
});
type Line = { evaluation: string; benchmark: string; resultId: string; row: ResultRow };
type Part = { file: string; lines?: Line[]; summary?: z.infer<typeof summarySchema> };

const isSummary = (content: unknown): boolean => has(content, 'evaluation_results', 'model_info');

function readLines(source: LogSource, context: ImportContext): Line[] {
  return parseAs(samplesSchema, source, TOOL).map((sample) => {
    const { input, evaluation, error, sample_id: id } = sample;
    const output = [sample.output?.raw].flat()[0];
    return {
      evaluation: sample.evaluation_id ?? '',
      benchmark: sample.evaluation_name,
      resultId: sample.evaluation_result_id ?? 'score',
      row: {
        task_id: String(id),
        solver: sample.model_id,
        score: error ? null : (toScore(evaluation.score ?? evaluation.is_correct) ?? null),
        error: error || undefined,
        tokens: totalAt([sample.token_usage], 'total_tokens'),
        ...labelsIn(context, sample.metadata, sample),
        ...textsOf(context, input?.raw, output),
        content: isPosition(id) && input ? hashJson([input.raw, input.reference]) : undefined,
        targets: keyOf(input?.reference),
        answer: toText(sample.answer_attribution?.at(-1)?.extracted_value ?? output),
        chance: input?.choices?.length ? 1 / input.choices.length : undefined,
      },
    };
  });
}

/** From HELM, a metric's id is as in "exact_match:test:robustness". Those come first that HELM's own files would be read by. */
function inHelmOrder(lines: readonly Line[]): Line[] {
  const isChoice = lines.every(({ row }) => (row.chance ?? 1) * (row.targets?.length ?? 0) < 1);
  const rankOf = (id: string): number => {
    const [metric = '', split, perturbation] = id.split(':');
    const place = [...leadingMetrics(isChoice), metric].indexOf(metric);
    return 100 * Number(perturbation !== undefined) + 50 * Number(split !== 'test') + place;
  };
  return lines.toSorted((a, b) => rankOf(a.resultId) - rankOf(b.resultId));
}

/** A sample has a line for each metric. A metric goes by its name, or by its id where two have one name. */
function importBenchmark(part: Part, lines: Line[], beside: Part | undefined, context: ImportContext) {
  const { benchmark } = lines[0]!;
  const summary = beside?.summary;
  const results = summary?.evaluation_results ?? [];
  // From Inspect, a result is named as in "accuracy on arc for scorer choice".
  const own = results.filter(
    ({ evaluation_name: name }) =>
      name === benchmark || (name.includes(` on ${benchmark} for `) && !/^(stderr|std|var) /.test(name)),
  );
  const resultOf = (id: string): (typeof results)[number] | undefined =>
    results.find((result) => result.evaluation_result_id === id) ?? own[0];
  const metricOf = (id: string): string => {
    const name = resultOf(id)?.metric_config.metric_name;
    return name && own.filter((each) => each.metric_config.metric_name === name).length <= 1 ? name : id;
  };
  const byId = groupBy(inHelmOrder(lines), ({ resultId }) => resultId);
  const byMetric = new Map(Array.from(byId, ([id, alike]) => [metricOf(id), alike]));

  const log = new ImportedLog(part.file, TOOL, benchmark);
  const chosen = byMetric.get(log.chooseScore(byMetric.keys(), context)!)!;
  const result = resultOf(chosen[0]!.resultId);
  const timestamp = toText(result?.evaluation_timestamp ?? summary?.evaluation_timestamp);
  for (const { row } of chosen) log.rows.push({ ...row, timestamp });

  log.readWith(beside, "its JSON summary too, to learn the time and the metric's direction");
  log.expectCount(summary?.detailed_evaluation_results?.total_rows, 'row', part.lines!.length);
  log.lowerIsBetter = result?.metric_config.lower_is_better ?? undefined;
  checkFigure(log, result?.score_details.score);
  const [low, high] = [result?.metric_config.min_score, result?.metric_config.max_score].map(toNumber);
  // The range is the summary's, so it is the samples' only where their figures agree.
  const fits = log.rows.every(({ score }) => score === null || (score >= low! && score <= high!));
  if (low! < high! && fits && log.checks[0]!.status === 'agrees') log.scale = { low: low!, high: high! };
  return log;
}

/** A samples file of Every Eval Ever, with the summary of the same evaluation. */
export const everyEvalEver: Format<Part> = {
  detect: (source) =>
    isSummary(source.content) ||
    has(firstRow(source), 'sample_id', 'model_id', 'evaluation_name', 'evaluation'),

  read: (source, context) =>
    isSummary(source.content)
      ? { file: source.file, summary: parseAs(summarySchema, source, TOOL) }
      : { file: source.file, lines: readLines(source, context) },

  join(parts, context) {
    const summaries = parts.filter(({ summary }) => summary);
    const byFile = new Map(summaries.map((part) => [part.file, part]));
    const byId = groupBy(summaries, ({ file, summary }) => folderOf(file) + (summary!.evaluation_id ?? ''));
    return parts
      .filter(({ lines }) => lines)
      .flatMap((part) => {
        const beside =
          byFile.get(part.file.replace(/(_samples)?\.jsonl$/, '.json')) ??
          byId.get(folderOf(part.file) + part.lines![0]!.evaluation)?.[0];
        const byBenchmark = groupBy(part.lines!, ({ benchmark }) => benchmark);
        return Array.from(byBenchmark.values(), (lines) => importBenchmark(part, lines, beside, context));
      });
  },
};
