import { firstOfEach } from '@floor/core';
import * as z from 'zod';
import type { CueSearch } from '../cues/cue-list.js';
import { cuedRows, facing, nameOf } from '../cues/describe.js';
import type { Carrier, Counter, Tally } from '../cues/tally.js';
import { orderOf } from '../learning/order.js';
import type { Columns } from '../learning/readers.js';
import type { AnalysisSet } from './analysis-set.js';
import { testedClasses } from './prepared-benchmark.js';

/** The shares of the rows on which a reader is surest that are looked at. */
const TAILS = [0.01, 0.02, 0.04, 0.08, 0.16, 0.32];
/** Rows are giveaways if a guess that follows them is spared this share of its errors, beyond doubt. */
const LEAST_ERRORS_SPARED = 0.5;
/** The chance, over all the looks together, of calling clean rows giveaways. */
const LEVEL = 0.01;

/** Wording is decisive if it leaves less than this share of the chance of any other answer. */
export const LEAST_COUNTER_SHARE = 0.15;

export const giveawaySchema = z.object({
  /** The reader that is surest of these rows, or the cue that they carry. */
  by: z.string(),
  /** A class, or `right` or `wrong` for options. */
  pointsTo: z.string(),
  rows: z.int(),
  hits: z.int(),
  /** The hits that random labels would give. */
  expected: z.number(),
});

/** Rows whose answer a reader or a cue all but tells. */
export type Giveaway = z.infer<typeof giveawaySchema>;

/** Some rows that may be giveaways. Naming them and listing them are costly, and seldom needed. */
interface Look {
  name: () => Pick<Giveaway, 'by' | 'pointsTo'>;
  tally: Tally;
  hitRows: () => Carrier[];
}

/** Each row's favourite option, and by how much it leads the next. */
function leads(scores: Float64Array, rowStarts: Uint32Array): { items: Uint32Array; margins: Float64Array } {
  const items = rowStarts.slice(0, -1);
  const margins = new Float64Array(items.length);
  for (let row = 0; row < items.length; row++) {
    let second = -Infinity;
    for (let item = rowStarts[row]! + 1; item < rowStarts[row + 1]!; item++) {
      second = Math.max(second, Math.min(scores[item]!, scores[items[row]!]!));
      if (scores[item]! > scores[items[row]!]!) items[row] = item;
    }
    margins[row] = scores[items[row]!]! - second;
  }
  return { items, margins };
}

/** The source items in each tail of some scores. Rows that tie at a tail's edge are left to the next tail. */
function tailsOf(scores: Float64Array, { design }: AnalysisSet): Uint32Array[] {
  const led = design.rowStarts && leads(scores, design.rowStarts);
  const { order, keys } = orderOf(led?.margins ?? scores);
  const firsts = TAILS.map((share) => {
    let first = Math.max(1, order.length - Math.ceil(share * order.length));
    while (first < order.length && keys[order[first]!] === keys[order[first - 1]!]) first++;
    return first;
  });
  const itemOf = (row: number): number => design.items[led?.items[row] ?? row]!;
  return [...new Set(firsts)].map((first) => order.slice(first).map(itemOf).sort());
}

/**
 * Looks for rows of an analysis set that give their answer away: those on which a reader is surest, and those with one of the
 * source's cues. An AUROC hardly sees a rare, decisive cue. Returns the clearest case for each reader and cue,
 * and the rows in which one is decisive, by their indices in the benchmark.
 */
export function findGiveaways(
  cues: CueSearch,
  analysed: AnalysisSet,
  counter: Counter,
  readers: readonly Columns[],
): { giveaways: Giveaway[]; decisiveRows: number[] } {
  const { benchmark, rowStarts } = cues.prepared;
  const isTwoSided = benchmark.classes.length === 2;
  const looks: Look[] = [];
  for (const { name: by, columns } of readers) {
    const sides = isTwoSided ? [columns[0]!.map((score) => -score), columns[0]!] : columns;
    sides.forEach((scores, side) => {
      const tested = isTwoSided ? side : testedClasses(benchmark)[side]!;
      const name = () => ({ by, pointsTo: benchmark.classes[tested] ?? 'right' });
      for (const items of tailsOf(scores, analysed)) {
        const hitRows = () => counter.carriers({ items }, tested).filter(({ hit }) => hit);
        looks.push({ name, tally: counter.tally({ items }, tested), hitRows });
      }
    });
  }
  const readerLooks = looks.length;
  // A mark of one wrong option among several gives nothing away.
  const isPairs = rowStarts?.at(-1) === 2 * benchmark.rows.length;
  for (const finding of [...cues.rules, ...cues.phrases]) {
    if (!(finding.z > 0 || isTwoSided || isPairs)) continue;
    const tally = counter.tally(finding.mark, finding.tested);
    const name = () => {
      const { feature, pointsTo } = nameOf(cues.prepared, finding, cues.counter);
      return { by: feature, pointsTo };
    };
    const hitRows = () => cuedRows(finding, counter);
    looks.push({ name, tally: { ...facing(finding, tally), p: tally.p }, hitRows });
  }

  // The cues were picked from all the marks, so each counts as that many looks.
  const markLooks = (cues.marks.phrases.length + cues.marks.rules.length) * analysed.design.classes.length;
  const found = looks
    .filter(({ tally: { rows, hits, expected, p } }, look) => {
      const isSure = p * (look < readerLooks ? readerLooks : markLooks) < LEVEL;
      return isSure && hits - expected >= LEAST_ERRORS_SPARED * (rows - expected);
    })
    .sort((a, b) => b.tally.z - a.tally.z);
  const named = found.map(({ name, tally: { rows, hits, expected } }) => ({
    ...name(),
    rows,
    hits,
    expected,
  }));
  return {
    giveaways: firstOfEach(named, ({ by }) => by),
    decisiveRows: found
      .filter(({ tally: { rows, hits, expected } }) => rows - hits < LEAST_COUNTER_SHARE * (rows - expected))
      .flatMap(({ hitRows }) => hitRows().map(({ row }) => row)),
  };
}
