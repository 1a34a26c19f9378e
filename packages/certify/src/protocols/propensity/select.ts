import { groupBy } from '@floor/core';
import { pick } from '@floor/probes/engine';
import { exp, log, seeded, sum } from '@floor/stats';
import type { AnalysisSet } from '../../analysis/analysis-set.js';
import { LEAST_COUNTER_SHARE } from '../../analysis/giveaways.js';
import type { Mixed } from '../../analysis/mixes.js';
import type { PreparedBenchmark } from '../../analysis/prepared-benchmark.js';
import type { LearningData } from '../../learning/learning-data.js';
import { orderOf } from '../../learning/order.js';
import { Ranking } from '../../learning/ranking.js';
import { columnsOf } from '../../learning/readers.js';
import { type Chance, chanceIn, overlapWeight } from '../../learning/weights.js';
import { isBelow, type Limits } from '../limits.js';
import { SETTINGS } from './settings.js';

const BISECTIONS = 14;

/** How one selection goes. */
export interface Aim {
  manner: 'sharp' | 'gentle' | 'plain';
  mix: Mixed;
  /** Rows that must go, by their indices in the benchmark. */
  barred: ReadonlySet<number>;
}

/** Probabilities of classes, with each class's ratio to its chance raised to a power of its own. */
function raised(probabilities: Float64Array, chanceOf: Chance, powers: readonly number[]): Float64Array {
  const odds = probabilities.map((probability, at) => {
    const chance = chanceOf(0, at % powers.length);
    return chance * exp(powers[at % powers.length]! * log(probability / chance));
  });
  for (let first = 0; first < odds.length; first += powers.length) {
    const total = sum(odds.subarray(first, first + powers.length));
    for (let at = first; at < first + powers.length; at++) odds[at]! /= total;
  }
  return odds;
}

/**
 * Each row's (w/r)², with w its overlap weight and r its answer's probability over its chance, or 0 if it must go.
 * By 1/r⁴ alone, strongly cued rows would stay only with their second likeliest answer, which is a new cue. The
 * gentle manner takes w² alone, and the plain one 1/r⁴.
 */
function appealOf(data: LearningData, source: AnalysisSet, aim: Aim, powers?: number[]): Float64Array {
  const { manner, mix, barred } = aim;
  const chanceOf = chanceIn(data, source);
  const probabilities = powers ? raised(mix.probabilities, chanceOf, powers) : mix.probabilities;
  return Float64Array.from(source.indices, (row) => {
    const answer = data.rows.answers[row]!;
    const [at, chance] = [data.starts[row]! + answer, chanceOf(row, answer)];
    if (barred.has(row) || 1 - mix.probabilities[at]! < LEAST_COUNTER_SHARE * (1 - chance)) return 0;
    const inverse = chance / probabilities[at]!;
    const weight = overlapWeight(data, probabilities, chanceOf, row);
    const root = manner === 'gentle' ? weight : inverse * (manner === 'sharp' ? weight : inverse);
    return root * root;
  });
}

/** One class's rows, or all rows of options, from the least cued up. */
class Pool {
  readonly rows: Uint32Array;
  private readonly appeal: Float64Array;
  /** The largest share that can stay. */
  readonly mostShare: number;

  constructor(members: readonly number[], appeal: Float64Array) {
    this.rows = pick(Uint32Array.from(members), orderOf(members.map((row) => -appeal[row]!)).order);
    this.appeal = pick(appeal, this.rows);
    this.mostShare = this.appeal.filter((each) => each > 0).length / members.length;
  }

  /** Writes min(1, c × appeal) for each row, with the c at which this share is expected to stay. */
  keepAt(share: number, into: Float64Array): void {
    const { rows, appeal } = this;
    const wanted = share * rows.length;
    // Rows are added from the most cued on, for as long as none of them would be over 1.
    let [rest, scale] = [0, Infinity];
    for (let at = rows.length - 1; at >= 0; at--) {
      rest += appeal[at]!;
      if (rest === 0 || wanted <= at) continue;
      if (((wanted - at) / rest) * appeal[at]! > 1) break;
      scale = (wanted - at) / rest;
    }
    rows.forEach((row, at) => (into[row] = appeal[at] === 0 ? 0 : Math.min(1, scale * appeal[at]!)));
  }
}

/** Madow's (1949) systematic sample, in order of propensity, so that the count and the balance hardly vary. */
function draw(pools: readonly Pool[], chances: Float64Array, seed: number): Uint8Array {
  const kept = new Uint8Array(chances.length);
  const random = seeded(seed, 'keep');
  for (const { rows } of pools) {
    let due = random.next();
    for (const row of rows) {
      due += chances[row]!;
      if (due >= 1) due -= kept[row] = 1;
    }
  }
  return kept;
}

/** Gives a stratum that would lose too much its least cued rows back. */
function spareStrata({ design }: AnalysisSet, kept: Uint8Array, chances: Float64Array): void {
  for (const members of design.subsets.slice(1)) {
    const lacking = Math.min(SETTINGS.stratumKeeps, Math.ceil(members.length / 2)) - sum(pick(kept, members));
    if (lacking <= 0) continue;
    const gone = [...members].filter((row) => !kept[row] && chances[row]! > 0);
    for (const row of gone.sort((a, b) => chances[b]! - chances[a]!).slice(0, lacking)) kept[row] = 1;
  }
}

/**
 * Keeps rows at random, by propensity: the largest share, the same in each class, at which the mixed reader is expected
 * to be at chance. Where that is under the minimum size, it keeps the minimum, and says so.
 */
export function selectRows(
  prepared: PreparedBenchmark,
  source: AnalysisSet,
  limits: Limits,
  aim: Aim,
): { kept: number[]; stoppedAtFloor: boolean } {
  const { rows, indices, design } = source;
  const { standIn } = prepared.units;
  const ranking = new Ranking(source, columnsOf(aim.mix.reader, prepared, source).columns);
  const classes = groupBy(rows.keys(), (row) => (design.rowStarts ? 0 : rows[row]!.answer));
  const poolsAt = (powers?: number[]): Pool[] => {
    const appeal = appealOf(prepared.data, source, aim, powers);
    return [...classes.values()].map((members) => new Pool(members, appeal));
  };
  let pools = poolsAt();
  const chances = new Float64Array(rows.length);
  const chancesAt = (share: number): Float64Array => {
    for (const pool of pools) pool.keepAt(share, chances);
    return chances;
  };
  const selectionAt = (share: number) => {
    const isKept = draw(pools, chancesAt(share), prepared.seed);
    spareStrata(source, isKept, chances);
    const staying = new Set(indices.filter((_, row) => isKept[row]));
    const kept = [...standIn.keys()].filter((index) => staying.has(standIn[index]!));
    const distinct = rows.filter((_, row) => isKept[row]);
    return { kept, isEnough: !isBelow(prepared.benchmark, limits, kept.length, distinct) };
  };
  /** The edge of the shares that pass a test, between one that does and one that does not. */
  const edge = (passing: number, failing: number, test: (share: number) => boolean): number => {
    for (let step = 0; step < BISECTIONS; step++) {
      const middle = (passing + failing) / 2;
      if (test(middle)) passing = middle;
      else failing = middle;
    }
    return passing;
  };

  const isAtChance = (share: number): boolean => !(ranking.auroc(chancesAt(share)) > 0.5 + 1e-9);
  const isEnough = (share: number): boolean => selectionAt(share).isEnough;
  const most = Math.min(...pools.map(({ mostShare }) => mostShare));
  const balancedShare = (): number => (isAtChance(most) ? most : edge(0, most, isAtChance));
  let share = balancedShare();
  // A mean of ½ can hide one class above it and another below, so each class's pull is then adjusted by its own gap.
  const { steps, rate } = SETTINGS.levelling;
  let powers = design.classes.map(() => 1);
  const levels = powers.length > 2 && powers.length <= SETTINGS.fewClasses;
  for (let step = 0; levels && step < steps && share < most; step++) {
    chancesAt(share);
    powers = powers.map((power, tested) => power * exp(rate * (ranking.ofClass(tested, chances) - 0.5 || 0)));
    pools = poolsAt(powers);
    share = balancedShare();
  }
  if (isEnough(share)) return { kept: selectionAt(share).kept, stoppedAtFloor: false };
  // Classes give up their shares before any giveaway stays, and if that is not enough the set is under its minimum.
  return { kept: selectionAt(isEnough(1) ? edge(1, share, isEnough) : 1).kept, stoppedAtFloor: true };
}
