import { expandLiteral, toNumber, toText, valueAt } from '@floor/core';
import * as z from 'zod';
import { keyOf } from '../run-log/answer-key.js';
import { type ImportContext, labelsIn, type LogSource, parseAs, textsOf } from '../format.js';
import { taskId } from './fields.js';
import type { ResultRow } from '../row.js';

const linesSchema = z.array(
  z.looseObject({
    doc_id: taskId,
    filter: z.string().optional(),
    metrics: z.array(z.string()).optional(),
    doc_hash: z.string().optional(),
  }),
);
type Line = z.infer<typeof linesSchema>[number];
type AnswerKey = Pick<ResultRow, 'targets' | 'answer' | 'options' | 'chance' | 'tied'>;

/** What is kept of a line of a samples file, until the results file says which metric counts. */
export interface LmEvalSample {
  filter: string | undefined;
  /** The metrics that are one number per document. */
  metrics: Record<string, number>;
  row: Omit<ResultRow, 'solver' | 'score'>;
}

/** A line's requests, each a context and what follows it. Older files have lists where newer ones have objects. */
const requestsOf = (line: Line): unknown[][] =>
  Object.values(line.arguments ?? []).map((request) => Object.values((request ?? []) as object) as unknown[]);

/** Where options are scored by likelihood, `target` is an option's place, or the text that follows every option. */
function keyByLikelihood(line: Line, replies: readonly unknown[]): AnswerKey {
  // The requests with no context only normalise the others.
  const options = requestsOf(line).flatMap(([before, option]) =>
    before === '' ? [] : (toText(option)?.trim() ?? []),
  );
  if (options.length < 2) return {};
  const chance = 1 / options.length;
  const target = toText(line.target)?.trim() ?? '';
  const right =
    (/^\d+$/.test(target) ? options[Number(target)] : undefined) ??
    options.find((option) => option === target);
  const likelihoods = replies
    .slice(0, options.length)
    .map((reply) => toNumber(valueAt(reply, '0')) ?? -Infinity);
  const most = likelihoods.reduce((a, b) => Math.max(a, b));
  const likeliest = likelihoods.indexOf(most);
  const tied = likelihoods.lastIndexOf(most) !== likeliest;
  if (new Set(options).size === 1) return { chance, tied };
  return right === undefined ? {} : { options, chance, tied, targets: [right], answer: options[likeliest] };
}

function answerKeyOf(line: Line): AnswerKey {
  const replies: unknown[] = Array.isArray(line.filtered_resps) ? line.filtered_resps : [];
  if (replies.length > 1 && replies.every(Array.isArray)) return keyByLikelihood(line, replies);
  // The file holds a list of targets as Python prints it.
  const listed = /^\[['"]/.test(toText(line.target) ?? '') ? expandLiteral(line.target) : line.target;
  return { targets: keyOf(listed), answer: toText(replies[0]) };
}

function metricsOf(line: Line): Record<string, number> {
  // Older files do not list their metrics.
  const names = line.metrics ?? Object.keys(line).filter((key) => key !== 'doc_id' && key !== 'target');
  const numeric = names.filter((name) => ['number', 'boolean'].includes(typeof line[name]));
  return Object.fromEntries(numeric.map((name) => [name, Number(line[name])]));
}

export function readLmEvalSamples(source: LogSource, context: ImportContext): LmEvalSample[] {
  return parseAs(linesSchema, source, 'lm-evaluation-harness').map((line) => ({
    filter: line.filter,
    metrics: metricsOf(line),
    row: {
      task_id: String(line.doc_id),
      content: line.doc_hash,
      ...labelsIn(context, line.doc, line),
      ...(context.withText && textsOf(context, requestsOf(line)[0]?.[0], valueAt(line, 'resps.0.0'))),
      ...answerKeyOf(line),
    },
  }));
}
