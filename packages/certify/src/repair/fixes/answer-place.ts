import { groupBy, sumOf } from '@floor/core';
import { type Random, shuffle } from '@floor/stats';
import { answerPlaces } from '../../audit/answer-places.js';
import type { BenchmarkRow } from '../../benchmark/benchmark.js';
import { type Changes, type Version, wordingOf } from '../version.js';

/** A key that is no more uneven than this is left as it is. */
const EVEN_FROM_P = 0.1;
/** "Both A and B", "(a) or (c)", "option B", "only D", "A和B". */
const NAMES_A_LETTER =
  /(?:^|[^\p{Script=Latin}\d'’.-])\(?([A-H])\)?\s*(?:,|&|\+|\/|、|and|or|nor|und|et|ou|y|e|и|和|与|或)\s*\(?(?!\1)[A-H](?![\p{Script=Latin}\d'’-])|\b(?:[Oo]ptions?|[Cc]hoices?|[Aa]nswers?|[Bb]oth|[Nn]either|[Oo]nly|[Ee]xcept|[Ss]ame as)\s+\(?(?:[A-H]|[b-h]|a(?=\)|,| and | nor ))\b|^\W*[A-H] only\W*$|^\W*[a-h]\)?(?:, ?| and | or | & )\(?[a-h]\b|\b(?:[Oo]ptions?|[Cc]hoices?|[Aa]nswers?)\s+\(?\d/u;
const NAMES_AN_OPTION =
  /\b(?:option|choice)\s+\(?[A-H1-9]\b|\b(?:first|second|third|last) (?:option|choice)|选项\s*[A-H]/i;
/** "All of the above", which holds wherever the options above it stand among themselves. */
const NAMES_THE_REST =
  /\b(?:above|foregoing|preceding)\W*(?:$|are|is|options?|answers?|choices?|statements?)|^\W*(?:all|none|both|neither|any|either)(?: of (?:these|them|those|the (?:above|other|options|answers|choices))|\W*$| (?:are|is) (?:correct|true))|以上|上述|anteriores|ci-dessus|oben genannt|перечисленн/i;

/** How many of a row's options, from the first, can trade places. */
function movableCount({ texts, question = '', answer }: BenchmarkRow): number {
  const isFixed =
    NAMES_AN_OPTION.test(question) || texts.some((text) => text.trim() === '' || NAMES_A_LETTER.test(text));
  const pinned = texts.findIndex((text) => NAMES_THE_REST.test(text));
  const count = pinned < 0 ? texts.length : pinned;
  return isFixed || answer >= count ? 0 : count;
}

/** New places for the right options of rows with as many options, as even as the rows that cannot move allow. */
function evenPlaces(rows: readonly BenchmarkRow[], random: Random): Map<BenchmarkRow, number> {
  const counts = rows[0]!.texts.map(() => 0);
  const room = new Map(rows.map((row) => [row, movableCount(row)]));
  const places = new Map<BenchmarkRow, number>();
  // The rows with the least room choose first.
  for (const row of shuffle([...rows], random).sort((a, b) => room.get(a)! - room.get(b)!)) {
    const open = shuffle([...counts.keys()].slice(0, room.get(row)), random);
    const emptiest = open.toSorted((a, b) => counts[a]! - counts[b]!)[0]!;
    const place = open.length < 2 ? row.answer : emptiest;
    counts[place]!++;
    if (open.length > 1) places.set(row, place);
  }
  const unevenness = (tally: readonly number[]): number => sumOf(tally, (count) => count * count);
  if (unevenness(counts) >= unevenness(answerPlaces(rows).counts)) places.clear();
  return places;
}

/**
 * Spreads the right options evenly over the places, within each stratum. The wrong options are shuffled too: if only
 * the right one moved, it would be the one that is out of order.
 */
export function balancePlaces(version: Version, random: Random): Changes {
  const { rows } = version.benchmark;
  const isUneven = (some: readonly BenchmarkRow[]): boolean => answerPlaces(some).p < EVEN_FROM_P;
  const isAllUneven = isUneven(rows);
  const groups = [...groupBy(rows, ({ stratum = '', texts }) => `${texts.length} ${stratum}`).values()];
  const moves = groups
    .filter((group) => isAllUneven || isUneven(group))
    .flatMap((group) => [...evenPlaces(group, random)]);
  return new Map(
    moves.flatMap(([row, place]) => {
      const movable = row.texts.slice(0, movableCount(row));
      const wrong = shuffle(movable.toSpliced(row.answer, 1), random);
      const texts = wrong.toSpliced(place, 0, row.texts[row.answer]!).concat(row.texts.slice(movable.length));
      const isSame = place === row.answer && texts.every((text, at) => text === row.texts[at]);
      return isSame ? [] : [[row.position, { ...wordingOf(version, row), texts, answer: place }] as const];
    }),
  );
}
