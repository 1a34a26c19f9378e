import { refuse } from '@floor/core';
import { sum } from '../describe.js';
import type { Interval } from '../interval.js';
import { refuseNaN } from '../refuse-nan.js';

/** Scores of known range, alone or paired with a baseline's. Average a task's repeats first. */
export interface BoundedSample {
  values: ArrayLike<number>;
  /** The lowest and highest score that a task could have, seen or not. */
  range: Interval;
  /** Another system's scores on the same tasks. The mean is then that of the values less these. */
  baseline?: ArrayLike<number> | undefined;
  /** Where the baseline's range is another. */
  baselineRange?: Interval | undefined;
  /** How much each task counts within this sample; equally unless set. */
  weights?: ArrayLike<number> | undefined;
  /** Tasks that share a value here, in any stratum, are one independent unit. */
  clusters?: readonly unknown[] | undefined;
  /** How much this sample counts beside other strata; 1 unless set. */
  share?: number | undefined;
  /** People's labels of a random part of the tasks, where the scores are a judge's. The mean is then the one that people would give. */
  labels?: Labels | undefined;
}

/** For each task of a sample. */
export interface Labels {
  /** People's score, or NaN. */
  values: ArrayLike<number>;
  /** The same for the baseline. Without them its scores need no correction, as a floor's do not. */
  baseline?: ArrayLike<number> | undefined;
  /** The judge's score of the very answer that people saw, where a task's value is a mean of several. */
  judged?: ArrayLike<number> | undefined;
  /** True where a score only stands in for a missing one, and so is taken as it is. */
  filled?: ArrayLike<boolean> | undefined;
}

/** A sample, or several as strata. */
export type Samples = BoundedSample | readonly BoundedSample[];

/** One system's mean distance from one end of its scale, and the scale's width. */
interface Room {
  mean: number;
  width: number;
}

/** Independent units. */
export interface Units {
  gains: number[];
  /** They add up to 1. Without them, the units count equally. */
  weights: Float64Array | undefined;
  /** The stratum's part of the whole. */
  share: number;
  mean: number;
  /** Kish's (1965) effective number. */
  size: number;
  /** The least and greatest possible gain. */
  range: Interval;
  /** How far the gain could fall, and rise: by the candidate's score, and by the baseline's. */
  room: Record<keyof Interval, Room[]>;
  /** Whether every score is at an end of its scale, in units that are single tasks. */
  isPassFail: boolean;
}

const NONE: Interval = { low: 0, high: 0 };

const refuseSample = (message: string): never => refuse('bad_sample', message);

/** The weighted mean of some scores, and whether all lie at the ends of their range. */
function survey(
  scores: ArrayLike<number>,
  { low, high }: Interval,
  weights: Float64Array | undefined,
): [mean: number, atEnds: boolean] {
  const slack = 1e-9 * (high - low);
  let [total, inside] = [0, 0];
  for (let i = 0; i < scores.length; i++) {
    const score = scores[i]!;
    if (score > low + slack && score < high - slack) inside++;
    else if (!(score >= low - slack && score <= high + slack && Number.isFinite(slack))) {
      refuseNaN('A bounded mean', [score, low, high]);
      refuseSample(`The values do not lie in a finite range from ${low} to ${high}.`);
    }
    total += weights ? weights[i]! * score : score;
  }
  return [weights ? total : total / scores.length, inside === 0];
}

function normalised(given: ArrayLike<number>): Float64Array {
  refuseNaN('A bounded mean', given);
  const [weights, total] = [new Float64Array(given), sum(given)];
  if (weights.some((weight) => weight < 0)) refuseSample('A weight is below 0.');
  if (total === 0) refuseSample('A mean needs a value with a weight above 0.');
  return weights.map((weight) => weight / total);
}

const sizeOf = (weights: Float64Array): number => 1 / sum(weights.map((weight) => weight * weight));

function tasksOf(sample: BoundedSample, share: number): Units {
  const { values, range, baseline, baselineRange = baseline ? range : NONE } = sample;
  if (values.length === 0) refuseSample('A mean needs a value with a weight above 0.');
  if ([baseline, sample.weights, sample.clusters].some((each) => each && each.length !== values.length))
    refuseSample('Each value needs one weight, baseline and cluster, where there are any.');
  const weights = sample.weights && normalised(sample.weights);
  const [own, ownAtEnds] = survey(values, range, weights);
  const [other, otherAtEnds] = baseline ? survey(baseline, baselineRange, weights) : [0, true];
  const gains = new Array<number>(values.length);
  for (let i = 0; i < gains.length; i++) gains[i] = baseline ? values[i]! - baseline[i]! : values[i]!;
  const roomIn = ({ low, high }: Interval, mean: number): Room => ({ mean, width: high - low });
  return {
    gains,
    weights,
    share,
    // Rounding makes means that are equal on paper equal here.
    mean: Number((own - other).toFixed(12)) + 0,
    size: weights ? sizeOf(weights) : gains.length,
    range: { low: range.low - baselineRange.high, high: range.high - baselineRange.low },
    room: {
      low: [roomIn(range, own - range.low), roomIn(baselineRange, baselineRange.high - other)],
      high: [roomIn(range, range.high - own), roomIn(baselineRange, other - baselineRange.low)],
    },
    isPassFail: ownAtEnds && otherAtEnds,
  };
}

/** Some strata's tasks as one stratum of clusters. */
function clustersOf(parts: readonly Units[], names: readonly (readonly unknown[])[]): Units {
  const share = sum(parts.map((part) => part.share));
  const clusters = new Map<unknown, { total: number; weight: number }>();
  parts.forEach(({ gains, weights, share: own }, part) =>
    gains.forEach((gain, task) => {
      const name = names[part]![task];
      const cluster = clusters.get(name) ?? clusters.set(name, { total: 0, weight: 0 }).get(name)!;
      const weight = (own / share) * (weights?.[task] ?? 1 / gains.length);
      cluster.total += weight * gain;
      cluster.weight += weight;
    }),
  );
  if (parts.length === 1 && clusters.size === parts[0]!.gains.length) return parts[0]!;

  const counted = [...clusters.values()].filter(({ weight }) => weight > 0);
  const weights = Float64Array.from(counted, ({ weight }) => weight);
  const averaged = (of: (part: Units) => number): number =>
    sum(parts.map((part) => (part.share / share) * of(part)));
  const roomAt = (end: keyof Interval): Room[] =>
    [0, 1].map((side) => ({
      mean: averaged(({ room }) => room[end][side]!.mean),
      width: Math.max(...parts.map(({ room }) => room[end][side]!.width)),
    }));
  return {
    gains: counted.map(({ total, weight }) => total / weight),
    weights,
    share,
    mean: averaged(({ mean }) => mean),
    size: sizeOf(weights),
    range: { low: averaged(({ range }) => range.low), high: averaged(({ range }) => range.high) },
    room: { low: roomAt('low'), high: roomAt('high') },
    isPassFail: false,
  };
}

/** The units of each stratum. Where a cluster runs across strata they are not independent, and form one. */
export function strataOf(samples: Samples): Units[] {
  const given = ('range' in samples ? [samples] : samples).filter(({ share }) => share !== 0);
  if (given.length === 0) refuseSample('A mean needs a sample.');
  const shares = normalised(given.map(({ share = 1 }) => share));
  const parts = given.map((sample, at) => tasksOf(sample, shares[at]!));
  if (!given.some(({ clusters }) => clusters)) return parts;
  const names = given.map(({ clusters, values }) => clusters ?? Array.from(values, () => Symbol()));
  const each = names.flatMap((own) => [...new Set(own)]);
  return new Set(each).size < each.length
    ? [clustersOf(parts, names)]
    : parts.map((part, at) => clustersOf([part], [names[at]!]));
}

/** The least interval that holds all of these. @internal */
export const widest = (ranges: readonly Interval[]): Interval =>
  ranges.reduce((a, b) => ({ low: Math.min(a.low, b.low), high: Math.max(a.high, b.high) }));
