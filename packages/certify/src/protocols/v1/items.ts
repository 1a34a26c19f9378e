import { optionName, present, refuse } from '@floor/core';
import { probeNamed } from '@floor/probes';
import {
  dealFolds,
  type Design,
  type NullDraw,
  type ProbeReading,
  range,
  readTexts,
  type WorkerPool,
} from '@floor/probes/engine';
import { PythonRandom } from '@floor/stats';
import type { Benchmark, BenchmarkRow } from '../../benchmark/benchmark.js';

const IN_FAMILY = ['lexicality', 'words', 'length', 'shape', 'alpha_first', 'alpha_last'];
const HELD_OUT = ['negation', 'hedge', 'function', 'punct', 'digits', 'caps', 'word_len', 'char_ngram'];

/** A benchmark as FLOOR sees it. Pair i is items 2i (right, label 0) and 2i + 1 (wrong, label 1). */
export interface Source {
  workers: WorkerPool;
  rows: readonly BenchmarkRow[];
  paired: boolean;
  inFamily: ProbeReading[];
  heldOut: ProbeReading[];
}

/** The rows of one test. A paired set is also tested as plain items, without strata. */
export interface AnalysisSet {
  items: Uint32Array;
  labels: Uint8Array;
  paired: boolean;
  /** The stratum of each unit, which is a pair in a paired analysis set and otherwise an item. */
  units: readonly Pick<BenchmarkRow, 'stratum'>[];
}

/** Reads every text once, with FLOOR's own tokens. */
export async function readSource(workers: WorkerPool, benchmark: Benchmark): Promise<Source> {
  const { file, shape, classes, rows, mapping } = benchmark;
  const paired = shape !== 'labelled';
  const [problem] = present([
    classes.length > 2 && `take two classes, and this set has ${classes.length}`,
    paired && rows.some(({ texts }) => texts.length !== 2) && 'take two options a row, and this set has more',
    mapping.groupKey !== undefined && `have no groups, so they cannot honour ${optionName('groupKey')}`,
  ]);
  const message = `Protocols v1 and v1.1 ${problem}; use ${optionName('protocol', 'propensity')}.`;
  if (problem) refuse('shape_not_supported', message, { file, option: 'protocol' });
  const texts = rows.map(({ texts, answer }) => ({
    texts: paired ? [texts[answer]!, texts[1 - answer]!] : [texts.join('\n')],
  }));
  const readings = await readTexts(workers, [...IN_FAMILY, ...HELD_OUT].map(probeNamed), texts, 'published');
  const [inFamily, heldOut] = [readings.slice(0, IN_FAMILY.length), readings.slice(IN_FAMILY.length)];
  return { workers, rows, paired, inFamily, heldOut };
}

/** The kept rows in their own shape, with their strata. */
export function analysisSetOf({ rows, paired }: Source, kept: readonly number[]): AnalysisSet {
  const units = kept.map((row) => rows[row]!);
  const items = Uint32Array.from(paired ? kept.flatMap((row) => [2 * row, 2 * row + 1]) : kept);
  const labels = new Uint8Array(items.map((item) => (paired ? item & 1 : rows[item]!.answer)));
  return { items, labels, paired, units };
}

export const withoutStrata = (analysed: AnalysisSet): AnalysisSet => ({
  ...analysed,
  units: analysed.units.map(() => ({})),
});

export const asPlainItems = (analysed: AnalysisSet): AnalysisSet => ({
  ...analysed,
  paired: false,
  units: Array.from(analysed.items, () => ({})),
});

export function designOf(
  { items, labels, paired }: AnalysisSet,
  foldSeed: number,
  subsets: number[][],
): Design {
  const unitOfItem = range(items.length).map((item) => (paired ? item >> 1 : item));
  return {
    items,
    labels,
    classes: [1],
    rowStarts: paired ? range(items.length / 2 + 1).map((row) => 2 * row) : undefined,
    folds: dealFolds(unitOfItem, new PythonRandom(foldSeed)),
    subsets: subsets.map((rows) => Uint32Array.from(rows)),
  };
}

/** Swaps each pair on a coin, or shuffles the observed labels of one stratum after another. */
export function nullOf({ labels, paired }: AnalysisSet, strata: number[][], seed: number): NullDraw {
  const random = new PythonRandom(seed);
  if (paired) {
    return (drawn) => {
      const coins = random.coins(drawn.length / 2);
      for (let item = 0; item < drawn.length; item += 2) {
        const swapped = coins[item >> 1]!;
        drawn[item] = swapped;
        drawn[item + 1] = 1 - swapped;
      }
    };
  }
  if (strata.length === 1) {
    return (drawn) => {
      drawn.set(labels);
      random.shuffle(drawn);
    };
  }
  const observed = strata.map((members) => Uint8Array.from(members, (item) => labels[item]!));
  return (drawn) => {
    strata.forEach((members, stratum) => {
      const shuffled = random.shuffle(observed[stratum]!.slice());
      for (let i = 0; i < members.length; i++) drawn[members[i]!] = shuffled[i]!;
    });
  };
}
