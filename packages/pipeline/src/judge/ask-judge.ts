import { type Model, type ModelReply, quote, type Row, toText } from '@floor/core';
import { type JudgmentRequest, readReply, type Rubric, scoresOfReply } from '@floor/judge-metrics';
import type { Log } from '../models/runner.js';
import { refuseLog } from '../models/with-log.js';

/** A reply that cannot be read is asked for once more. */
const ATTEMPTS = 2;

/** A judge, and what a log calls it. */
export interface Judge {
  model: Model;
  name: string;
  hash: string;
}

/** A judgment that a log lacks, or has as a failure that is to be replaced. */
export interface Pending {
  request: JudgmentRequest;
  earlier: Row | undefined;
}

const keyOf = ({ system, item, run, order }: Row): string =>
  JSON.stringify([system, item, run, order].map(toText));

function refuseOthers(log: Log, { row: own }: JudgmentRequest, judge: Judge): void {
  const checks = [
    ['format', own.format, 'This is not a log of floor grade.'],
    ['rubric', own.rubric, 'The log was made with another rubric, scale or score pattern.'],
    ['judge_hash', judge.hash, 'The log was made by another judge, or with other settings for it.'],
    ['reference', own.reference, 'The log was made against another reference.'],
  ] as const;
  for (const [key, value, cause] of checks)
    if (log.rows.some((row) => row[key] !== value)) refuseLog(log.file, cause);
}

/** What is left to ask, and the rows that no request is for. A log that was made in another way is refused. */
export function pendingIn(
  log: Log,
  requests: readonly JudgmentRequest[],
  judge: Judge,
  retryErrors: boolean,
): { pending: Pending[]; others: Row[] } {
  refuseOthers(log, requests[0]!, judge);
  const logged = new Map(log.rows.map((row) => [keyOf(row), row]));
  const pending = requests.flatMap((request): Pending[] => {
    const { row } = request;
    const earlier = logged.get(keyOf(row));
    logged.delete(keyOf(row));
    if (!earlier) return [{ request, earlier }];
    if (earlier.input_hash === row.input_hash)
      return retryErrors && earlier.failure ? [{ request, earlier }] : [];
    if (earlier.failure === 'no_answer') return [{ request, earlier }];
    const whose = `item ${quote(row.item)} of ${quote(row.system)}`;
    refuseLog(log.file, `The question, answer or reference of ${whose} has changed since it was judged.`);
  });
  return { pending, others: [...logged.values()] };
}

function spentOn(replies: readonly ModelReply[]): Row {
  const counted = replies.flatMap(({ tokens }) => tokens ?? []);
  const total = (kind: 'input' | 'output') =>
    counted.length > 0 ? counted.reduce((sum, tokens) => sum + tokens[kind], 0) : undefined;
  const last = replies.at(-1);
  return {
    reply: last?.text,
    first_reply: replies.length > 1 ? replies[0]!.text : undefined,
    model: last?.model,
    input_tokens: total('input'),
    output_tokens: total('output'),
  };
}

/** Makes one judgment, and gives its row. */
export async function askJudge(
  request: JudgmentRequest,
  rubric: Rubric,
  judge: Judge,
  signal: AbortSignal,
): Promise<Row> {
  const { item, system, run, order, ...about } = request.row;
  const replies: ModelReply[] = [];
  const rowOf = (attempts: number, outcome: Row): Row => ({
    ...{ item, system, run, order, score: null, ...outcome },
    ...{ judge: judge.name, attempts, ...spentOn(replies), ...about, judge_hash: judge.hash },
  });
  const prompt = request.prompt?.();
  if (prompt === undefined) return rowOf(0, { failure: 'no_answer' });
  for (let attempt = 1; ; attempt++) {
    const reply = await judge.model.ask(prompt, signal);
    if ('error' in reply) return rowOf(attempt, { failure: 'request_failed', error: reply.error });
    replies.push(reply);
    const reading = readReply(rubric, { text: reply.text, finishReason: reply.cutShort }, request.graded);
    const { failure } = reading;
    if (failure && attempt < ATTEMPTS) continue;
    return rowOf(attempt, { ...scoresOfReply(reading, order), failure, finish_reason: reply.finishReason });
  }
}
