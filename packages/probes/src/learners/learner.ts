import type { Design } from '../design.js';
import type { ItemFeatures } from '../features/feature-sink.js';
import type { Kernel } from '../kernel/kernel.js';
import type { VectorTable } from './vectors.js';

/** Rows and their answers. A row's candidates are its options, or the classes. An item is an option, or a labelled row. */
export interface LabelledRows {
  /** The number of classes; 0 for options. */
  classCount: number;
  /** Row r has the items from `itemStarts[r]` up to `itemStarts[r + 1]`. */
  itemStarts: Uint32Array;
  /** Each row's right candidate. */
  answers: Uint32Array;
}

/** Each item's measures of style, as bins: `width` bytes an item. */
export interface Style {
  width: number;
  bins: Uint8Array;
}

/** What learners see of each item. None of it depends on a label. */
export interface Features {
  /** Words, marks and pairs of them, in lower case. */
  terms: ItemFeatures;
  /** With several text fields, the terms of each alone. */
  termsByField: ItemFeatures[];
  /** Each item's tokens as they are spelled, and each spelling's pieces of 2 to 4 characters. */
  spellings: { ofItems: ItemFeatures; pieces: ItemFeatures };
  style: Style;
  /** Pretrained vectors, if there are any, and each item's entry among them; −1 for an item that has none. */
  vectors?: VectorTable & { entryOf: Int32Array };
}

/** One model to fit: the rows that it learns from, and the rows that it then scores. */
export interface Fit {
  learn: Uint32Array;
  score: Uint32Array;
}

/** A way to learn answers from wording. */
export interface Learner<Part extends keyof Features = keyof Features> {
  name: string;
  description: string;
  /** Its scores leave out the classes' shares, so that those of different folds can be compared as they are. */
  isRelativeToPrior?: boolean;
  /** Only these are sent to its worker. */
  reads: readonly Part[];
  /** For each fit, a score for every candidate of its scored rows, in order. Higher is likelier. */
  run: (rows: LabelledRows & Pick<Features, Part>, fits: readonly Fit[], kernel: Kernel) => Float32Array[];
}

/** The items of some rows, and each one's class: for options, 1 on the right one. */
export type LabelledItems = Pick<Design, 'items' | 'labels'>;

export function labelledItems(
  { classCount, itemStarts, answers }: LabelledRows,
  rows: Uint32Array,
): LabelledItems {
  const count = rows.reduce((total, row) => total + itemStarts[row + 1]! - itemStarts[row]!, 0);
  const [items, labels] = [new Uint32Array(count), new Uint8Array(count)];
  let at = 0;
  for (const row of rows) {
    for (let item = itemStarts[row]!; item < itemStarts[row + 1]!; item++, at++) {
      items[at] = item;
      labels[at] = classCount > 0 ? answers[row]! : Number(item - itemStarts[row]! === answers[row]);
    }
  }
  return { items, labels };
}

/** Scores candidates by a model of one class against the rest. Two classes, or right and wrong, need only one. */
export function oneAgainstRest(
  { classCount }: LabelledRows,
  itemCount: number,
  scoresFor: (tested: number) => Float32Array,
): Float32Array {
  if (classCount === 0) return scoresFor(1);
  const scores = new Float32Array(itemCount * classCount);
  for (let tested = classCount === 2 ? 1 : 0; tested < classCount; tested++) {
    const own = scoresFor(tested);
    for (let item = 0; item < itemCount; item++) scores[item * classCount + tested] = own[item]!;
  }
  return scores;
}
