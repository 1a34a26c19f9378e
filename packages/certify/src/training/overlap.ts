import { countOf, groupBy, listSome } from '@floor/core';
import { PairIds } from '@floor/probes/engine';
import { tokenizeRows, type TokenRows } from '@floor/probes/learners';
import { sum } from '@floor/stats';
import * as z from 'zod';
import { MOST_LINKED, partsOf, SHORTEST_SHARED_PART } from '../analysis/units.js';
import type { Benchmark, BenchmarkRow } from '../benchmark/benchmark.js';
import { idNoun, idsOf } from '../benchmark/ids.js';
import { forNearCopies } from '../analysis/near-copies.js';
import type { Paraphrase } from './paraphrases.js';
import { trainingRows } from './training-rows.js';

/** From the closest to the loosest. `group` is the same group, or a long text in common, such as a premise. */
const KINDS = ['exact', 'near', 'paraphrase', 'group'] as const;
type Kind = (typeof KINDS)[number];

export const overlapSchema = z.object({
  /** The tested rows that share a unit with a row of the training split, and their ids. */
  n: z.int(),
  ids: z.array(z.string()),
  /** Of those, the ids of the exact copies and of the near ones. The rest share a group or a long text. */
  exact: z.array(z.string()),
  near: z.array(z.string()),
  /** With vectors, also the ids of those that are close to one of its rows in meaning. */
  paraphrase: z.array(z.string()).optional(),
  /** The rows of the training split that were left out of learning for this. */
  trainRows: z.int(),
});

/** How a tested split overlaps with its training split. */
export type Overlap = z.infer<typeof overlapSchema>;

/** A tested row, and its closest partner in the training split. */
export interface OverlappingRow {
  id: string;
  position: number;
  kind: Kind;
  train: { file: string; position: number; id: string };
}

/** Rows go by their indices: in the benchmark, and among the training rows. */
export interface Links {
  closest: Map<number, { partner: number; kind: Kind; shared: number }>;
  /** 1 for each training row that is linked to any tested row. */
  isLinked: Uint8Array;
}

/** Two hashes of each part of a row, as `partsOf` has them, and then of the whole. They see words only, in lower case. */
function hasher({ tokens, textStarts }: TokenRows, isLabelled: boolean): (row: number) => number[] {
  const { starts, types, termOf, isWord } = tokens;
  return (row) => {
    const hashes = isLabelled ? [] : [0, 0];
    const end = textStarts[row + 1]!;
    for (let text = textStarts[row]!; text < end + Number(!isLabelled); text++) {
      const own = text < end ? text : textStarts.at(-1)! + row;
      const hasWords = types.subarray(starts[own], starts[own + 1]).some((type) => isWord[type]);
      let first = 0;
      let second = 0;
      for (let at = starts[own]!; at < starts[own + 1]!; at++) {
        if (hasWords && !isWord[types[at]!]) continue;
        first = Math.imul((first ^ (first >>> 15)) + termOf[types[at]!]! + 1, 0x2c1b3c6d);
        second = Math.imul((second ^ (second >>> 13)) + termOf[types[at]!]! + 1, 0x297a2d39);
      }
      if (isLabelled || text === end) hashes.push(first, second);
      else {
        // Options are summed, so that their order does not count.
        hashes[0] = (hashes[0]! + (first ^ (first >>> 16))) | 0;
        hashes[1] = (hashes[1]! + (second ^ (second >>> 16))) | 0;
      }
    }
    const whole = (half: number): number =>
      hashes.reduce(
        (all, hash, at) => (at % 2 === half ? Math.imul(all ^ (all >>> 15), 0x61c88647) ^ hash : all),
        1,
      );
    return [...hashes, whole(0), whole(1)];
  };
}

/** Finds the training rows that would share a unit with a tested row. `tokens` holds the tested rows and then these. */
export function linksOf(
  { rows, shape }: Benchmark,
  train: readonly BenchmarkRow[],
  tokens: TokenRows,
  paraphrases: readonly Paraphrase[] = [],
): Links {
  const isLabelled = shape === 'labelled';
  const links: Links = { closest: new Map(), isLinked: new Uint8Array(train.length) };
  const link = (row: number, partner: number, kind: Kind, shared = 0): void => {
    links.isLinked[partner] = 1;
    const old = links.closest.get(row);
    if (!old || (KINDS.indexOf(old.kind) - KINDS.indexOf(kind) || shared - old.shared) > 0)
      links.closest.set(row, { partner, kind, shared });
  };

  const hashesOf = hasher(tokens, isLabelled);
  const keys = new PairIds();
  const holders: number[][] = [];
  const wholes = rows.map((row, index) => {
    const [parts, hashes] = [partsOf(row, isLabelled), hashesOf(index)];
    for (let part = 0; 2 * part < hashes.length; part++) {
      const isWhole = 2 * part + 2 === hashes.length;
      if (isWhole ? parts.join('').trim() !== '' : (parts[part]?.length ?? 0) >= SHORTEST_SHARED_PART)
        (holders[keys.idOf(hashes[2 * part]! ^ part, hashes[2 * part + 1]!)] ??= []).push(index);
    }
    return parts.join('\0');
  });
  const groups = groupBy(rows.keys(), (row) => rows[row]!.group);
  // A key that many rows have, such as a stock refusal or a large group, is linked in full only once.
  const isDone = new Set<readonly number[]>();
  const linkAll = (sharing: readonly number[], partner: number, kindOf: (row: number) => Kind): void => {
    links.isLinked[partner] = 1;
    if (isDone.has(sharing)) return;
    for (const row of sharing) link(row, partner, kindOf(row), Infinity);
    if (sharing.length > MOST_LINKED) isDone.add(sharing);
  };

  train.forEach((row, partner) => {
    const hashes = hashesOf(rows.length + partner);
    for (let part = 0; 2 * part < hashes.length; part++) {
      const sharing = holders[keys.known(hashes[2 * part]! ^ part, hashes[2 * part + 1]!)];
      if (sharing && 2 * part + 2 === hashes.length) {
        const whole = partsOf(row, isLabelled).join('\0');
        linkAll(sharing, partner, (tested) => (wholes[tested] === whole ? 'exact' : 'near'));
      } else if (sharing && sharing.length <= MOST_LINKED) linkAll(sharing, partner, () => 'group');
    }
    const group = row.group === undefined ? undefined : groups.get(row.group);
    if (group) linkAll(group, partner, () => 'group');
  });
  forNearCopies(tokens, { testedCount: rows.length, among: 'training' }, (row, other, shared) =>
    link(row, other - rows.length, 'near', shared),
  );
  for (const { row, partner, cosine } of paraphrases) link(row, partner, 'paraphrase', cosine);
  return links;
}

export function overlappingRows(
  benchmark: Benchmark,
  train: readonly Benchmark[],
  links: Links,
): OverlappingRow[] {
  const { closest } = links;
  if (closest.size === 0) return [];
  const idAt = idsOf(benchmark);
  const trainIds = train.map(idsOf);
  return [...closest]
    .sort(([a], [b]) => a - b)
    .map(([row, { partner, kind }]) => {
      let [split, index] = [0, partner];
      while (index >= train[split]!.rows.length) index -= train[split++]!.rows.length;
      const [{ position }, there] = [benchmark.rows[row]!, train[split]!.rows[index]!.position];
      const partnerRow = { file: train[split]!.file, position: there, id: trainIds[split]!(there) };
      return { id: idAt(position), position, kind, train: partnerRow };
    });
}

export function summariseOverlap(rows: OverlappingRow[], { isLinked }: Links, hasVectors: boolean): Overlap {
  const idsWhere = (wanted?: Kind): string[] =>
    rows.filter(({ kind }) => (wanted ?? kind) === kind).map(({ id }) => id);
  return {
    n: rows.length,
    ids: idsWhere(),
    exact: idsWhere('exact'),
    near: idsWhere('near'),
    ...(hasVectors && { paraphrase: idsWhere('paraphrase') }),
    trainRows: sum(isLinked),
  };
}

export function describeOverlap(overlap: Overlap, benchmark: Benchmark): string {
  const { n, ids, exact, near, paraphrase, trainRows } = overlap;
  const reworded = paraphrase ? `${paraphrase.length} close in meaning, ` : '';
  const rest = n - exact.length - near.length - (paraphrase?.length ?? 0);
  const kinds = `${exact.length} exact, ${near.length} near, ${reworded}${rest} by a group or a long text in common`;
  return `Overlap with the training split: ${countOf(n, 'row')} (${kinds}; ${idNoun(benchmark)} ${listSome(ids)}). The readers did not learn from ${countOf(trainRows, 'training row')} for this, but a tuned model did.`;
}

/**
 * The rows of a benchmark that its training split also has: exactly, nearly, or by a group or a long text in common.
 *
 * @example
 * findOverlap(readBenchmark(test), [readBenchmark(train)]); // [{ id: '7', kind: 'near', train: { id: '912', … }, … }]
 */
export function findOverlap(benchmark: Benchmark, train: readonly Benchmark[]): OverlappingRow[] {
  const rows = trainingRows(benchmark, train);
  const links = linksOf(benchmark, rows, tokenizeRows([...benchmark.rows, ...rows]));
  return overlappingRows(benchmark, train, links);
}
