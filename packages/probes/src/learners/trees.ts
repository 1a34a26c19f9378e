import { log, seeded, shuffle } from '@floor/stats';
import { isOfClass, pick, range } from '../design.js';
import { labelledItems, oneAgainstRest, type Features, type Learner, type Style } from './learner.js';
import { BINS } from './style.js';
import type { ItemFeatures } from '../features/feature-sink.js';
import { commonOnly, frequencies } from './sets.js';

const TREES = 100;
const DEPTH = 6;
const RATE = 0.2;
/** The weight of a leaf's squared value against its loss. */
const PENALTY = 4;
/** A split must lower twice the loss by this much. Most splits on noise do not. */
const LEAST_GAIN = 9;
/** Style has few measures, so more items than this add time and little else. */
const MOST_ITEMS = 16_000;
/** Of the other classes, a tree learns from at most this many items for each of its own. */
const MOST_RIVALS = 6;
/** Trees also read this many of the commonest terms, since a word can turn a measure's meaning round. */
const MOST_TERMS = 128;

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

/** Some items' bins, laid out for histograms. Each bin that occurs has a slot, and a measure's slots are consecutive. */
interface Slots {
  /** Measure m has the slots from `firsts[m]` up to `firsts[m + 1]`. */
  firsts: number[];
  binOf: number[];
  /** Each measure's commonest slot. Items leave it out, and its sums are what the others leave of the total. */
  usual: number[];
  ofItems: ItemFeatures;
}

function slotsOf({ width, bins }: Style): Slots {
  const counts = new Uint32Array(width * BINS);
  for (let at = 0; at < bins.length; at++) counts[(at % width) * BINS + bins[at]!]!++;
  const [firsts, binOf, usual]: [number[], number[], number[]] = [[0], [], []];
  const slotOf = new Int32Array(counts.length);
  for (let first = 0; first < counts.length; first += BINS) {
    const own = counts.subarray(first, first + BINS);
    own.forEach((count, bin) => (slotOf[first + bin] = count > 0 ? binOf.push(bin) - 1 : -1));
    const commonest = first + own.indexOf(Math.max(...own));
    usual.push(slotOf[commonest]!);
    slotOf[commonest] = -1;
    firsts.push(binOf.length);
  }
  const [starts, features] = [new Uint32Array(bins.length / width + 1), new Uint32Array(bins.length)];
  for (let item = 0, size = 0; item + 1 < starts.length; starts[++item] = size) {
    for (let measure = 0; measure < width; measure++) {
      const slot = slotOf[measure * BINS + bins[item * width + measure]!]!;
      if (slot >= 0) features[size++] = slot;
    }
  }
  return { firsts, binOf, usual, ofItems: { featureCount: binOf.length, starts, features } };
}

/** The best split that gains enough, from the summed slopes and curvatures of the loss in each slot, and last in all. */
function bestSplit(sums: Float64Array, { firsts, binOf, usual }: Slots): Split | undefined {
  const [slope, curvature] = [sums.at(-2)!, sums.at(-1)!];
  let best: Split | undefined;
  let bestGain = (slope * slope) / (curvature + PENALTY) + LEAST_GAIN;
  for (let measure = 0; measure < usual.length; measure++) {
    // Each side is summed from its own end, toward the usual slot.
    for (let step = 1; step >= -1; step -= 2) {
      let slot = step > 0 ? firsts[measure]! : firsts[measure + 1]! - 1;
      for (let side = 0, sideCurvature = 0; slot !== usual[measure]; slot += step) {
        side += sums[2 * slot]!;
        sideCurvature += sums[2 * slot + 1]!;
        const gain =
          (side * side) / (sideCurvature + PENALTY) +
          ((slope - side) * (slope - side)) / (curvature - sideCurvature + PENALTY);
        if (gain > bestGain + 1e-9)
          [best, bestGain] = [{ measure, cut: binOf[step > 0 ? slot : slot - 1]! }, gain];
      }
    }
  }
  return best;
}

function valueOf(tree: Tree, bins: Uint8Array, at: number): number {
  let node = tree;
  while (typeof node !== 'number') node = node.sides[Number(bins[at + node.measure]! > node.cut)]!;
  return node;
}

function boost(table: Style, isRight: Uint8Array): Tree[] {
  const { width, bins } = table;
  const count = isRight.length;
  const ones = isRight.reduce((a, b) => a + b, 0);
  if (width === 0 || ones === 0 || ones === count) return [];
  const slots = slotsOf(table);
  const { featureCount, starts, features } = slots.ofItems;
  const logits = new Float64Array(count).fill(log(ones / (count - ones)));
  const [slopes, curvatures] = [new Float64Array(count), new Float64Array(count)];
  const histograms = Array.from({ length: DEPTH }, () => new Float64Array(2 * featureCount + 2));

  const sum = (members: Uint32Array, into: Float64Array): Float64Array => {
    into.fill(0);
    for (const i of members) {
      const slope = slopes[i]!;
      const curvature = curvatures[i]!;
      into[2 * featureCount]! += slope;
      into[2 * featureCount + 1]! += curvature;
      for (let at = starts[i]!, end = starts[i + 1]!; at < end; at++) {
        const to = 2 * features[at]!;
        into[to]! += slope;
        into[to + 1]! += curvature;
      }
    }
    return into;
  };

  /** Grows a tree on some items, which it sorts by their side, and adds its values to their logits. */
  const grow = (members: Uint32Array, depth: number, sums: Float64Array | undefined): Tree => {
    const split = sums && bestSplit(sums, slots);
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
      if (bins[i * width + split.measure]! > split.cut) continue;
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
    for (let i = 0; i < count; i++) {
      const probability = sigmoid(logits[i]!);
      slopes[i] = isRight[i]! - probability;
      curvatures[i] = probability * (1 - probability);
    }
    const everyItem = range(count);
    trees.push(grow(everyItem, 0, sum(everyItem, histograms[0]!)));
  }
  return trees.filter((tree) => typeof tree !== 'number');
}

/** Gives some items' style, and beside it a 0 or a 1 for each of the commonest terms. */
function tabulator({ style, terms }: Pick<Features, 'style' | 'terms'>): (items: ArrayLike<number>) => Style {
  const copy = { ...terms, features: terms.features.slice() };
  const common = commonOnly(copy, frequencies(terms), 1, MOST_TERMS);
  const width = style.width + common.featureCount;
  return (items) => {
    const bins = new Uint8Array(items.length * width);
    for (let i = 0; i < items.length; i++) {
      const item = items[i]!;
      for (let measure = 0; measure < style.width; measure++)
        bins[i * width + measure] = style.bins[item * style.width + measure]!;
      for (let at = common.starts[item]!; at < common.starts[item + 1]!; at++)
        bins[i * width + style.width + common.features[at]!] = 1;
    }
    return { width, bins };
  };
}

/** Friedman's (2001) gradient boosting, with Newton's steps. It finds cues that are not monotone, such as a middling length. */
export const BOOSTED_TREES: Learner<'style' | 'terms'> = {
  name: 'trees',
  description: 'boosted trees on measures of style, relations between texts, and common words',
  reads: ['style', 'terms'],
  isRelativeToPrior: true,
  run(rows, fits) {
    const tableOf = tabulator(rows);
    return fits.map(({ learn, score }) => {
      const training = labelledItems(rows, shuffle(learn.slice(), seeded(learn.length)));
      const { items } = labelledItems(rows, score);
      const { width, bins } = tableOf(items);
      return oneAgainstRest(rows, items.length, (tested) => {
        const isOwn = isOfClass(training.labels, tested);
        const own = isOwn.reduce((a, b) => a + b, 0);
        const rivals = rows.classCount > 0 ? MOST_RIVALS * own : Infinity;
        const chosen: number[] = [];
        // Rivals are thinned evenly, so that a cut at the limit keeps the mix of the two.
        const share = rivals / (training.labels.length - own);
        for (let i = 0, due = 0; i < training.labels.length && chosen.length < MOST_ITEMS; i++)
          if (isOwn[i] || Math.floor(due) !== Math.floor((due += Math.min(1, share)))) chosen.push(i);
        const trees = boost(tableOf(pick(training.items, chosen)), pick(isOwn, chosen));
        const scores = new Float32Array(items.length);
        for (let i = 0; i < items.length; i++)
          for (const tree of trees) scores[i]! += valueOf(tree, bins, i * width);
        return scores;
      });
    });
  },
};
