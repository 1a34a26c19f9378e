import { seeded } from '@floor/stats';
import { expect, it } from 'vitest';
import { range } from '../src/engine/index.js';
import { Kernel } from '../src/kernel/kernel.js';
import { EMBEDDING_LINEAR, EMBEDDING_NEIGHBOURS } from '../src/learners/embedding.js';
import { nearestVectors, UNIT, vectorTable } from '../src/learners/vectors.js';

const kernel = await Kernel.start();

it('centres each field, gives the fields equal length, and leaves a blank at zero', () => {
  const first = [Float32Array.of(1, 5), Float32Array.of(3, 5), undefined];
  const second = [Float32Array.of(0, 9), Float32Array.of(0, -9), Float32Array.of(0, 0)];
  const half = Math.round(UNIT / Math.SQRT2);
  const padding = [0, 0, 0, 0];
  expect([...vectorTable([first, second], 2).values]).toEqual(
    [[-half, 0, 0, half], padding, [half, 0, 0, -half], padding, padding, padding].flat(),
  );
});

it.each([
  [3, 9, 5],
  [384, 700, 20],
  [50, 4, 10],
])('finds the neighbours that a plain sort does, in %i dimensions among %i', (size, count, most) => {
  const random = seeded(size);
  const vectors = Array.from({ length: count + 7 }, () => new Float32Array(size).map(() => random.next()));
  const table = vectorTable([vectors], size);
  const entry = (at) => table.values.subarray(at * table.dimensions, (at + 1) * table.dimensions);
  const [queries, candidates] = [range(7), range(count).map((at) => at + 7)];
  const expected = [...queries].flatMap((query) => {
    const products = [...candidates].map((at) =>
      entry(at).reduce((total, value, i) => total + value * entry(query)[i], 0),
    );
    return [...products.keys()].sort((a, b) => products[b] - products[a]).slice(0, most);
  });
  expect([...nearestVectors(kernel, table, { queries, candidates, most }).places]).toEqual(expected);
});

it.each([EMBEDDING_LINEAR, EMBEDDING_NEIGHBOURS])(
  '$name learns only from rows that have a vector',
  ({ run }) => {
    const points = [1, 0.9, -1, -0.9, 0.8, -0.8].map((x, at) => Float32Array.of(x, at / 50));
    const rows = {
      classCount: 2,
      itemStarts: range(9),
      answers: Uint32Array.of(1, 1, 0, 0, 0, 0, 0, 0),
      vectors: { ...vectorTable([points], 2), entryOf: Int32Array.of(0, 1, 2, 3, 4, 5, -1, -1) },
    };
    const score = Uint32Array.of(4, 5);
    const [few, all] = run(
      rows,
      [
        { learn: range(4), score },
        { learn: Uint32Array.of(0, 1, 2, 3, 6, 7), score },
      ],
      kernel,
    );
    expect(all).toEqual(few);
    expect([few[1] > few[0], few[3] > few[2]]).toEqual([true, false]);
  },
);
