import seedrandom from 'seedrandom';

/** A seeded source of random draws. */
export interface Random {
  /** Uniform in [0, 1). */
  next(): number;
  /** A uniform whole number from 0 up to, but not including, `limit`. */
  below(limit: number): number;
}

/**
 * Baagøe's Alea generator. Further keys name a stream of its own, as in `seeded(7, 'cell', 12)`, so that
 * draws need not depend on how work is split.
 * @example seeded(7).below(6) // a die, the same on every run
 */
export function seeded(seed: number | string, ...keys: readonly (number | string)[]): Random {
  const next = seedrandom.alea([seed, ...keys].join('/'));
  return { next, below: (limit) => Math.floor(next() * limit) };
}

/**
 * Shuffles in place, from the last index down (Fisher and Yates), and returns its argument.
 * @example shuffle([1, 2, 3], seeded(7))
 */
export function shuffle<List extends { length: number; [index: number]: unknown }>(
  values: List,
  random: Random,
): List {
  for (let i = values.length - 1; i > 0; i--) {
    const j = random.below(i + 1);
    const held = values[i];
    values[i] = values[j];
    values[j] = held;
  }
  return values;
}

/** A standard normal draw, by Box and Muller's transform. @internal */
export function normalDraw(random: Random): number {
  return Math.sqrt(-2 * Math.log(1 - random.next())) * Math.cos(2 * Math.PI * random.next());
}
