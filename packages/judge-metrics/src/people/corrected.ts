// The judge's figures as people would give them.

import {
  boundedMean,
  type BoundedSample,
  correctedMean,
  type Correction,
  estimateOf,
  mean,
} from '@floor/stats';
import { agreementOf } from '../checks/agreement.js';
import type { Subject } from '../estimate/estimate.js';
import { aboveDecline, declineRatio, mapMetrics } from '../estimate/metrics.js';
import { holding } from '../estimate/unit-mean.js';
import type { Metric } from '../options.js';
import type { HumanCheck } from '../result.js';
import { type AnswerScore, type ScoredItem, winOf } from '../series/cells.js';

/** Some figure of each item's answers, by the judge and by people. */
function sampleBy(
  { series, people }: Subject,
  items: readonly ScoredItem[],
  of: (cell: AnswerScore) => number,
  ends: readonly number[],
): BoundedSample {
  const side = (which: 0 | 1): number[] =>
    items.map(({ item }) => mean((people!.pairs.get(item.id) ?? []).map((pair) => of(pair[which]))));
  const [values, labels] = [items.map(({ cells }) => mean(cells.map(of))), side(1)];
  const judged = side(0).map((score, at) => (Number.isNaN(score) ? values[at]! : score));
  const all = [...values, ...judged, ...labels.filter((label) => !Number.isNaN(label))];
  return {
    values,
    range: holding({ low: Math.min(...ends), high: Math.max(...ends) }, all),
    clusters: items.map(({ item }) => item.unit),
    labels: { values: labels, judged: series.runs.length > 1 ? judged : undefined },
  };
}

/**
 * A sample whose corrected mean is a metric; undefined if the labels cannot give it. A ratio is made a mean about its
 * corrected value, by the delta method.
 */
export function labelledSample(
  subject: Subject,
  items: readonly ScoredItem[],
  metric: Metric,
): BoundedSample | undefined {
  const [{ min, span }, { people, decline }] = [subject.series, subject];
  if (!people || !items.some(({ item }) => people.pairs.has(item.id))) return undefined;
  const { hasVerdicts, hasScores, hasReference } = people.has;
  if (!(metric === 'winRate' ? hasVerdicts : metric === 'mean' ? hasScores : hasReference)) return undefined;
  if (metric === 'winRate') return sampleBy(subject, items, winOf, [0, 1]);
  if (metric === 'mean') return sampleBy(subject, items, ({ score }) => score + min, [min, min + span]);

  const [scores, references] = (['score', 'reference'] as const).map((side) =>
    sampleBy(subject, items, (cell) => cell[side], [0, span]),
  );
  const [top, bottom] = [scores!, references!].map((sample) => boundedMean(sample).value) as [number, number];
  const zero = metric === 'floorAdjusted' ? 0 : min;
  const ratio = (top + zero) / (bottom + zero);
  const floor = declineRatio(decline?.observed, 0, min, bottom + min);
  const linear = ({ score, reference }: Pick<AnswerScore, 'score' | 'reference'>): number => {
    const own = (score + zero - ratio * (reference - bottom)) / (bottom + zero);
    return metric === 'aboveDecline' ? aboveDecline(own, floor) : own;
  };
  // A reference that never varies leaves passes and fails as they are.
  const seen = [references!.values, references!.labels!.values].flatMap((each) => Array.from(each));
  const isFixed = new Set(seen.filter((score) => !Number.isNaN(score))).size === 1;
  const ends = [0, span].flatMap((score) =>
    (isFixed ? [references!.values[0]!] : [0, span]).map((reference) => linear({ score, reference })),
  );
  return bottom + zero > 1e-9 && ends.every(Number.isFinite)
    ? sampleBy(subject, items, linear, ends)
    : undefined;
}

/** How the judge errs against people, what it is worth, and the figures that people would give on all items. */
export function checkHuman(subject: Subject, items: readonly ScoredItem[]): HumanCheck | null {
  const { series, people } = subject;
  const samples = mapMetrics((metric) => labelledSample(subject, items, metric));
  const metric = samples.mean ? 'mean' : 'winRate';
  const own = samples[metric];
  if (!people || !own) return null;
  const corrections = mapMetrics(
    (each): Correction | undefined => samples[each] && correctedMean(samples[each]),
  );
  const { labels, labelsOnly, worth } = corrections[metric]!;
  const isLabelled = (_: unknown, at: number): boolean => !Number.isNaN(own.labels!.values[at]);
  const [values, baseline] = [own.labels!.judged ?? own.values, own.labels!.values].map((each) =>
    Array.from(each).filter(isLabelled),
  );

  const clusters = own.clusters!.filter(isLabelled);
  const pairs = [...people.pairs.values()].flat();
  const passes = (cell: AnswerScore): boolean =>
    metric === 'mean' ? cell.score >= series.span / 2 : winOf(cell) > 0.5;
  const errorsAmong = (passed: boolean): { answers: number; of: number } => {
    const among = pairs.filter(([, label]) => passes(label) === passed);
    return { answers: among.filter(([judged]) => passes(judged) !== passed).length, of: among.length };
  };
  return {
    items: labels,
    ...agreementOf(pairs, { verdicts: people.has.hasVerdicts, scores: people.has.hasScores }),
    ...mapMetrics((each) => (corrections[each] ? estimateOf(corrections[each].mean) : null)),
    metric,
    labelsOnly,
    bias: estimateOf(boundedMean({ values: values!, baseline, range: own.range, clusters })),
    falsePasses: errorsAmong(false),
    falseFails: errorsAmong(true),
    worth,
    addsNothing: worth === labels && labels < items.length,
  };
}
