// The mean that people would give, from a judge's scores of all tasks and people's labels of a random part of them.

import { sum } from '../describe.js';
import { type Estimate, type Interval, mapEstimate, wilsonInterval } from '../interval.js';
import { solveChance } from '../root.js';
import { incompleteBeta } from '../student.js';
import { widest } from './bounded-sample.js';
import { sampleMean } from './sample-mean.js';

/** A judge adds something if its scores go with the labels by this z, which is one-sided 5%. */
const LEAST_ASSOCIATION = 1.645;
/** Labelled tasks whose judged scores are this many standard errors from the whole's were not picked at random. */
const UNLIKE_THE_WHOLE = 3;

export interface Rated {
  judged: number;
  /** NaN if there is none, and then `paired` has no meaning. */
  label: number;
  /** The judge's score of the answer that was labelled. */
  paired: number;
  weight: number;
  cluster: unknown;
}

/** The estimate with the judge's help, and without. They are one object if the judge adds nothing. */
export interface Estimates {
  corrected: Estimate;
  labelsOnly: Estimate;
}

const weightOf = (tasks: readonly Rated[]): number => sum(tasks.map(({ weight }) => weight));
export const averageOf = (tasks: readonly Rated[], of: (task: Rated) => number): number =>
  sum(tasks.map((task) => task.weight * of(task))) / weightOf(tasks);
const sizeOf = (tasks: readonly Rated[]): number =>
  tasks.length > 0 ? weightOf(tasks) ** 2 / sum(tasks.map(({ weight }) => weight * weight)) : 0;

function covarianceOf(tasks: readonly Rated[], a: 'judged' | 'label' | 'paired', b = a): number {
  const [first, second] = [a, b].map((key) => averageOf(tasks, (task) => task[key]));
  return averageOf(tasks, (task) => (task[a] - first!) * (task[b] - second!));
}

/** A share of passes, with the mean and variance of its Jeffreys posterior. */
type Share = Record<'seen' | 'mean' | 'variance', number>;

function shareOf(tasks: readonly Rated[], key: 'judged' | 'label'): Share {
  const [size, seen] = [sizeOf(tasks), tasks.length > 0 ? averageOf(tasks, (task) => task[key]) : 0.5];
  const mean = (size * seen + 0.5) / (size + 1);
  return { seen, mean, variance: (mean * (1 - mean)) / (size + 2) };
}

/** The central interval of the beta distribution with these moments. Near an end that covers too seldom, so it takes in Wilson's. */
function betaInterval({ seen, mean, variance }: Share, confidence: number): Estimate {
  const size = (mean * (1 - mean)) / variance - 1;
  const [low, high] = [1 - confidence, 1 + confidence].map((twice) =>
    solveChance((x) => incompleteBeta(x, 1 - x, mean * size, (1 - mean) * size), twice / 2, 0, 1),
  );
  const wilson = wilsonInterval(seen * Math.max(1, size - 1), Math.max(1, size - 1), confidence);
  return { value: seen, low: Math.min(seen, wilson.low, low!), high: Math.max(seen, wilson.high, high!) };
}

/** For passes and fails, as 1 and 0: people's pass rate among the judge's passes, and among its fails. */
function postStratified(all: readonly Rated[], labelled: readonly Rated[], confidence: number): Estimates {
  const judge = shareOf(all, 'judged');
  const among = (verdict: number): Rated[] => labelled.filter(({ paired }) => paired === verdict);
  const [fails, passes] = [shareOf(among(0), 'label'), shareOf(among(1), 'label')];
  const mix = (key: 'seen' | 'mean'): number => judge[key] * passes[key] + (1 - judge[key]) * fails[key];
  const variance =
    (judge.mean ** 2 + judge.variance) * passes.variance +
    ((1 - judge.mean) ** 2 + judge.variance) * fails.variance +
    judge.variance * (passes.mean - fails.mean) ** 2;
  return {
    corrected: betaInterval({ seen: mix('seen'), mean: mix('mean'), variance }, confidence),
    labelsOnly: betaInterval(shareOf(labelled, 'label'), confidence),
  };
}

/** PPI++ (Angelopoulos, Duchi and Zrnic, 2023), with the judge's scores weighed by each of `slopes`, and the widest ends of them. */
function powerTuned(
  all: readonly Rated[],
  labelled: readonly Rated[],
  range: Interval,
  slopes: readonly number[],
  confidence: number,
): Estimates {
  const sample = {
    values: labelled.map(({ label }) => label),
    weights: labelled.map(({ weight }) => weight),
    clusters: labelled.map(({ cluster }) => cluster),
    range,
  };
  const labelsOnly = sampleMean(sample, { confidence });
  const share = labelled.length / all.length;
  const each = slopes.map((slope) => {
    const baselineRange = { low: slope * range.low, high: slope * range.high };
    const baseline = labelled.map(({ paired }) => slope * paired);
    const errors = sampleMean({ ...sample, baseline, baselineRange }, { confidence });
    const value = errors.value + slope * averageOf(all, ({ judged }) => judged);
    // A fitted slope makes the errors look smaller than they are, and is itself uncertain.
    const fitting = slope > 0 ? (labelled.length + 1) / Math.max(1, labelled.length - 1) : 1;
    // The variance is that of labelling every task, and that of learning the judge's errors from only some.
    const squared = (estimate: Estimate, end: keyof Interval): number =>
      (estimate[end] - estimate.value) ** 2;
    const reach = (end: keyof Interval): number =>
      Math.sqrt(share * squared(labelsOnly, end) + (1 - share) * fitting * squared(errors, end));
    return { value, low: value - reach('low'), high: value + reach('high') };
  });
  const within = (figure: number): number => Math.min(range.high, Math.max(range.low, figure));
  return { corrected: mapEstimate({ ...widest(each), value: each[0]!.value }, within), labelsOnly };
}

export function predictionPowered(all: readonly Rated[], range: Interval, confidence: number): Estimates {
  const labelled = all.filter(({ label }) => !Number.isNaN(label));
  const judged = averageOf(all, (task) => task.judged);
  if (labelled.length === 0)
    return { corrected: { value: judged, ...range }, labelsOnly: { value: judged, ...range } };

  const size = sizeOf(labelled);
  const [whole, part] = [covarianceOf(all, 'judged'), covarianceOf(labelled, 'paired')];
  const [joint, people] = [covarianceOf(labelled, 'paired', 'label'), covarianceOf(labelled, 'label')];
  const gap = averageOf(labelled, ({ paired }) => paired) - judged;
  const isLikeTheWhole =
    gap * gap * size <=
    UNLIKE_THE_WHOLE ** 2 * Math.max(whole, part) * (1 - labelled.length / all.length) + 1e-12;
  // Labels or judged scores that do not vary cannot show that the two are unrelated.
  const isUseless =
    whole < 1e-12 ||
    (isLikeTheWhole &&
      Math.min(part, people) > 1e-12 &&
      joint * Math.sqrt(size) <= LEAST_ASSOCIATION * Math.sqrt(part * people) + 1e-12);

  const width = range.high - range.low;
  const isAtAnEnd = (score: number): boolean => score === range.low || score === range.high;
  const isPassFail =
    new Set(all.map(({ cluster }) => cluster)).size === all.length &&
    labelled.every(({ label, paired }) => isAtAnEnd(label) && isAtAnEnd(paired)) &&
    (all.every((task) => isAtAnEnd(task.judged)) || labelled.some((task) => task.paired !== task.judged));
  const asShares = (tasks: readonly Rated[]): Rated[] =>
    tasks.map((task) => ({
      ...task,
      judged: (task.judged - range.low) / width,
      label: (task.label - range.low) / width,
      paired: (task.paired - range.low) / width,
    }));
  const onScale = (estimate: Estimate): Estimate =>
    mapEstimate(estimate, (share) => range.low + width * share);
  const shares = isPassFail && postStratified(asShares(all), asShares(labelled), confidence);
  const slope = Math.min(1, Math.max(0, joint / Math.max(whole, part, 1e-12)));
  const { corrected, labelsOnly } = shares
    ? { corrected: onScale(shares.corrected), labelsOnly: onScale(shares.labelsOnly) }
    : powerTuned(all, labelled, range, isLikeTheWhole ? [slope] : [slope, 0, 1], confidence);
  return { corrected: isUseless ? labelsOnly : corrected, labelsOnly };
}
