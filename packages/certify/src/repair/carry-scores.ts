import type { UserReader } from '../analysis/user-reader.js';
import { lettersOf } from '../audit/changes.js';
import type { Benchmark } from '../benchmark/benchmark.js';
import type { Version } from './version.js';

/** A user's readers of the source, on some repaired rows. A score follows its option, and a reworded row has none. */
export function carryScores(
  users: UserReader[],
  source: Benchmark,
  { origins }: Version,
  repaired: Benchmark,
): UserReader[] {
  const indexAt = new Map(source.rows.map(({ position }, index) => [position, index]));
  return users.map((user) => ({
    ...user,
    scores: repaired.rows.map(({ position, texts }) => {
      const index = indexAt.get(origins[position]!)!;
      const [scores, old] = [user.scores[index], source.rows[index]!.texts.map(lettersOf)];
      const places = texts.map(lettersOf).map((text, at) => (old[at] === text ? at : old.indexOf(text)));
      if (!scores || places.includes(-1)) return null;
      return source.shape === 'labelled' ? scores : places.map((place) => scores[place]!);
    }),
  }));
}
