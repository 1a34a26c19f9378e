import { type Embed, groupBy, unitVectors } from '@floor/core';
import { mean } from '@floor/stats';
import { Pairs, type Rescore } from '../floor-test/pairs.js';
import type { TermsOf } from '../monitor/monitor.js';
import type { Observation } from '../read/observations.js';
import type { Similarity } from './similarity.js';

/** How far a cell must move towards the answers of other questions. docs/calibration.md has its error rates. */
const MINIMUM_SHIFT = 0.5;
// Where all questions get much the same answer, the way to the others is too short to measure by.
const SHORTEST_WAY = 0.1;

function dot(a: ArrayLike<number>, b: ArrayLike<number>): number {
  let total = 0;
  for (let i = 0; i < a.length; i++) total += a[i]! * b[i]!;
  return total;
}

/** The mean cosine of answers to different questions, from sums of vectors; 0 if there is one question. */
function unrelatedCosine(observations: readonly Observation[], vectors: Map<string, Float32Array>): number {
  const selfProduct = (some: readonly Observation[]): number => {
    const total = new Float64Array(vectors.values().next().value?.length ?? 0);
    for (const { text } of some) vectors.get(text)!.forEach((value, i) => (total[i]! += value));
    return dot(total, total);
  };
  const all = observations.filter(({ text }) => vectors.has(text));
  let [cosines, pairs] = [selfProduct(all), all.length ** 2];
  for (const own of groupBy(all, ({ questionId }) => questionId).values()) {
    cosines -= selfProduct(own);
    pairs -= own.length ** 2;
  }
  return pairs > 0 ? cosines / pairs : 0;
}

/**
 * A cell's shift is 0 if its waves are as alike as its repeats, and 1 if they are as unlike as the answers to
 * different questions. That scale suits any model. Only the part beyond the minimum counts as size.
 */
const beyond =
  (minimum: number, unrelated: number): Rescore =>
  (score) => {
    const shift = score.size / Math.max(SHORTEST_WAY, score.meanWithin - unrelated);
    score.size = Math.max(0, Math.min(1, shift) - minimum);
    score.moved = score.size > 0;
  };

/** Answers are alike by the cosine of their vectors. For the monitor, each has the topic of the first one that it is near. */
export async function meaningSimilarity(
  observations: readonly Observation[],
  embed: Embed,
  minimum = MINIMUM_SHIFT,
): Promise<{ similarity: Similarity; topics: TermsOf }> {
  const vectors = await unitVectors(
    observations.map(({ text }) => text),
    embed,
  );
  const unrelated = unrelatedCosine(observations, vectors);
  const cosine = (a: Observation, b: Observation): number => {
    const [first, second] = [vectors.get(a.text), vectors.get(b.text)];
    if (first === second) return 1;
    return first && second ? dot(first, second) : unrelated;
  };
  const topics: TermsOf = (waves) => {
    const { draws: first } = waves[0]!;
    const within = first.length > 1 ? mean(first.slice(1).map((draw, at) => cosine(draw, first[at]!))) : 1;
    const least = within - minimum * Math.max(SHORTEST_WAY, within - unrelated);
    const leaders: Observation[] = [];
    const topicOf = (draw: Observation): number =>
      leaders.findIndex((leader) => cosine(leader, draw) >= least) + 1 || leaders.push(draw);
    return waves.map(({ draws }) => draws.map((draw) => [String(topicOf(draw))]));
  };
  const rescore = beyond(minimum, unrelated);
  return {
    topics,
    similarity: (early, late) => ({ pairs: Pairs.of(early.draws, late.draws, cosine, rescore) }),
  };
}
