import { log, seeded, shuffle } from '@floor/stats';
import { labelledItems, oneAgainstRest, type Learner, type Style } from './learner.js';
import { BINS } from './style.js';

const TREES = 40;
const RATE = 0.2;
/** The weight of a leaf's squared value against its loss. */
const PENALTY = 4;
/** A split must lower twice the loss by this much. Most splits on noise do not. */
const LEAST_GAIN = 9;
/** Style has few measures, so more items than this add time and little else. */
const MOST_ITEMS = 16_000;
/** Of the other classes, a tree learns from at most this many items for each of its own. */
const MOST_RIVALS = 6;

/** Items with `measure` in a bin above `cut` go to the right. A cut at the last bin splits nothing. */
interface Split {
  measure: number;
  cut: number;
}

/** A tree of depth 2: the root's split, its children's, and four leaves. */
interface Tree {
  splits: [Split, Split, Split];
  leaves: Float64Array;
}

const NO_SPLIT: Split = { measure: 0, cut: BINS };

/** 1/(1 + e^−x), with e^x as (1 + x/256)^256, which is fast and the same in every engine. */
function sigmoid(x: number): number {
  let power = 1 + Math.abs(x) / 256;
  for (let i = 0; i < 8; i++) power *= power;
  return (x < 0 ? 1 : power) / (1 + power);
}

/** The best split, from the summed slopes and curvatures of the loss in each bin of each measure. */
function bestSplit(sums: Float64Array, width: number): Split {
  let [slope, curvature] = [0, 0];
  for (let bin = 0; bin < BINS; bin++) {
    slope += sums[2 * bin]!;
    curvature += sums[2 * bin + 1]!;
  }
  let best = NO_SPLIT;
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

function leafOf({ splits }: Pick<Tree, 'splits'>, bins: Uint8Array, at: number): number {
  const side = Number(bins[at + splits[0].measure]! > splits[0].cut);
  const { measure, cut } = splits[1 + side]!;
  return 2 * side + Number(bins[at + measure]! > cut);
}

function boost({ width, bins }: Style, items: Uint32Array, isRight: Uint8Array): Tree[] {
  const ones = isRight.reduce((a, b) => a + b, 0);
  if (width === 0 || ones === 0 || ones === items.length) return [];
  const logits = new Float64Array(items.length).fill(log(ones / (items.length - ones)));
  const [slopes, curvatures] = [new Float64Array(items.length), new Float64Array(items.length)];
  const [all, part] = [new Float64Array(2 * width * BINS), new Float64Array(2 * width * BINS)];
  const sum = (into: Float64Array, { measure, cut }: Split, isAbove: boolean): void => {
    into.fill(0);
    for (let i = 0; i < items.length; i++) {
      let at = items[i]! * width;
      if (bins[at + measure]! > cut !== isAbove) continue;
      const slope = slopes[i]!;
      const curvature = curvatures[i]!;
      for (let first = 0; first < into.length; first += 2 * BINS) {
        const to = first + 2 * bins[at++]!;
        into[to]! += slope;
        into[to + 1]! += curvature;
      }
    }
  };

  const trees: Tree[] = [];
  while (trees.length < TREES) {
    for (let i = 0; i < items.length; i++) {
      const probability = sigmoid(logits[i]!);
      slopes[i] = isRight[i]! - probability;
      curvatures[i] = probability * (1 - probability);
    }
    sum(all, NO_SPLIT, false);
    const root = bestSplit(all, width);
    if (root === NO_SPLIT) break;
    // Only the side that is likely the smaller is summed, and the other is what is left.
    const isAbove = root.cut >= BINS / 3;
    sum(part, root, isAbove);
    for (let at = 0; at < all.length; at++) all[at]! -= part[at]!;
    const [left, right] = isAbove ? [all, part] : [part, all];
    const tree: Tree = {
      splits: [root, bestSplit(left, width), bestSplit(right, width)],
      leaves: new Float64Array(4),
    };
    const weights = new Float64Array(4).fill(PENALTY);
    for (let i = 0; i < items.length; i++) {
      const leaf = leafOf(tree, bins, items[i]! * width);
      tree.leaves[leaf]! += slopes[i]!;
      weights[leaf]! += curvatures[i]!;
    }
    tree.leaves = tree.leaves.map((slope, leaf) => (RATE * slope) / weights[leaf]!);
    for (let i = 0; i < items.length; i++) logits[i]! += tree.leaves[leafOf(tree, bins, items[i]! * width)]!;
    trees.push(tree);
  }
  return trees;
}

/** Friedman's (2001) gradient boosting, with Newton's steps. It finds cues that are not monotone, such as a middling length. */
export const BOOSTED_TREES: Learner<'style'> = {
  name: 'trees',
  description: 'boosted shallow trees on measures of style',
  reads: ['style'],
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
          for (let i = 0; i < items.length; i++)
            scores[i]! += tree.leaves[leafOf(tree, bins, items[i]! * width)]!;
        return scores;
      });
    }),
};
