import { type Random, seeded } from '@floor/stats';

/** The sums that are resampled together: score, reference score, points and weight. */
export const COLUMNS = 4;

/** The units of one category. */
export interface Stratum {
  name: string;
  units: number;
  runs: number;
  /** By unit, then run, then column. */
  values: Float64Array;
}

export interface Draws {
  resamples: number;
  seed: number;
  /** Names the stream of run draws. Systems share their item draws, and never their run draws. */
  stream: string;
}

/** What a drawn unit can contribute: `picks` of its `rows`, each chosen through `lookup`. */
interface Choices {
  values: Float64Array;
  rows: number;
  picks: number;
  lookup: Int32Array;
}

const MOST_RUNS_TABLED = 4;
const MOST_ROWS_TABLED = 1 << 20;

/**
 * Three runs can be redrawn in 27 equally likely ways, which have only 10 different sums. With those
 * added up beforehand, a unit costs one draw and one look-up instead of three of each.
 */
function choicesOf({ units, runs, values }: Stratum): Choices {
  const oneByOne = {
    values,
    rows: runs,
    picks: runs,
    lookup: Int32Array.from({ length: runs }, (_, run) => run),
  };
  if (runs === 1 || runs > MOST_RUNS_TABLED) return oneByOne;

  let ways: number[][] = [[]];
  for (let pick = 0; pick < runs; pick++) {
    ways = ways.flatMap((way) => Array.from(oneByOne.lookup, (run) => [...way, run].sort()));
  }
  const distinct = [...new Map(ways.map((way) => [way.join(), way])).values()];
  if (units * distinct.length > MOST_ROWS_TABLED) return oneByOne;

  const sums = new Float64Array(units * distinct.length * COLUMNS);
  for (let unit = 0, at = 0; unit < units; unit++) {
    for (const way of distinct) {
      for (const run of way) {
        const from = (unit * runs + run) * COLUMNS;
        for (let column = 0; column < COLUMNS; column++) sums[at + column]! += values[from + column]!;
      }
      at += COLUMNS;
    }
  }
  const lookup = Int32Array.from(ways, (way) => distinct.findIndex((other) => other.join() === way.join()));
  return { values: sums, rows: distinct.length, picks: 1, lookup };
}

const WORD = 2 ** 32;
/** How much of a 32-bit draw is spent on digits. With the rest spare, they are as good as uniform. */
const USABLE = 2 ** 24;

/** Fills a list with draws below a limit. The generator is the slow part, so each of its words gives several. */
function fillBelow(draws: Int32Array, limit: number, random: Random): void {
  if (limit === 1) return;
  let digits = 1;
  for (let reach = limit * limit; reach <= USABLE; reach *= limit) digits++;
  const scale = limit / WORD;
  for (let at = 0; at < draws.length;) {
    let word = (random.next() * WORD) | 0;
    for (const end = Math.min(draws.length, at + digits); at < end; at++) {
      draws[at] = (word >>> 0) * scale;
      word = Math.imul(word, limit);
    }
  }
}

/** Adds one pick from each drawn unit to a resample's sums. */
function addPicks(
  { values, rows, lookup }: Choices,
  units: Int32Array,
  ways: Int32Array,
  sums: Float64Array,
  at: number,
): void {
  let score = 0;
  let reference = 0;
  let points = 0;
  let weight = 0;
  for (let index = 0; index < units.length; index++) {
    const position = (Math.imul(units[index]!, rows) + lookup[ways[index]!]!) * COLUMNS;
    score += values[position]!;
    reference += values[position + 1]!;
    points += values[position + 2]!;
    weight += values[position + 3]!;
  }
  sums[at]! += score;
  sums[at + 1]! += reference;
  sums[at + 2]! += points;
  sums[at + 3]! += weight;
}

/**
 * The two-level bootstrap of one stratum: units with replacement, then runs within each drawn unit.
 * Returns the sums by resample, then column. Strata with the same name and size get the same units.
 */
export function resampleStratum(stratum: Stratum, { resamples, seed, stream }: Draws): Float64Array {
  const choices = choicesOf(stratum);
  const items = seeded(seed, 'items', stratum.name, stratum.units);
  const runs = seeded(seed, 'runs', stratum.name, stream);
  const [units, ways] = [new Int32Array(stratum.units), new Int32Array(stratum.units)];
  const sums = new Float64Array(resamples * COLUMNS);
  for (let resample = 0; resample < resamples; resample++) {
    fillBelow(units, stratum.units, items);
    for (let pick = 0; pick < choices.picks; pick++) {
      fillBelow(ways, choices.lookup.length, runs);
      addPicks(choices, units, ways, sums, resample * COLUMNS);
    }
  }
  return sums;
}
