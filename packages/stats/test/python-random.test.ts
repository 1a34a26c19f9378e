import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { PythonRandom, shuffle } from '../src/index.js';

const upTo = (count) => Uint32Array.from({ length: count }, (_, i) => i);

// Every expected value is from CPython 3.11.
describe("CPython's generator", () => {
  it('gives random() for small, zero and two-word seeds', () => {
    expect([20260724, 7, 0, 2 ** 40 + 5].map((seed) => new PythonRandom(seed).next())).toEqual([
      0.9632018764326111, 0.32383276483316237, 0.8444218515250481, 0.5043802970418443,
    ]);
  });

  it('shuffles, and leaves the generator where Python does', () => {
    const random = new PythonRandom(7);
    expect([...random.shuffle(upTo(12))]).toEqual([7, 11, 3, 10, 8, 4, 9, 1, 0, 6, 2, 5]);
    expect(random.next()).toBe(0.9097040631431023);
    const long = new PythonRandom(11).shuffle(upTo(5000));
    expect([...long.slice(0, 4), ...long.slice(-2)]).toEqual([2013, 3764, 1427, 3303, 4585, 3705]);
  });

  it('samples by both algorithms, on either side of the switch', () => {
    expect(new PythonRandom(20260724).sample(20, 6)).toEqual([14, 17, 0, 12, 13, 2]);
    expect(new PythonRandom(20260724).sample(10000, 6)).toEqual([7538, 9080, 362, 6179, 7155, 3055]);
    expect(new PythonRandom(3).sample(85, 8)).toEqual([30, 75, 69, 16, 47, 77, 60, 74]);
    expect(new PythonRandom(3).sample(86, 8)).toEqual([30, 75, 69, 16, 47, 77, 60, 80]);
  });

  it('tosses random() < 0.5', () => {
    const random = new PythonRandom(5);
    expect([...random.coins(12)]).toEqual([0, 0, 0, 0, 0, 0, 1, 1, 0, 0, 0, 1]);
  });

  it('has a fast shuffle and fast coins that equal the plain ones', () => {
    const agree = fc.property(fc.nat(), fc.nat(1500), (seed, size) => {
      const [fast, plain] = [new PythonRandom(seed), new PythonRandom(seed)];
      expect(fast.shuffle(upTo(size)).join()).toBe(shuffle(upTo(size), plain).join());
      expect(fast.coins(size).join()).toBe(
        upTo(size)
          .map(() => Number(plain.next() < 0.5))
          .join(),
      );
      expect(fast.next()).toBe(plain.next());
    });
    fc.assert(agree, { seed: 1 });
  });
});
