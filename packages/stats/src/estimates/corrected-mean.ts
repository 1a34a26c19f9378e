import { sum } from '../describe.js';
import { type Estimate, estimateOf, type Interval, mapEstimate } from '../interval.js';
import { normalCdf, normalQuantile } from '../normal.js';
import { type BoundedSample, type Samples, widest } from './bounded-sample.js';
import { averageOf, type Estimates, predictionPowered, type Rated } from './prediction-powered.js';
import type { BoundedMean, BoundedMeanOptions } from './sample-mean.js';

/** Two systems are paired if this share of the labels of the one with fewer are on tasks that the other has labels for. */
const LEAST_SHARED = 0.8;

/** A mean that people's labels have corrected, beside what they alone would say. @internal */
export interface Correction {
  mean: BoundedMean;
  labelsOnly: Estimate;
  labels: number;
  /** The labels that would be as precise with no judge. It is `labels` where the judge adds nothing. */
  worth: number;
  /** How the variance of the mean goes with the number of labels: `variance / labels + shared`. */
  spread: { variance: number; shared: number };
}

interface Task {
  own: Rated;
  other: Rated;
  isFilled: boolean;
}

/** The strata as one weighted sample, since each alone may have few labels. */
function tasksOf(strata: readonly BoundedSample[]): Task[] {
  return strata.flatMap(({ values, baseline, weights, clusters, labels, share = 1 }) => {
    const total = weights ? sum(weights) : values.length;
    return Array.from(values, (judged, at) => {
      const common = { weight: (share * (weights?.[at] ?? 1)) / total, cluster: clusters?.[at] ?? Symbol() };
      const theirs = baseline?.[at] ?? 0;
      return {
        own: { ...common, judged, label: labels?.values[at] ?? NaN, paired: labels?.judged?.[at] ?? judged },
        other: { ...common, judged: theirs, label: labels?.baseline?.[at] ?? theirs, paired: theirs },
        isFilled: labels?.filled?.[at] ?? false,
      };
    }).filter(({ own }) => own.weight > 0);
  });
}

const gainOf = ({ own, other }: Task): Rated => ({
  ...own,
  judged: own.judged - other.judged,
  label: own.label - other.label,
  paired: own.paired - other.paired,
});
const countLabels = (tasks: readonly Rated[]): number =>
  tasks.filter(({ label }) => !Number.isNaN(label)).length;

/** The difference of two estimates from different labels, by Zou and Donner's (2008) recovery of their variances. */
function less(a: Estimate, b: Estimate): Estimate {
  const value = a.value - b.value;
  return {
    value,
    low: value - Math.hypot(a.value - a.low, b.high - b.value),
    high: value + Math.hypot(a.high - a.value, b.value - b.low),
  };
}

/** `boundedMean` of samples with labels, with what the judge adds to them. @internal */
export function correctedMean(samples: Samples, options: BoundedMeanOptions = {}): Correction {
  const { confidence = 0.95, against = 0 } = options;
  const strata = [samples].flat();
  const every = tasksOf(strata);
  const known = every.some(({ isFilled }) => !isFilled) ? every.filter(({ isFilled }) => !isFilled) : every;
  const ownRange = widest(strata.map(({ range }) => range));
  const none = { low: 0, high: 0 };
  const otherRange = widest(
    strata.map((each) => (each.baseline ? (each.baselineRange ?? each.range) : none)),
  );
  const gainRange = { low: ownRange.low - otherRange.high, high: ownRange.high - otherRange.low };
  const gains = known.map(gainOf);
  const [own, other] = [known.map((task) => task.own), known.map((task) => task.other)];
  const labels = countLabels(gains);
  const apart = (): Estimates => {
    const a = predictionPowered(own, ownRange, confidence);
    const b = predictionPowered(other, otherRange, confidence);
    return { corrected: less(a.corrected, b.corrected), labelsOnly: less(a.labelsOnly, b.labelsOnly) };
  };
  const arePaired = labels >= LEAST_SHARED * Math.min(countLabels(own), countLabels(other));
  const { corrected, labelsOnly } = arePaired ? predictionPowered(gains, gainRange, confidence) : apart();

  const share = sum(gains.map(({ weight }) => weight)) / sum(every.map((task) => task.own.weight));
  const filled =
    averageOf(every.map(gainOf), ({ judged }) => judged) - share * averageOf(gains, ({ judged }) => judged);
  const { value, low, high } = mapEstimate(corrected, (figure) => share * figure + filled);
  const z = normalQuantile((1 + confidence) / 2);
  const varianceOf = (ends: Interval): number => ((ends.high - ends.low) / (2 * z)) ** 2;
  // The p-value agrees with the interval at its level, and is a normal tail elsewhere.
  const reach = Math.max(1e-12, value > against ? value - low : high - value);
  const p = Math.max(Number.MIN_VALUE, 2 * normalCdf((-z * Math.abs(value - against)) / reach));
  const whole = (varianceOf(labelsOnly) * labels) / known.length;
  const variance =
    labels < known.length ? Math.max(0, varianceOf(corrected) - whole) / (1 / labels - 1 / known.length) : 0;
  const standardError = Math.sqrt(varianceOf({ low, high }));
  const efficiency = Math.min(known.length / labels, varianceOf(labelsOnly) / varianceOf(corrected));
  return {
    mean: { value, low, high, p, standardError, method: 'corrected', guarded: false },
    labelsOnly: estimateOf(labelsOnly),
    labels,
    worth: Math.round(labels * Math.max(1, efficiency)) || 0,
    spread: { variance, shared: whole - variance / known.length },
  };
}
