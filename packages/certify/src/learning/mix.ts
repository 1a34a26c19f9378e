import { sumOf } from '@floor/core';
import { exp, log, seeded, shuffle } from '@floor/stats';
import type { LearningData } from './learning-data.js';

/** The precision of a Gaussian prior on each weight, for scores scaled to a spread of 1. */
const PRIOR = 1;
/** A few weights need no more rows than this. */
const MOST_ROWS = 20_000;
const MOST_STEPS = 30;
/** The fit ends when a step gains less than this in log likelihood. */
const CLOSE_ENOUGH = 0.01;

/** The rows, and the readers' standardised scores of their candidates. */
interface Layout extends Pick<LearningData, 'starts'> {
  rows: Pick<LearningData['rows'], 'answers' | 'classCount'>;
  columns: readonly Float32Array[];
}

/** A weight for each reader, and an intercept for each class. */
export interface Mix {
  weights: number[];
  intercepts: number[];
}

/** Scores less their row's mean, over their spread. It looks at no label. */
function standardised(scores: Float32Array, starts: Uint32Array): Float32Array {
  const centred = new Float32Array(scores.length);
  let squares = 0;
  for (let row = 0; row + 1 < starts.length; row++) {
    const first = starts[row]!;
    const end = starts[row + 1]!;
    let total = 0;
    for (let at = first; at < end; at++) total += scores[at]!;
    for (let at = first; at < end; at++) {
      const value = (centred[at] = scores[at]! - total / (end - first));
      squares += value * value;
    }
  }
  const spread = Math.sqrt(squares / scores.length);
  for (let at = 0; at < centred.length; at++) centred[at] = spread > 1e-9 ? centred[at]! / spread : 0;
  return centred;
}

/** Writes these rows' probabilities, and returns their log likelihood. */
function predict({ starts, rows, columns }: Layout, mix: Mix, chosen: number[], into: Float64Array): number {
  const { weights, intercepts } = mix;
  let likelihood = 0;
  for (const row of chosen) {
    const first = starts[row]!;
    const end = starts[row + 1]!;
    let top = -Infinity;
    for (let at = first; at < end; at++) {
      let score = rows.classCount > 0 ? intercepts[at - first]! : 0;
      for (let reader = 0; reader < columns.length; reader++)
        score += weights[reader]! * columns[reader]![at]!;
      top = Math.max(top, (into[at] = score));
    }
    let total = 0;
    for (let at = first; at < end; at++)
      total += into[at] = into[at] === top ? 1 : exp(Math.max(-30, into[at]! - top));
    for (let at = first; at < end; at++) into[at]! /= total;
    likelihood += log(into[first + rows.answers[row]!]!);
  }
  return likelihood;
}

/** The step s with w + s ≥ 0 that maximises g·s − ½ sᵀHs, by coordinate ascent. */
function boundedStep(weights: number[], gradient: number[], hessian: Float64Array[]): number[] {
  const step = weights.map(() => 0);
  for (let sweep = 0; sweep < 100; sweep++) {
    hessian.forEach((row, i) => {
      const slope = gradient[i]! - row.reduce((total, entry, j) => total + entry * step[j]!, 0);
      step[i] = Math.max(-weights[i]!, step[i]! + slope / row[i]!);
    });
  }
  return step;
}

/** Newton's step for the weights. The intercepts take their own, class by class, and follow the weights' step. */
function nextStep({ starts, rows, columns }: Layout, mix: Mix, chosen: number[], p: Float64Array): Mix {
  const { classCount, answers } = rows;
  const size = columns.length;
  const gradient = mix.weights.map((weight) => -PRIOR * weight);
  const hessian = columns.map((_, i) => new Float64Array(size).fill(PRIOR, i, i + 1));
  const classes = mix.intercepts.map(() => ({ slope: 0, mass: 1e-6, cross: new Float64Array(size) }));
  const [means, gaps] = [new Float64Array(size), new Float64Array(size)];
  for (const row of chosen) {
    const first = starts[row]!;
    const end = starts[row + 1]!;
    for (let i = 0; i < size; i++) {
      const column = columns[i]!;
      let mean = 0;
      for (let at = first; at < end; at++) mean += p[at]! * column[at]!;
      gradient[i]! += column[first + answers[row]!]! - (means[i] = mean);
    }
    for (let at = first; at < end; at++) {
      for (let i = 0; i < size; i++) {
        const part = p[at]! * (gaps[i] = columns[i]![at]! - means[i]!);
        const curvature = hessian[i]!;
        for (let j = 0; j <= i; j++) curvature[j]! += part * gaps[j]!;
      }
      if (classCount === 0) continue;
      const own = classes[at - first]!;
      own.slope += Number(at - first === answers[row]) - p[at]!;
      own.mass += p[at]!;
      for (let i = 0; i < size; i++) own.cross[i]! += p[at]! * gaps[i]!;
    }
  }
  // The intercepts' curvature is taken as their classes' masses, which is never too little, and they are solved out.
  for (let i = 0; i < size; i++) {
    for (const { slope, mass, cross } of classes) {
      gradient[i]! -= (cross[i]! * slope) / mass;
      for (let j = 0; j <= i; j++) hessian[i]![j]! -= (cross[i]! * cross[j]!) / mass;
    }
    for (let j = 0; j < i; j++) hessian[j]![i] = hessian[i]![j]!;
  }
  const weights = boundedStep(mix.weights, gradient, hessian);
  const intercepts = classes.map(
    ({ slope, mass, cross }) =>
      (slope - cross.reduce((total, entry, i) => total + entry * weights[i]!, 0)) / mass,
  );
  return { weights, intercepts };
}

function fit(layout: Layout, chosen: number[], start?: Mix): Mix {
  const { answers, classCount } = layout.rows;
  const sizes = new Float64Array(classCount).fill(0.5);
  if (classCount > 0) for (const row of chosen) sizes[answers[row]!]!++;
  const p = new Float64Array(layout.starts.at(-1)!);
  const valueOf = (mix: Mix): number =>
    predict(layout, mix, chosen, p) - sumOf(mix.weights, (weight) => (PRIOR * weight * weight) / 2);

  let mix: Mix = {
    weights: layout.columns.map((_, at) => start?.weights[at] ?? 0),
    intercepts: start?.intercepts ?? Array.from(sizes, log),
  };
  let value = valueOf(mix);
  for (let steps = 0, gain = Infinity; steps < MOST_STEPS && gain > CLOSE_ENOUGH; steps++) {
    const step = nextStep(layout, mix, chosen, p);
    gain = -Infinity;
    for (let size = 1; gain < 0 && size > 1e-3; size /= 2) {
      const moved = (key: keyof Mix): number[] => mix[key].map((old, i) => old + size * step[key][i]!);
      const next = { weights: moved('weights'), intercepts: moved('intercepts') };
      gain = valueOf(next) - value;
      if (gain >= 0) [mix, value] = [next, value + gain];
    }
  }
  return mix;
}

/**
 * Each candidate's probability, by the conditional logit on some readers' scores that best fits the tested rows
 * (Platt's calibration, 1999, with several scores). No weight is below zero, so no reader is ever read backwards.
 * It is fitted on the `learn` rows, from an earlier fit if there is one, and writes the probabilities of the `score` rows.
 */
export function mixScores(
  { starts, rows }: Omit<Layout, 'columns'>,
  scores: readonly Float32Array[],
  { learn, score, start }: { learn: number[]; score: number[]; start?: Mix | undefined },
  probabilities = new Float64Array(starts.at(-1)!),
): { mix: Mix; probabilities: Float64Array } {
  const layout = { starts, rows, columns: scores.map((each) => standardised(each, starts)) };
  const drawn = (): number[] => shuffle([...learn], seeded('mix')).slice(0, MOST_ROWS);
  const mix = fit(layout, learn.length > MOST_ROWS ? drawn().sort((a, b) => a - b) : learn, start);
  predict(layout, mix, score, probabilities);
  return { mix, probabilities };
}
