import { optionName, refuse, type Warning, warningsFrom } from '@floor/core';
import { Passage, readsAsEnglish } from '@floor/probes';
import type { WorkerPool } from '@floor/probes/engine';
import type { Benchmark, BenchmarkRow } from '../../benchmark/benchmark.js';
import { spread } from '../../benchmark/cells.js';
import { failingGates, type Family, LEAK_LEVEL, passes } from '../../evidence.js';
import type { CertifyOptions } from '../../options.js';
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
  if (options.balance && !source.paired)
    refuse('bad_flag', `${optionName('balance', 'negation')} takes pairs, and this set is labelled.`);
  const kept = options.balance
    ? balanceNegation(source, given ?? [...source.rows.keys()], options.seed ?? PUBLISHED_SEED)
    : given;
  return kept ? { kept, rounds: [], stoppedAtFloor: false } : filterRows(source, floor);
}

function warningsOf(
  { rows, paired }: Source,
  failing: string[],
  { seed, balance }: CertifyOptions,
): Warning[] {
  const some = spread(rows).flatMap(({ texts }) => texts.map((text) => new Passage(text)));
  return warningsFrom({
    unpaired_gate_splits_pairs:
      paired &&
      failing.join() === 'in_family_unpaired' &&
      'Only in_family_unpaired fails. That gate trains on one text of a pair and scores the other, so it fails clean paired sets too. The default protocol keeps a pair together.',
    not_english_sentences:
      !readsAsEnglish(some) &&
      'The texts do not read as English sentences. The held-out probes know ASCII words and English word lists only, so their pass says little here.',
    seed_unused:
      seed !== undefined &&
      !balance &&
      `This protocol's seeds are fixed; ${optionName('seed')} changes only ${optionName('balance', 'negation')}.`,
  });
}

async function run(workers: WorkerPool, input: ProtocolInput, withinStratum: boolean): Promise<Findings> {
  const { benchmark, options } = input;
  const source = await readSource(workers, benchmark);
  const floor = floorOf(benchmark);
  const selection = await select(source, floor, input);
  const analysed = analysisSetOf(source, selection.kept);
  const kept = selection.kept.map((row) => source.rows[row]!);

  const gate = {
    requested: options.nPerm ?? GATE_DRAWS,
    seed: PUBLISHED_SEED,
    stage: 'Gate: in-family probes',
  };
  const tests: Record<string, Family> = {};
  if (source.paired) tests.in_family_paired = await inFamilyTest(source, analysed, gate);
  const unpaired = source.paired ? asPlainItems(analysed) : analysed;
  tests.in_family_unpaired = await inFamilyTest(source, unpaired, gate);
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
    keptBelowFloor: isBelow(floor, kept),
    gates,
    evidence: {
      tests,
      heldOut: after.pooled,
      ...(after.withinStratum && { heldOutWithinStratum: after.withinStratum }),
      heldOutSource: before.pooled,
      negation: after.negation,
      negationSource: before.negation,
    },
    warnings: warningsOf(source, failingGates(gates), options),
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
