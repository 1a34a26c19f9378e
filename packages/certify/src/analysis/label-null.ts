import type { NullDraw } from '@floor/probes/engine';
import { compareText, groupBy, sumOf } from '@floor/core';
import { log, type Random, shuffle } from '@floor/stats';
import type { BenchmarkRow } from '../benchmark/benchmark.js';

/** A way to draw labels that the wording cannot tell. */
export interface Null {
  draw: NullDraw;
  /** ln of how many labellings it can draw. */
  logArrangements: number;
}

/** ln of the number of distinct orders of these values. */
function logOrders(values: Iterable<number | string>): number {
  const seen = new Map<number | string, number>();
  let [total, count] = [0, 0];
  for (const value of values) {
    seen.set(value, (seen.get(value) ?? 0) + 1);
    total += log(++count / seen.get(value)!);
  }
  return total;
}

/** Units with one label trade it as wholes, whatever their size. */
function wholeUnits(units: readonly number[][], rows: readonly BenchmarkRow[], random: Random): Null {
  const members = Uint32Array.from(units.flat());
  const unitOf = Uint32Array.from(units.flatMap((unit, at) => unit.map(() => at)));
  const labels = Uint8Array.from(units, (unit) => rows[unit[0]!]!.answer);
  return {
    logArrangements: logOrders(labels),
    draw(drawn) {
      shuffle(labels, random);
      for (let at = 0; at < members.length; at++) drawn[members[at]!] = labels[unitOf[at]!]!;
    },
  };
}

/** Mixed units of one make-up trade their labels, which are then shuffled within each stratum of the unit. */
function mixedUnits(units: readonly number[][], rows: readonly BenchmarkRow[], random: Random): Null {
  const labels = units.map((unit) => {
    const byStratum = groupBy(unit, (row) => rows[row]!.stratum);
    return [...byStratum.values()].map((members) => members.map((row) => rows[row]!.answer));
  });
  return {
    logArrangements:
      logOrders(labels.map((unit) => unit.map((run) => run.toSorted().join()).join(' '))) +
      sumOf(labels.flat(), logOrders),
    draw(drawn) {
      shuffle(labels, random);
      units.forEach((unit, i) => {
        let at = 0;
        for (const run of labels[i]!) for (const label of shuffle(run, random)) drawn[unit[at++]!] = label;
      });
    },
  };
}

/** The null for labelled rows: labels move within strata, and units keep their dependence. */
export function labelNull(rows: readonly BenchmarkRow[], units: readonly number[][], random: Random): Null {
  const stratumOf = (row: number): string => rows[row]!.stratum ?? '';
  const isMixed = (unit: readonly number[]): boolean =>
    unit.some((row) => rows[row]!.answer !== rows[unit[0]!]!.answer);
  const ordered = units.map((unit) => unit.toSorted((a, b) => compareText(stratumOf(a), stratumOf(b))));
  const pools = groupBy(ordered, (unit) =>
    JSON.stringify(isMixed(unit) ? [true, unit.map(stratumOf)] : [false, [...new Set(unit.map(stratumOf))]]),
  );
  const parts = [...pools.values()].map((pool) =>
    (isMixed(pool[0]!) ? mixedUnits : wholeUnits)(pool, rows, random),
  );
  return {
    logArrangements: sumOf(parts, (part) => part.logArrangements),
    draw: (drawn) => parts.forEach((part) => part.draw(drawn)),
  };
}
