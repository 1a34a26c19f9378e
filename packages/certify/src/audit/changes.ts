import { distinct, groupBy } from '@floor/core';
import type { Benchmark } from '../benchmark/benchmark.js';
import { canonicalLabel } from '../benchmark/classes.js';
import { idColumnOf, idsOf } from '../benchmark/ids.js';
import type { AnswerSet } from '../free/answer-set.js';

/** How a benchmark's rows differ from an earlier version's. A removed row has its old id, and the others their new ones. */
export interface RowChanges {
  added: string[];
  removed: string[];
  reworded: string[];
  relabelled: string[];
  matchedBy: 'id' | 'content';
}

interface Compared {
  id: string;
  /** The question or texts, and then the options. */
  parts: readonly string[];
  options: readonly string[];
  /** The right option or class, by its text, and by its place where it has one. */
  key: string;
  place?: number;
}

function comparedRows(set: Benchmark | AnswerSet): { hasIds: boolean; rows: Compared[] } {
  if (!('shape' in set)) {
    const rows = set.rows.map(({ id, passage, question, answers }) => {
      return { id, parts: [passage, question], options: [], key: answers.toSorted().join('\0') };
    });
    return { hasIds: set.idColumn !== null, rows };
  }
  const idAt = idsOf(set);
  const rows = set.rows.map(({ position, question = '', texts, answer }): Compared =>
    set.shape === 'labelled'
      ? { id: idAt(position), parts: texts, options: [], key: canonicalLabel(set.classes[answer]) ?? '' }
      : { id: idAt(position), parts: [question], options: texts, key: texts[answer]!, place: answer },
  );
  return { hasIds: idColumnOf(set) !== null && distinct(rows, 'id').length === rows.length, rows };
}

const wording = ({ parts, options }: Compared): string => JSON.stringify([parts, options.toSorted()]);
/** A text without its case, spaces and marks. */
export const lettersOf = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '');
const loosely = (texts: readonly string[]): string => texts.map(lettersOf).sort().join('\0');

/** Ways to tell one row in two versions, surest first. The last two hold only where no other row shares that part. */
const BY_CONTENT: { keyOf: (row: Compared) => string; mustBeUnique?: boolean }[] = [
  { keyOf: (row) => `${wording(row)}${row.key}` },
  { keyOf: wording },
  { keyOf: ({ parts, options }) => `${parts.map(lettersOf).join()}${loosely(options)}` },
  { keyOf: ({ parts, options }) => (options.length > 0 ? loosely(parts) : ''), mustBeUnique: true },
  { keyOf: ({ options }) => loosely(options), mustBeUnique: true },
];

function pairByContent(olds: readonly Compared[], news: readonly Compared[]): Map<Compared, Compared> {
  const pairs = new Map<Compared, Compared>();
  const taken = new Set<Compared>();
  for (const { keyOf, mustBeUnique } of BY_CONTENT) {
    const earlier = groupBy(olds, keyOf);
    for (const [key, rows] of groupBy(news, keyOf)) {
      const twins = earlier.get(key) ?? [];
      if (mustBeUnique && (key === '' || rows.length > 1 || twins.length > 1)) continue;
      const free = twins.filter((twin) => !taken.has(twin));
      rows
        .filter((row) => !pairs.has(row))
        .slice(0, free.length)
        .forEach((row, at) => {
          pairs.set(row, free[at]!);
          taken.add(free[at]!);
        });
    }
  }
  return pairs;
}

/** Options may move, and the right one may be reworded where it stands, and neither changes the key. */
function isRelabelled(old: Compared, row: Compared): boolean {
  if (old.key === row.key) return false;
  if (row.options.length === 0 || row.options.includes(old.key) || old.options.includes(row.key)) return true;
  return old.place !== row.place && lettersOf(old.key) !== lettersOf(row.key);
}

/** The rows that were added, removed, reworded and relabelled: by id where both versions have ids, and else by content. @internal */
export function rowChanges(earlier: Benchmark | AnswerSet, current: Benchmark | AnswerSet): RowChanges {
  const [olds, news] = [comparedRows(earlier), comparedRows(current)];
  const byId = new Map(olds.rows.map((row) => [row.id, row]));
  const hasIds = olds.hasIds && news.hasIds && news.rows.some(({ id }) => byId.has(id));
  const pairs = hasIds
    ? new Map(news.rows.flatMap((row) => (byId.has(row.id) ? [[row, byId.get(row.id)!] as const] : [])))
    : pairByContent(olds.rows, news.rows);
  const stayed = new Set(pairs.values());
  const changed = (differs: (old: Compared, row: Compared) => boolean): string[] =>
    news.rows.filter((row) => pairs.has(row) && differs(pairs.get(row)!, row)).map(({ id }) => id);
  return {
    added: news.rows.filter((row) => !pairs.has(row)).map(({ id }) => id),
    removed: olds.rows.filter((row) => !stayed.has(row)).map(({ id }) => id),
    reworded: changed((old, row) => wording(old) !== wording(row)),
    relabelled: changed(isRelabelled),
    matchedBy: hasIds ? 'id' : 'content',
  };
}
