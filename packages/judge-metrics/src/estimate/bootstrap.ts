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

/** Draws the positions of one resample's rows. */
function drawRows(positions: Int32Array, units: number, choices: Choices, items: Random, runs: Random): void {
  const { rows, picks, lookup } = choices;
  const ways = lookup.length;
  for (let at = 0; at < positions.length;) {
    const first = ((items.next() * units) | 0) * rows;
    for (let pick = 0; pick < picks; pick++) {
      positions[at++] = (ways === 1 ? first : first + lookup[(runs.next() * ways) | 0]!) * COLUMNS;
    }
  }
}

// Apart from the draws, so that the processor can fetch many rows at once.
function addRows(positions: Int32Array, values: Float64Array, sums: Float64Array, at: number): void {
  let score = 0;
  let reference = 0;
  let points = 0;
  let weight = 0;
  for (let index = 0; index < positions.length; index++) {
    const position = positions[index]!;
    score += values[position]!;
    reference += values[position + 1]!;
    points += values[position + 2]!;
    weight += values[position + 3]!;
  }
  sums[at] = score;
  sums[at + 1] = reference;
  sums[at + 2] = points;
  sums[at + 3] = weight;
}

/**
 * The two-level bootstrap of one stratum: units with replacement, then runs within each drawn unit.
 * Returns the sums by resample, then column. Strata with the same name and size get the same units.
 */
export function resampleStratum(stratum: Stratum, { resamples, seed, stream }: Draws): Float64Array {
  const choices = choicesOf(stratum);
  const items = seeded(seed, 'items', stratum.name, stratum.units);
  const runs = seeded(seed, 'runs', stratum.name, stream);
  const positions = new Int32Array(stratum.units * choices.picks);
  const sums = new Float64Array(resamples * COLUMNS);
  for (let resample = 0; resample < resamples; resample++) {
    drawRows(positions, stratum.units, choices, items, runs);
    addRows(positions, choices.values, sums, resample * COLUMNS);
  }
  return sums;
}
