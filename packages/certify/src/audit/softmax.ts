import { exp, type Random, shuffle } from '@floor/stats';

/** Rows that each pick one of their candidates, which are options or classes. */
export interface Choices {
  /** Row r's candidates run from `starts[r]` up to `starts[r + 1]`. */
  starts: Uint32Array;
  /** `width` numbers per candidate. */
  features: Float32Array;
  width: number;
  /** Classes have weights of their own; options share one set. */
  weightSets: number;
}

const LEAST_STEPS = 20_000;
const LEAST_EPOCHS = 3;
const RATE = 0.05;
/** As a Gaussian prior with this precision on each weight but the first, which is the intercept. */
const PRIOR = 10;

/** Each candidate's score in one row. */
export function scoreCandidates(
  { starts, features, width, weightSets }: Choices,
  weights: Float64Array,
  row: number,
): number[] {
  const scores: number[] = [];
  for (let candidate = starts[row]!; candidate < starts[row + 1]!; candidate++) {
    const set = (scores.length % weightSets) * width;
    let score = 0;
    for (let i = 0; i < width; i++) score += weights[set + i]! * features[candidate * width + i]!;
    scores.push(score);
  }
  return scores;
}

/** McFadden's conditional logit, by stochastic gradient descent with a rate that falls to zero. */
export function fitSoftmax(
  choices: Choices,
  answers: readonly number[],
  training: readonly number[],
  random: Random,
): Float64Array {
  const { starts, features, width, weightSets } = choices;
  const weights = new Float64Array(weightSets * width);
  const order = [...training];
  const steps = order.length === 0 ? 0 : Math.max(LEAST_STEPS, LEAST_EPOCHS * order.length);
  for (let step = 0; step < steps; step++) {
    if (step % order.length === 0) shuffle(order, random);
    const row = order[step % order.length]!;
    const rate = RATE * (1 - step / steps) * (1 - step / steps);
    const scores = scoreCandidates(choices, weights, row);
    const top = Math.max(...scores);
    const odds = scores.map((score) => exp(score - top));
    const total = odds.reduce((a, b) => a + b);
    const shrink = 1 - (rate * PRIOR) / Math.max(PRIOR, order.length);
    for (let i = 0; i < weights.length; i++) if (i % width !== 0) weights[i]! *= shrink;
    odds.forEach((odd, place) => {
      const push = rate * (Number(place === answers[row]) - odd / total);
      const [set, at] = [(place % weightSets) * width, (starts[row]! + place) * width];
      for (let i = 0; i < width; i++) weights[set + i]! += push * features[at + i]!;
    });
  }
  return weights;
}
