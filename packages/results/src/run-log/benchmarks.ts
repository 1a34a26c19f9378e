import { distinct, groupBy, quote } from '@floor/core';
import { sum } from '@floor/stats';
import type { ImportedLog } from '../imported-log.js';
import type { LoggedBenchmark } from './run-log.js';

const ERRORS_AND_COSTS = [
  'wer|cer|ter|mae|mape|r?mse|brier(_score)?|ece|fid|fpr|fnr|bits_per_(byte|char(acter)?)|bp[bc]|toxic_frac|toxicity|hallucinat(ions?|ed)',
  '(.+_)?(loss|perplexity|ppl|nll|cross_entropy|edit_distance|(error|failure|hallucination|toxicity|attack_success)_rate)',
  '((abs|absolute|squared|relative)_)?errors?',
  '(total_)?(latency|duration|cost)(_?(ms|s|sec|seconds|usd))?',
];
const ERROR_METRIC = new RegExp(`^(${ERRORS_AND_COSTS.join('|')})(,|$)`, 'i');

const RISING =
  /score|acc|correct|reward|pass|success|resolv|match|rating|grade|judge|points|mark|star|quality|win|prec|recall|f1|bleu|rouge|chrf|comet|meteor|auc|ndcg|mrr|similar|faithful|relevan|helpful|coheren|fluen|percent|result|value|^(em|map|iou|elo)\b/i;
const isErrorName = (metric: string): boolean => ERROR_METRIC.test(metric.replace(/[ -]/g, '_'));

/** Where a log does not give its metric's direction, the name of a well-known error or cost does. */
export function setDirection(log: ImportedLog, lowerIsBetter: boolean | undefined): void {
  if (lowerIsBetter !== undefined) log.lowerIsBetter = lowerIsBetter;
  if (log.lowerIsBetter !== undefined) return;
  const say = (metric: string): void =>
    log.warn({ lower_is_better: `going by its name, a lower ${quote(metric)} is taken to be better.` });
  if (isErrorName(log.scoredBy)) {
    log.lowerIsBetter = true;
    say(log.scoredBy);
    return;
  }
  const named = log.rows.filter(({ metric }) => metric !== undefined);
  for (const [benchmark, rows] of groupBy(named, (row) => row.benchmark ?? null)) {
    const metrics = [...new Set(rows.map(({ metric }) => metric!))];
    if (!metrics.every(isErrorName)) continue;
    log.lowerIsBetterIn.add(benchmark);
    metrics.forEach(say);
  }
}

/** A metric of a benchmark whose direction neither its log nor its name gives. */
function undirected(log: ImportedLog, benchmark: string | null): string | undefined {
  if (log.lowerIsBetter !== undefined || log.columns.filter(([role]) => role === 'solver').length > 1)
    return undefined;
  const metric = log.rows.find((row) => (row.benchmark ?? null) === benchmark)?.metric ?? log.scoredBy;
  return RISING.test(metric) || isErrorName(metric) ? undefined : metric;
}

/** What the logs say about each benchmark. */
export function describeBenchmarks(logs: readonly ImportedLog[]): LoggedBenchmark[] {
  const pairs = logs.flatMap((log) => {
    const names = new Set<string | undefined>();
    for (const { benchmark } of log.rows) names.add(benchmark);
    return Array.from(names, (name) => ({ name: name ?? null, log }));
  });
  const groups = [...groupBy(pairs, ({ name }) => name)].map(([name, own]) => ({
    name,
    own: distinct(own, 'log'),
  }));
  const stated = <Key extends 'lowerIsBetter' | 'scale' | 'share'>(own: ImportedLog[], key: Key) =>
    own.find((log) => log[key] !== undefined)?.[key] ?? null;
  const shares = groups.map(({ own }) => stated(own, 'share') ?? NaN);
  const sharesFit = Math.abs(sum(shares) - 1) < 1e-9;

  return groups.map(({ name, own }, at) => ({
    name,
    lowerIsBetter: own.some((log) => log.lowerIsBetterIn.has(name)) || stated(own, 'lowerIsBetter'),
    unknownMetric: own.map((log) => undirected(log, name)).find(Boolean),
    scale: stated(own, 'scale'),
    share: sharesFit ? shares[at]! : null,
  }));
}
