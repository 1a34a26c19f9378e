import { log, seeded, shuffle } from '@floor/stats';
import { range } from '../design.js';
import { labelledItems, oneAgainstRest, type Learner, type Style } from './learner.js';
import { BINS } from './style.js';

const TREES = 100;
const DEPTH = 4;
const RATE = 0.2;
/** The weight of a leaf's squared value against its loss. */
const PENALTY = 4;
/** A split must lower twice the loss by this much. Most splits on noise do not. */
const LEAST_GAIN = 9;
/** Style has few measures, so more items than this add time and little else. */
const MOST_ITEMS = 16_000;
/** Of the other classes, a tree learns from at most this many items for each of its own. */
const MOST_RIVALS = 6;

/** Items with `measure` in a bin above `cut` go to the right. */
interface Split {
  measure: number;
  cut: number;
}

/** A leaf's value, or a split with the trees to its left and right. */
type Tree = number | (Split & { sides: [Tree, Tree] });

/** 1/(1 + e^−x), with e^x as (1 + x/256)^256, which is fast and the same in every engine. */
function sigmoid(x: number): number {
  let power = 1 + Math.abs(x) / 256;
  for (let i = 0; i < 8; i++) power *= power;
  return (x < 0 ? 1 : power) / (1 + power);
}

/** The best split that gains enough, from the summed slopes and curvatures of the loss in each bin of each measure. */
function bestSplit(sums: Float64Array, width: number): Split | undefined {
  let [slope, curvature] = [0, 0];
  for (let bin = 0; bin < BINS; bin++) {
    slope += sums[2 * bin]!;
    curvature += sums[2 * bin + 1]!;
  }
  let best: Split | undefined;
  let bestGain = (slope * slope) / (curvature + PENALTY) + LEAST_GAIN;
  for (let measure = 0; measure < width; measure++) {
    for (let cut = 0, left = 0, leftCurvature = 0; cut + 1 < BINS; cut++) {
      left += sums[2 * (measure * BINS + cut)]!;
      leftCurvature += sums[2 * (measure * BINS + cut) + 1]!;
      const gain =
        (left * left) / (leftCurvature + PENALTY) +
        ((slope - left) * (slope - left)) / (curvature - leftCurvature + PENALTY);
      if (gain > bestGain + 1e-9) [best, bestGain] = [{ measure, cut }, gain];
    }
  }
  return best;
}

function valueOf(tree: Tree, bins: Uint8Array, at: number): number {
  let node = tree;
  while (typeof node !== 'number') node = node.sides[Number(bins[at + node.measure]! > node.cut)]!;
  return node;
}

function boost({ width, bins }: Style, items: Uint32Array, isRight: Uint8Array): Tree[] {
  const ones = isRight.reduce((a, b) => a + b, 0);
  if (width === 0 || ones === 0 || ones === items.length) return [];
  const logits = new Float64Array(items.length).fill(log(ones / (items.length - ones)));
  const [slopes, curvatures] = [new Float64Array(items.length), new Float64Array(items.length)];
  const histograms = Array.from({ length: DEPTH }, () => new Float64Array(2 * width * BINS));
  const sum = (members: Uint32Array, into: Float64Array): Float64Array => {
    into.fill(0);
    for (const i of members) {
      const slope = slopes[i]!;
      const curvature = curvatures[i]!;
      for (let first = 0, at = items[i]! * width; first < into.length; first += 2 * BINS) {
        const to = first + 2 * bins[at++]!;
        into[to]! += slope;
        into[to + 1]! += curvature;
      }
    }
    return into;
  };

  /** Grows a tree on some items, which it sorts by their side, and adds its values to their logits. */
  const grow = (members: Uint32Array, depth: number, sums: Float64Array | undefined): Tree => {
    const split = sums && bestSplit(sums, width);
    if (!split) {
      let [slope, curvature] = [0, PENALTY];
      for (const i of members) {
        slope += slopes[i]!;
        curvature += curvatures[i]!;
      }
      const value = (RATE * slope) / curvature;
      for (const i of members) logits[i]! += value;
      return value;
    }
    let leftCount = 0;
    for (let at = 0; at < members.length; at++) {
      const i = members[at]!;
      if (bins[items[i]! * width + split.measure]! > split.cut) continue;
      members[at] = members[leftCount]!;
      members[leftCount++] = i;
    }
    const [left, right] = [members.subarray(0, leftCount), members.subarray(leftCount)];
    const [small, large] = left.length <= right.length ? [left, right] : [right, left];
    // Only the smaller side is summed, and the other is what is left.
    const part = depth + 1 < DEPTH ? sum(small, histograms[depth + 1]!) : undefined;
    if (part) for (let at = 0; at < part.length; at++) sums[at]! -= part[at]!;
    const [ofSmall, ofLarge] = [grow(small, depth + 1, part), grow(large, depth + 1, part && sums)];
    return { ...split, sides: small === left ? [ofSmall, ofLarge] : [ofLarge, ofSmall] };
  };

  const trees: Tree[] = [];
  while (trees.length < TREES && typeof trees.at(-1) !== 'number') {
    for (let i = 0; i < items.length; i++) {
      const probability = sigmoid(logits[i]!);
      slopes[i] = isRight[i]! - probability;
      curvatures[i] = probability * (1 - probability);
    }
    const everyItem = range(items.length);
    trees.push(grow(everyItem, 0, sum(everyItem, histograms[0]!)));
  }
  return trees.filter((tree) => typeof tree !== 'number');
}

/** Friedman's (2001) gradient boosting, with Newton's steps. It finds cues that are not monotone, such as a middling length. */
export const BOOSTED_TREES: Learner<'style'> = {
  name: 'trees',
  description: 'boosted shallow trees on measures of style and of relations between texts',
  reads: ['style'],
  isRelativeToPrior: true,
  run: (rows, fits) =>
    fits.map(({ learn, score }) => {
      const { width, bins } = rows.style;
      const training = labelledItems(rows, shuffle(learn.slice(), seeded(learn.length)));
      const { items } = labelledItems(rows, score);
      return oneAgainstRest(rows, items.length, (tested) => {
        const own = training.labels.filter((label) => label === tested).length;
        const rivals = rows.classCount > 0 ? MOST_RIVALS * own : Infinity;
        const chosen: number[] = [];
        // Rivals are thinned evenly, so that a cut at the limit keeps the mix of the two.
        const share = rivals / (training.labels.length - own);
        for (let i = 0, due = 0; i < training.labels.length && chosen.length < MOST_ITEMS; i++) {
          if (training.labels[i] === tested || Math.floor(due) !== Math.floor((due += Math.min(1, share))))
            chosen.push(i);
        }
        const trees = boost(
          rows.style,
          Uint32Array.from(chosen, (i) => training.items[i]!),
          Uint8Array.from(chosen, (i) => Number(training.labels[i] === tested)),
        );
        const scores = new Float32Array(items.length);
        for (const tree of trees)
          for (let i = 0; i < items.length; i++) scores[i]! += valueOf(tree, bins, items[i]! * width);
        return scores;
      });
    }),
};
