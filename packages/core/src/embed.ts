import { refuse } from './input-error.js';
import { countOf } from './text.js';

/** Gives one vector for each text, in order. */
export type Embed = (texts: string[]) => Promise<readonly ArrayLike<number>[]>;

/**
 * Each distinct text's vector, at length 1. A blank text has none. Vectors of the wrong number or length are refused.
 * @internal
 */
export async function unitVectors(
  texts: readonly string[],
  embed: Embed,
): Promise<Map<string, Float32Array>> {
  const distinct = [...new Set(texts)].filter((text) => text.trim() !== '');
  const vectors = await embed(distinct);
  if (vectors.length !== distinct.length)
    refuse(
      'bad_vectors',
      `There are ${countOf(vectors.length, 'vector')} for ${countOf(distinct.length, 'text')}.`,
    );
  return new Map(
    vectors.map((given, index) => {
      if (given.length !== vectors[0]!.length) {
        const message = `Vector ${index + 1} has ${given.length} numbers, and the first has ${vectors[0]!.length}.`;
        refuse('bad_vectors', message);
      }
      const vector = new Float32Array(given);
      const length = Math.sqrt(vector.reduce((total, value) => total + value * value, 0));
      if (!(length > 0 && length < Infinity))
        refuse('bad_vectors', `Vector ${index + 1} is all zeros, or is not all numbers.`);
      return [distinct[index]!, vector.map((value) => value / length)];
    }),
  );
}
