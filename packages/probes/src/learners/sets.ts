import { log } from '@floor/stats';
import { type ItemFeatures, roomFor } from '../features/feature-sink.js';
import type { LabelledItems } from './learner.js';

/** Collects each item's distinct features. */
export class SetBuilder {
  private readonly features: Uint32Array;
  private readonly starts: Uint32Array;
  private lastItemWith: Uint32Array = new Uint32Array(1 << 12);
  private itemCount = 0;
  private size = 0;

  /** `most` is the most features that will be added in all. */
  constructor(items: number, most: number) {
    this.starts = new Uint32Array(items + 1);
    this.features = new Uint32Array(most);
  }

  add(feature: number): void {
    if (feature >= this.lastItemWith.length) this.lastItemWith = roomFor(this.lastItemWith, feature + 1);
    if (this.lastItemWith[feature] === this.itemCount + 1) return;
    this.lastItemWith[feature] = this.itemCount + 1;
    this.features[this.size++] = feature;
  }

  endItem(): void {
    this.starts[++this.itemCount] = this.size;
  }

  finish(): ItemFeatures {
    const { starts, size } = this;
    return { featureCount: this.lastItemWith.length, starts, features: this.features.subarray(0, size) };
  }
}

/** How many items have each feature. With `weights`, each item counts that often. */
export function frequencies(
  { featureCount, starts, features }: ItemFeatures,
  weights?: Uint32Array,
): Uint32Array {
  const counts = new Uint32Array(featureCount);
  for (let item = 0; item + 1 < starts.length; item++) {
    const weight = weights ? weights[item]! : 1;
    for (let at = starts[item]!, end = starts[item + 1]!; at < end; at++) counts[features[at]!]! += weight;
  }
  return counts;
}

/** How many of these items have each feature: of them all, or of those of one class. */
export function countFeatures(
  sets: ItemFeatures,
  { items, labels }: LabelledItems,
  tested?: number,
): Uint32Array {
  const { featureCount, starts, features } = sets;
  const counts = new Uint32Array(featureCount);
  for (let i = 0; i < items.length; i++) {
    if (tested !== undefined && labels[i] !== tested) continue;
    for (let at = starts[items[i]!]!, end = starts[items[i]! + 1]!; at < end; at++) counts[features[at]!]!++;
  }
  return counts;
}

const knownLogs = new Float64Array(4096);
/** The logarithm of a count, from a table where it is small. */
export const logOf = (n: number): number => (n < knownLogs.length ? (knownLogs[n] ||= log(n)) : log(n));

/** Keeps the features whose count is at least `least`, and only the commonest `most` of them, and numbers them anew. */
export function commonOnly(
  sets: ItemFeatures,
  counts: Uint32Array,
  least: number,
  most: number,
): ItemFeatures {
  const common = counts.filter((count) => count >= least);
  const limit = common.length > most ? common.sort()[common.length - most - 1]! + 1 : least;
  const renumbered = new Int32Array(counts.length);
  let featureCount = 0;
  for (let feature = 0; feature < counts.length; feature++)
    renumbered[feature] = counts[feature]! >= limit ? featureCount++ : -1;

  const { features } = sets;
  const starts = new Uint32Array(sets.starts.length);
  let size = 0;
  for (let item = 0; item + 1 < starts.length; item++) {
    for (let at = sets.starts[item]!, end = sets.starts[item + 1]!; at < end; at++) {
      const feature = renumbered[features[at]!]!;
      if (feature >= 0) features[size++] = feature;
    }
    starts[item + 1] = size;
  }
  return { featureCount, starts, features: features.slice(0, size) };
}
