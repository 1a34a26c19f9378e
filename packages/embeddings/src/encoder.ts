import { refuse } from '@floor/core';

/** One text's vector, at length 1. */
export interface Encoded {
  vector: Float32Array;
  /** Whether the text was longer than the model reads. */
  cut: boolean;
}

/** Takes the vectors of some texts, by their positions, as soon as they are made. */
export type Deliver = (positions: readonly number[], batch: readonly Encoded[]) => Promise<void>;

/** A source of vectors. Nothing heavy is loaded until `encode` is called. */
export interface Encoder {
  model: string;
  revision: string | null;
  /** All that the vectors depend on. It names their cache. */
  identity: string;
  /** Whether it is of a kind that expects a prefix, and the prefix if its files give one. */
  needsPrefix: boolean;
  prefix?: string | undefined;
  encode(texts: readonly string[], deliver: Deliver): Promise<void>;
}

/** Families that were trained with a prefix before each text, and whose files may not say so. */
export const isPrefixed = (model: string): boolean =>
  /(?:^|[^a-z\d])(?:e5|nomic-embed|instructor|embeddinggemma)(?![a-z\d])/i.test(model);

export function refuseModel(code: string, message: string, file?: string): never {
  refuse(code, message, { file, option: 'embeddings' });
}

export function toUnitLength(values: ArrayLike<number>): Float32Array {
  const vector = Float32Array.from(values);
  const length = Math.sqrt(vector.reduce((total, value) => total + value * value, 0));
  if (!(length > 0 && length < Infinity))
    refuseModel('bad_vectors', 'The model gave a vector that is all zeros, or is not all numbers.');
  return vector.map((value) => value / length);
}
