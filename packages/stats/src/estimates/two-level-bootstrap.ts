import { type Random, seeded } from '../random.js';
import { refuseNaN } from '../refuse-nan.js';

/** How many sums are resampled together, such as a score, a reference score, points and a weight. @internal */
export const STRATUM_COLUMNS = 4;

/** The units of one category. */
export interface Stratum {
  name: string;
  units: number;
  runs: number;
  /** By unit, then run, then column. */
  values: Float64Array;
}

/** How a stratum is resampled. */
export interface StratumDraws {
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
  const oneByOne = { values, rows: runs, picks: runs, lookup: Int32Array.from(Array(runs).keys()) };
  if (runs === 1 || runs > MOST_RUNS_TABLED) return oneByOne;

  let ways: number[][] = [[]];
  for (let pick = 0; pick < runs; pick++) {
    ways = ways.flatMap((way) => Array.from(oneByOne.lookup, (run) => [...way, run].sort()));
  }
  const distinct = [...new Map(ways.map((way) => [way.join(), way])).values()];
  if (units * distinct.length > MOST_ROWS_TABLED) return oneByOne;

  const sums = new Float64Array(units * distinct.length * STRATUM_COLUMNS);
  for (let unit = 0, at = 0; unit < units; unit++) {
    for (const way of distinct) {
      for (const run of way) {
        const from = (unit * runs + run) * STRATUM_COLUMNS;
        for (let column = 0; column < STRATUM_COLUMNS; column++) sums[at + column]! += values[from + column]!;
      }
      at += STRATUM_COLUMNS;
    }
  }
  const lookup = Int32Array.from(ways, (way) => distinct.findIndex((other) => other.join() === way.join()));
  return { values: sums, rows: distinct.length, picks: 1, lookup };
}

const WORD = 2 ** 32;

/**
 * A call to the seeded generator for each unit would take most of the time. So it gives each resample a start
 * and an odd step, and the draws are that sequence scrambled, as in SplitMix (Steele, Lea and Flood 2014).
 */
interface Sequence {
  start: number;
  step: number;
}

const sequenceFrom = (random: Random): Sequence => ({
  start: (random.next() * WORD) | 0,
  step: (random.next() * WORD) | 1,
});

/** The finalizer of MurmurHash3, without its last shift, which changes only bits too low to matter here. */
function scramble(word: number): number {
  const mixed = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  return Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35) >>> 0;
}

/** Draws `units` units, and adds one pick from each to a resample's sums. */
function addPicks(
  choices: Choices,
  units: number,
  items: Sequence,
  runs: Sequence,
  sums: Float64Array,
): void {
  const { values, rows, lookup } = choices;
  const unitScale = units / WORD;
  const wayScale = lookup.length / WORD;
  const itemStep = items.step | 0;
  const runStep = runs.step | 0;
  let itemWord = items.start | 0;
  let runWord = runs.start | 0;
  let score = 0;
  let reference = 0;
  let points = 0;
  let weight = 0;
  for (let drawn = 0; drawn < units; drawn++) {
    itemWord = (itemWord + itemStep) | 0;
    runWord = (runWord + runStep) | 0;
    const unit = (scramble(itemWord) * unitScale) | 0;
    const row = lookup[(scramble(runWord) * wayScale) | 0]!;
    const at = Math.imul(Math.imul(unit, rows) + row, STRATUM_COLUMNS);
    score += values[at]!;
    reference += values[at + 1]!;
    points += values[at + 2]!;
    weight += values[at + 3]!;
  }
  sums[0]! += score;
  sums[1]! += reference;
  sums[2]! += points;
  sums[3]! += weight;
}

/**
 * The two-level bootstrap of one stratum: units with replacement, then runs within each drawn unit.
 * Returns the sums by resample, then column. Strata with the same name and size get the same units. @internal
 */
export function resampleStratum(stratum: Stratum, { resamples, seed, stream }: StratumDraws): Float64Array {
  refuseNaN('resampleStratum', stratum.values);
  const choices = choicesOf(stratum);
  const items = seeded(seed, 'items', stratum.name, stratum.units);
  const runs = seeded(seed, 'runs', stratum.name, stream);
  const sums = new Float64Array(resamples * STRATUM_COLUMNS);
  for (let at = 0; at < sums.length; at += STRATUM_COLUMNS) {
    const drawnUnits = sequenceFrom(items);
    const own = sums.subarray(at, at + STRATUM_COLUMNS);
    for (let pick = 0; pick < choices.picks; pick++)
      addPicks(choices, stratum.units, drawnUnits, sequenceFrom(runs), own);
  }
  return sums;
}
