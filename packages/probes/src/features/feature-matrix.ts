import type { ItemFeatures } from './feature-sink.js';
import { PairIds } from './pair-ids.js';

/**
 * Each feature's items, in order: those of feature f are `members[starts[f]]` up to `starts[f + 1]`. An item
 * is listed once for each occurrence that counts. Features with the very same items, such as the pieces of one
 * rare word, are stored once with their number of `copies`.
 */
export interface FeatureMatrix {
  itemCount: number;
  starts: Uint32Array;
  members: Uint32Array;
  copies: Uint32Array;
}

/** Per feature: its number of entries, and two independent 32-bit hashes of its items. */
function fingerprints({ featureCount, starts, features }: ItemFeatures): Int32Array {
  const prints = new Int32Array(3 * featureCount);
  for (let item = 0; item + 1 < starts.length; item++) {
    for (let at = starts[item]!, end = starts[item + 1]!; at < end; at++) {
      const print = 3 * features[at]!;
      const first = Math.imul(prints[print + 1]! + item + 1, 0x2c1b3c6d);
      const second = Math.imul(prints[print + 2]! ^ ~item, 0x297a2d39);
      prints[print]!++;
      prints[print + 1] = first ^ (first >>> 15);
      prints[print + 2] = second ^ (second >>> 13);
    }
  }
  return prints;
}

/** Lists the distinct features from the rarest up, which makes the lengths of the kernel's loops predictable. */
function distinctByRarity(prints: Int32Array): { features: Uint32Array; copies: Uint32Array } {
  const kinds = new PairIds();
  const firsts: number[] = [];
  const copies = new Uint32Array(prints.length / 3);
  let largest = 0;
  for (let feature = 0; feature < copies.length; feature++) {
    const size = prints[3 * feature]!;
    if (size === 0) continue;
    const kind = kinds.idOf(prints[3 * feature + 1]!, prints[3 * feature + 2]!);
    if (kind === firsts.length) firsts.push(feature);
    copies[firsts[kind]!]!++;
    largest = Math.max(largest, size);
  }

  const next = new Uint32Array(largest + 2);
  for (const feature of firsts) next[prints[3 * feature]! + 1]!++;
  for (let size = 1; size <= largest; size++) next[size]! += next[size - 1]!;
  const features = new Uint32Array(firsts.length);
  for (const feature of firsts) features[next[prints[3 * feature]!]!++] = feature;
  return { features, copies: features.map((feature) => copies[feature]!) };
}

/** Turns items' lists of features into features' lists of items. */
export function toMatrix(items: ItemFeatures): FeatureMatrix {
  const prints = fingerprints(items);
  const { features, copies } = distinctByRarity(prints);
  const starts = new Uint32Array(features.length + 1);
  const next = new Int32Array(items.featureCount).fill(-1);
  features.forEach((feature, column) => {
    next[feature] = starts[column]!;
    starts[column + 1] = starts[column]! + prints[3 * feature]!;
  });
  const itemCount = items.starts.length - 1;
  const members = new Uint32Array(starts[features.length]!);
  for (let item = 0; item < itemCount; item++) {
    for (let at = items.starts[item]!, end = items.starts[item + 1]!; at < end; at++) {
      const feature = items.features[at]!;
      if (next[feature]! >= 0) members[next[feature]!++] = item;
    }
  }
  return { itemCount, starts, members, copies };
}
