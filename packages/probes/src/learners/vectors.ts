import type { Kernel } from '../kernel/kernel.js';

/** The length of a vector. The product of two then fits 32 bits. */
export const UNIT = 2 ** 14;
/** The kernel takes eight numbers, and four queries, at a time. */
const [NUMBERS_AT_ONCE, QUERIES_AT_ONCE] = [8, 4];
/** Candidates are searched in parts that fit a processor's cache. */
const PART_BYTES = 200_000;

/** Vectors of one length, end to end, as integers at a length of `UNIT`. */
export interface VectorTable {
  dimensions: number;
  values: Int16Array;
}

/** A text's vector, or undefined for a blank text. */
type Given = Float32Array | undefined;

function meanOf(vectors: readonly Given[], dimensions: number): Float64Array {
  const present = vectors.filter((vector) => vector !== undefined);
  const mean = new Float64Array(dimensions);
  for (const vector of present) for (let i = 0; i < dimensions; i++) mean[i]! += vector[i]!;
  return mean.map((total) => total / Math.max(1, present.length));
}

/**
 * Lays each entry's vectors side by side, each less the mean of its field and at an equal length. Taking the mean off
 * removes what all texts share, such as a template, and makes models' cosines comparable (Mu and Viswanath, 2018).
 * @internal
 */
export function vectorTable(fields: readonly (readonly Given[])[], size: number): VectorTable {
  const dimensions = Math.ceil((fields.length * size) / NUMBERS_AT_ONCE) * NUMBERS_AT_ONCE;
  const values = new Int16Array(fields[0]!.length * dimensions);
  const centred = new Float64Array(size);
  fields.forEach((vectors, field) => {
    const mean = meanOf(vectors, size);
    vectors.forEach((vector, entry) => {
      if (!vector) return;
      let squares = 0;
      for (let i = 0; i < size; i++) squares += (centred[i] = vector[i]! - mean[i]!) * centred[i]!;
      const scale = squares > 1e-10 ? UNIT / Math.sqrt(squares * fields.length) : 0;
      for (let i = 0, at = entry * dimensions + field * size; i < size; i++)
        values[at++] = Math.round(scale * centred[i]!);
    });
  });
  return { dimensions, values };
}

/** Each query's `count` nearest candidates, nearest first, by their places among the candidates. */
export interface Nearest {
  count: number;
  places: Uint32Array;
  cosines: Float32Array;
}

/** An exact search of a table's entries. Of candidates that tie, the earlier are nearer. */
export function nearestVectors(
  kernel: Kernel,
  { dimensions, values }: VectorTable,
  { queries, candidates, most }: { queries: Uint32Array; candidates: Uint32Array; most: number },
): Nearest {
  const [base, size, count] = [kernel.top, 2 * dimensions, Math.min(most, candidates.length)];
  const bytes = new Uint8Array(values.buffer, values.byteOffset, values.byteLength);
  const gather = (entries: Uint32Array): number => {
    const at = kernel.zeros(size * (entries.length + QUERIES_AT_ONCE));
    const target = kernel.bytes(at, size * entries.length);
    entries.forEach((entry, i) => target.set(bytes.subarray(entry * size, (entry + 1) * size), i * size));
    return at;
  };
  const [asked, offered] = [gather(queries), gather(candidates)];
  const partSize = Math.ceil(PART_BYTES / size);
  const out = kernel.reserve(4 * QUERIES_AT_ONCE * partSize);
  const products = new Int32Array(kernel.call.memory.buffer, out, QUERIES_AT_ONCE * partSize);

  const places = new Uint32Array(queries.length * count);
  const best = new Int32Array(places.length).fill(-(2 ** 31));
  for (let first = 0; first < candidates.length; first += partSize) {
    const length = Math.min(partSize, candidates.length - first);
    for (let query = 0; query < queries.length; query++) {
      const lane = query % QUERIES_AT_ONCE;
      if (lane === 0)
        kernel.call.dotProducts(asked + query * size, offered + first * size, length, size, out);
      const [nearest, farthest] = [query * count, (query + 1) * count - 1];
      for (let i = 0; i < length; i++) {
        const product = products[QUERIES_AT_ONCE * i + lane]!;
        if (product <= best[farthest]!) continue;
        let at = farthest;
        for (; at > nearest && best[at - 1]! < product; at--) {
          best[at] = best[at - 1]!;
          places[at] = places[at - 1]!;
        }
        best[at] = product;
        places[at] = first + i;
      }
    }
  }
  kernel.top = base;
  return { count, places, cosines: new Float32Array(best).map((product) => product / (UNIT * UNIT)) };
}
