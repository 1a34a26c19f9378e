import { InputError, optionName, type Warning } from '@floor/core';
import { Passage, readsAsEnglish } from '@floor/probes';
import type { WorkerPool } from '@floor/probes/engine';
import type { Benchmark, BenchmarkRow } from '../../benchmark/benchmark.js';
import { failingGates, type Family, LEAK_LEVEL, passes } from '../../evidence.js';
import type { Findings, Protocol, ProtocolInput, KeptRows, MinimumSize } from '../protocol.js';
import { PUBLISHED_SEED } from '../../sample.js';
import { pairFloor } from '../../minimum-size.js';
import { balanceNegation, filterRows } from './filter.js';
import { heldOutTest } from './held-out.js';
import { inFamilyTest } from './in-family.js';
import { asPlainItems, readSource, type Source, analysisSetOf } from './items.js';

const GATE_DRAWS = 600;

function floorOf({ shape, rows }: Benchmark): MinimumSize {
  const perClass = shape === 'labelled' ? pairFloor() : 0;
  return { rows: Math.max(Math.ceil(rows.length / 2), pairFloor(), 2 * perClass), perClass };
}

function isBelow(floor: MinimumSize, rows: readonly BenchmarkRow[]): boolean {
  const ones = rows.filter(({ answer }) => answer === 1).length;
  return rows.length < floor.rows || Math.min(ones, rows.length - ones) < floor.perClass;
}

async function select(
  source: Source,
  floor: MinimumSize,
  { options, given }: ProtocolInput,
): Promise<KeptRows> {
  if (options.balance && !source.paired) {
    throw new InputError({
      code: 'bad_flag',
      message: `${optionName('balance', 'negation')} takes pairs, and this set is labelled.`,
    });
  }
  const kept = options.balance
    ? balanceNegation(source, given ?? [...source.rows.keys()], options.seed ?? PUBLISHED_SEED)
    : given;
  return kept ? { kept, rounds: [], stoppedAtFloor: false } : filterRows(source, floor);
}

function warningsOf(
  { rows, paired }: Source,
  gates: Record<string, boolean>,
  { options }: ProtocolInput,
): Warning[] {
  const failing = failingGates(gates);
  const some = rows.filter((_, row) => row % Math.ceil(rows.length / 200) === 0);
  const warnings: Warning[] = [];
  if (paired && failing.join() === 'in_family_unpaired') {
    warnings.push({
      code: 'unpaired_gate_splits_pairs',
      message:
        'Only in_family_unpaired fails. That gate trains on one text of a pair and scores the other, so it fails clean paired sets too. The default protocol keeps a pair together.',
    });
  }
  if (!readsAsEnglish(some.flatMap(({ texts }) => texts.map((text) => new Passage(text))))) {
    warnings.push({
      code: 'not_english_sentences',
      message:
        'The texts do not read as English sentences. The held-out probes know ASCII words and English word lists only, so their pass says little here.',
    });
  }
  if (options.seed !== undefined && !options.balance) {
    warnings.push({
      code: 'seed_unused',
      message: `This protocol's seeds are fixed; ${optionName('seed')} changes only ${optionName('balance', 'negation')}.`,
    });
  }
  return warnings;
}

async function run(workers: WorkerPool, input: ProtocolInput, withinStratum: boolean): Promise<Findings> {
  const { benchmark, options } = input;
  const source = await readSource(workers, benchmark);
  const floor = floorOf(benchmark);
  const selection = await select(source, floor, input);
  const analysed = analysisSetOf(source, selection.kept);

  const gate = {
    requested: options.nPerm ?? GATE_DRAWS,
    seed: PUBLISHED_SEED,
    stage: 'Gate: in-family probes',
  };
  const tests: Record<string, Family> = {};
  if (source.paired) tests.in_family_paired = await inFamilyTest(source, analysed, gate);
  tests.in_family_unpaired = await inFamilyTest(
    source,
    source.paired ? asPlainItems(analysed) : analysed,
    gate,
  );
  const after = await heldOutTest(source, analysed, { withinStratum, stage: 'Gate: held-out probes' });
  const isWhole = selection.kept.length === source.rows.length && selection.kept.every((row, i) => row === i);
  const whole = analysisSetOf(source, [...source.rows.keys()]);
  const before = isWhole
    ? after
    : await heldOutTest(source, whole, { withinStratum: false, stage: 'Held-out probes on the source' });

  const gates = {
    ...Object.fromEntries(Object.entries(tests).map(([name, test]) => [name, passes(test)])),
    held_out_probes: passes(after.pooled) && passes(after.withinStratum ?? after.pooled),
    negation_cue_absent: after.negation.p >= LEAK_LEVEL,
  };
  return {
    ...selection,
    floor,
    sourceBelowFloor: isBelow(floor, source.rows),
    keptBelowFloor: isBelow(
      floor,
      selection.kept.map((row) => source.rows[row]!),
    ),
    gates,
    evidence: {
      tests,
      heldOut: after.pooled,
      ...(after.withinStratum && { heldOutWithinStratum: after.withinStratum }),
      heldOutSource: before.pooled,
      negation: after.negation,
      negationSource: before.negation,
    },
    warnings: warningsOf(source, gates, input),
  };
}

/** FLOOR as Honesty.tools published it (https://www.honesty.tools/floor), quirks included. */
export const V1: Protocol = {
  name: 'v1',
  revision: 'v1',
  takes: ['balance'],
  run: (workers, input) => run(workers, input, false),
};

/** v1, and the held-out probes must also pass within the strata of an unpaired set. */
export const V1_1: Protocol = {
  name: 'v1.1',
  revision: 'v1.1',
  takes: ['balance'],
  run: (workers, input) => run(workers, input, true),
};
