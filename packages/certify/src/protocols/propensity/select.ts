import { groupBy } from '@floor/core';
import { pick } from '@floor/probes/engine';
import { exp, log, seeded, sum } from '@floor/stats';
import type { AnalysisSet } from '../../analysis/analysis-set.js';
import { LEAST_COUNTER_SHARE } from '../../analysis/giveaways.js';
import type { Mixed } from '../../analysis/mixes.js';
import type { PreparedBenchmark } from '../../analysis/prepared-benchmark.js';
import { orderOf } from '../../learning/order.js';
import { Ranking } from '../../learning/ranking.js';
import { columnsOf } from '../../learning/readers.js';
import { chanceIn, overlapWeight } from '../../learning/weights.js';
import { isBelow, type Limits } from '../limits.js';
import { SETTINGS } from './settings.js';

const BISECTIONS = 14;

type Manner = 'sharp' | 'gentle' | 'plain';

/** How one selection goes. */
export interface Aim {
  manner: Manner;
  mix: Mixed;
  /** Rows that must go, by their indices in the benchmark. */
  barred: ReadonlySet<number>;
}

/** What the mixed reader makes of the source's rows, with copies counted once. */
interface Propensities {
  /**
   * Each row's (w/r)², with w its overlap weight and r its answer's probability over its chance, or 0 if it must go.
   * By 1/r⁴ alone, strongly cued rows would stay only with their second likeliest answer, which is a new cue. The
   * gentle manner takes w² alone, and the plain one 1/r⁴. With `powers`, each class's r is first raised to its own.
   */
  appeal: (manner: Manner, powers?: readonly number[]) => Float64Array;
  ranking: Ranking;
}

function propensitiesOf(prepared: PreparedBenchmark, source: AnalysisSet, mix: Mixed): Propensities {
  const { data } = prepared;
  const { starts, rows } = data;
  const { answers, classCount } = rows;
  const chanceOf = chanceIn(data, source);
  const raised = (powers: readonly number[]): Float64Array => {
    const odds = mix.probabilities.map((probability, at) => {
      const chance = chanceOf(0, at % classCount);
      return chance * exp(powers[at % classCount]! * log(probability / chance));
    });
    for (let first = 0; first < odds.length; first += classCount) {
      const total = sum(odds.subarray(first, first + classCount));
      for (let at = first; at < first + classCount; at++) odds[at]! /= total;
    }
    return odds;
  };
  return {
    appeal(manner, powers) {
      const probabilities = powers ? raised(powers) : mix.probabilities;
      return Float64Array.from(source.indices, (row) => {
        const [at, chance] = [starts[row]! + answers[row]!, chanceOf(row, answers[row]!)];
        if (1 - mix.probabilities[at]! < LEAST_COUNTER_SHARE * (1 - chance)) return 0;
        const inverse = chance / probabilities[at]!;
        const weight = overlapWeight(data, probabilities, chanceOf, row);
        const root = manner === 'gentle' ? weight : inverse * (manner === 'sharp' ? weight : inverse);
        return root * root;
      });
    },
    ranking: new Ranking(source, columnsOf(mix.reader, prepared, source).columns),
  };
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
  { manner, mix, barred }: Aim,
): { kept: number[]; stoppedAtFloor: boolean } {
  const { rows, indices, design } = source;
  const { standIn } = prepared.units;
  const propensities = propensitiesOf(prepared, source, mix);
  const classes = groupBy(rows.keys(), (row) => (design.rowStarts ? 0 : rows[row]!.answer));
  const poolsAt = (powers?: readonly number[]): Pool[] => {
    const appeal = propensities
      .appeal(manner, powers)
      .map((each, row) => (barred.has(indices[row]!) ? 0 : each));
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
    return { kept, analysed: { rows: rows.filter((_, row) => isKept[row]) } };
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

  const isAtChance = (share: number): boolean => !(propensities.ranking.auroc(chancesAt(share)) > 0.5 + 1e-9);
  const isEnough = (share: number): boolean => !isBelow(prepared, limits, selectionAt(share));
  const most = Math.min(...pools.map(({ mostShare }) => mostShare));
  const balancedShare = (): number => (isAtChance(most) ? most : edge(0, most, isAtChance));
  let share = balancedShare();
  // A mean of ½ can hide one class above it and another below, so each class's pull is then adjusted by its own gap.
  const { steps, rate } = SETTINGS.levelling;
  let powers = design.classes.map(() => 1);
  for (
    let step = 0;
    step < steps && powers.length > 2 && powers.length <= SETTINGS.fewClasses && share < most;
    step++
  ) {
    chancesAt(share);
    powers = powers.map(
      (power, tested) => power * exp(rate * (propensities.ranking.ofClass(tested, chances) - 0.5 || 0)),
    );
    pools = poolsAt(powers);
    share = balancedShare();
  }
  if (isEnough(share)) return { kept: selectionAt(share).kept, stoppedAtFloor: false };
  // Classes give up their shares before any giveaway stays, and if that is not enough the set is under its minimum.
  return { kept: selectionAt(isEnough(1) ? edge(1, share, isEnough) : 1).kept, stoppedAtFloor: true };
}
