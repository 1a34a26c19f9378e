import { groupBy } from '@floor/core';
import { range } from '@floor/probes/engine';
import { log, normalCdf } from '@floor/stats';
import type { PreparedBenchmark } from '../analysis/prepared-benchmark.js';
import { classSizes } from '../benchmark/class-counts.js';
import type { Mark } from './mark.js';

/** A cue that was found in some rows remains in others if its z there is at least this. */
export const REMAINS_FROM = 2;

/** A row that a mark tells something about. Among options, that is a row where some have it and some do not. */
export interface Carrier {
  /** The row's index in the benchmark. */
  row: number;
  /** The first of its items with the mark. */
  item: number;
  /** Whether the row is of the class asked about, or its right option has the mark. */
  hit: boolean;
  /** The chance of that with random labels. */
  chance: number;
}

export interface Tally {
  rows: number;
  hits: number;
  /** The hits that random labels would give. */
  expected: number;
  /** Positive if there are more hits than expected. */
  z: number;
  p: number;
}

/** The signed root of a binomial's deviance, which stays near normal for rare marks, where (hits − expected)/SD does not. */
function signedRoot(hits: number, rows: number, expected: number): number {
  const part = (seen: number, due: number): number => (seen > 0 ? seen * log(seen / due) : 0);
  const deviance = 2 * (part(hits, expected) + part(rows - hits, rows - expected));
  return Math.sign(hits - expected) * Math.sqrt(Math.max(0, deviance));
}

/** Counts how marks go with the labels, on some of a benchmark's rows. */
export class Counter {
  private readonly rowOfItem: Uint32Array;
  /** Each row's stratum, or −1 if the row is not counted. */
  private readonly stratumOf: Int32Array;
  private readonly strata: { size: number; shares: number[] }[];
  private readonly answers: Uint32Array;
  /** Room to count in, which is all zeros between two tallies. */
  private readonly inStratum: Uint32Array;
  private readonly byUnit: Float64Array;

  constructor(
    private readonly prepared: PreparedBenchmark,
    indices: readonly number[],
  ) {
    const { rows, classes } = prepared.benchmark;
    const { rowStarts } = prepared;
    this.answers = new Uint32Array(rows.length).map((_, row) => rows[row]!.answer);
    this.rowOfItem = rowStarts ? new Uint32Array(rowStarts.at(-1)!) : range(rows.length);
    for (let row = 0; rowStarts && row < rows.length; row++)
      this.rowOfItem.fill(row, rowStarts[row], rowStarts[row + 1]);
    this.inStratum = new Uint32Array(rows.length);
    this.byUnit = new Float64Array(rows.length);
    this.stratumOf = new Int32Array(rows.length).fill(-1);
    this.strata = [...groupBy(indices, (index) => rows[index]!.stratum).values()].map((members, stratum) => {
      for (const index of members) this.stratumOf[index] = stratum;
      const own = members.map((index) => rows[index]!);
      return { size: own.length, shares: classSizes(classes, own).map((size) => size / own.length) };
    });
  }

  carriers({ items }: Pick<Mark, 'items'>, tested: number): Carrier[] {
    const { rowStarts } = this.prepared;
    const carriers: Carrier[] = [];
    for (let at = 0, end = 0; at < items.length; at = end) {
      const item = items[at]!;
      const row = this.rowOfItem[item]!;
      const answer = this.answers[row]!;
      const options = rowStarts ? rowStarts[row + 1]! - rowStarts[row]! : 0;
      let hit = !rowStarts && answer === tested;
      for (; end < items.length && this.rowOfItem[items[end]!] === row; end++)
        if (rowStarts && items[end] === rowStarts[row]! + answer) hit = true;
      const stratum = this.strata[this.stratumOf[row]!];
      if (!stratum || (rowStarts && end - at === options)) continue;
      carriers.push({ row, item, hit, chance: rowStarts ? (end - at) / options : stratum.shares[tested]! });
    }
    return carriers;
  }

  tally(mark: Pick<Mark, 'items'>, tested: number): Tally {
    const carriers = this.carriers(mark, tested);
    const rows = carriers.length;
    let [hits, expected] = [0, 0];
    for (const { hit, chance } of carriers) {
      hits += Number(hit);
      expected += chance;
    }
    const variance = this.varianceOf(carriers);
    if (!(variance > 1e-9)) return { rows, hits, expected, z: 0, p: 1 };

    const scale = Math.sqrt((expected * (1 - expected / rows)) / variance);
    // The correction for continuity is half a unit, where the rows of a unit go together.
    const half = 0.5 / Math.min(1, scale * scale);
    const nearer = hits - Math.sign(hits - expected) * Math.min(half, Math.abs(hits - expected));
    const p = 2 * normalCdf(-Math.abs(scale * signedRoot(nearer, rows, expected)));
    return { rows, hits, expected, z: scale * signedRoot(hits, rows, expected), p };
  }

  /** The variance of the hits with random labels, raised where the rows of a unit go together. */
  varianceOf(carriers: readonly Carrier[]): number {
    const { units, rowStarts } = this.prepared;
    const { stratumOf, inStratum, byUnit } = this;
    let squares = 0;
    for (const { row, hit, chance } of carriers) {
      const residual = Number(hit) - chance;
      squares += residual * residual;
      inStratum[stratumOf[row]!]!++;
      byUnit[units.unitOf[row]!]! += residual;
    }
    let [variance, unitSquares] = [0, 0];
    for (const { row, chance } of carriers) {
      const stratum = stratumOf[row]!;
      // Labels are shuffled, not redrawn, so a mark that most of a stratum has can hardly lean.
      const unmarkedShare = rowStarts ? 1 : 1 - inStratum[stratum]! / this.strata[stratum]!.size;
      variance += chance * (1 - chance) * unmarkedShare;
      const unit = units.unitOf[row]!;
      unitSquares += byUnit[unit]! * byUnit[unit]!;
      byUnit[unit] = 0;
    }
    for (const { row } of carriers) inStratum[stratumOf[row]!] = 0;
    return squares > 0 ? variance * Math.max(1, unitSquares / squares) : 0;
  }
}
