import { compareText, firstOfEach, groupBy } from '@floor/core';
import { range } from '@floor/probes/engine';
import { tokenizeRows, type TokenRows } from '@floor/probes/learners';
import type { Benchmark, BenchmarkRow } from '../benchmark/benchmark.js';
import { DisjointSets } from './disjoint-sets.js';
import { forNearCopies } from './near-copies.js';

/** Which rows belong together. All are indices into the benchmark's rows. */
export interface Units {
  /** Each row's unit, named by its first row. A unit shares a fold, and the null moves it as one. */
  unitOf: Uint32Array;
  /** The row that stands for each row in a test: itself, or the first of its copies with the same label. */
  standIn: Uint32Array;
  /** Sets of copies that do not agree on the label. They all stay. */
  conflicts: number[][];
  /** Rows that are linked to another only as near duplicates. */
  alike: number[];
}

/** The largest cluster of near duplicates. A text that more rows share is a template or a fixed set of options. */
export const MOST_LINKED = 20;
/** A shorter text may well be shared by chance. */
export const SHORTEST_SHARED_PART = 20;

const tidy = (text: string): string =>
  text
    .normalize('NFC')
    .trim()
    .replace(/\s{2,}|[^\S ]/g, ' ');

/** A row's fields, or its options in sorted order and its question. */
export function partsOf({ texts, question }: BenchmarkRow, isLabelled: boolean): string[] {
  if (isLabelled) return texts.map(tidy);
  return [texts.map(tidy).sort(compareText).join('\n'), ...(question === undefined ? [] : [tidy(question)])];
}

function repeats(rows: Iterable<number>, keyOf: (row: number) => string | undefined): number[][] {
  return [...groupBy(rows, keyOf)].flatMap(([key, members]) =>
    key !== undefined && members.length > 1 ? [members] : [],
  );
}

/** Finds the rows that are not independent: one group, copies, near copies, or a long text in common. */
export function findUnits({ shape, rows }: Benchmark, tokens: TokenRows = tokenizeRows(rows)): Units {
  const isLabelled = shape === 'labelled';
  const parts = rows.map((row) => partsOf(row, isLabelled));
  const wholes = parts.map((each) => each.join('\u0000'));
  const labelOf = (row: number): string =>
    isLabelled ? String(rows[row]!.answer) : tidy(rows[row]!.texts[rows[row]!.answer]!);
  const sets = new DisjointSets(rows.length);
  const joinAll = (members: readonly number[], limit?: number): number[] =>
    members.filter((row) => sets.join(members[0]!, row, limit));

  for (const group of repeats(rows.keys(), (row) => rows[row]!.group)) joinAll(group);

  const standIn = range(rows.length);
  const conflicts: number[][] = [];
  const isCopy = new Uint8Array(rows.length);
  for (const copies of repeats(rows.keys(), (row) => wholes[row])) {
    const agree = copies.every((row) => labelOf(row) === labelOf(copies[0]!));
    const isFixedSet =
      !isLabelled && rows[copies[0]!]!.question === undefined && !agree && copies.length > MOST_LINKED;
    for (const row of copies.slice(1)) isCopy[row] = 1;
    // Blank rows are not copies of anything, and their blankness may be the cue.
    if (isFixedSet || parts[copies[0]!]!.join('').trim() === '') continue;
    if (agree) for (const row of copies) standIn[row] = copies[0]!;
    else conflicts.push(copies);
    // Copies that stand in many groups, such as a stock refusal, must not chain those groups into one.
    const spansGroups = copies.some((row) => rows[row]!.group !== undefined);
    joinAll(copies, spansGroups ? Math.max(MOST_LINKED, rows.length / MOST_LINKED) : Infinity);
  }

  const alike = new Set<number>();
  const search = { testedCount: rows.length, among: 'tested', takesMinimalPairs: isLabelled } as const;
  forNearCopies(tokens, search, (first, later) => {
    if (!isCopy[first] && !isCopy[later] && sets.join(first, later, MOST_LINKED)) alike.add(later);
  });

  const distinct = [...rows.keys()].filter((row) => !isCopy[row]);
  for (const part of parts[0]?.keys() ?? []) {
    const textOf = (row: number): string | undefined =>
      (parts[row]![part]?.length ?? 0) >= SHORTEST_SHARED_PART ? parts[row]![part] : undefined;
    for (const sharing of repeats(distinct, textOf))
      if (sharing.length <= MOST_LINKED) joinAll(sharing, MOST_LINKED);
  }
  return { unitOf: range(rows.length).map((row) => sets.find(row)), standIn, conflicts, alike: [...alike] };
}

/** These rows without the copies that an earlier one of them stands for. */
export const withoutCopies = ({ standIn }: Units, rows: readonly number[]): number[] =>
  firstOfEach(rows, (row) => standIn[row]);
