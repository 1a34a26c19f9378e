import { FaultList, type JobControls, optionName } from '@floor/core';
import { WorkerPool } from '@floor/probes/engine';
import { classSizes } from './analysis/analysis-set.js';
import { refuseUnreadLeak } from './analysis/unread-text.js';
import { readUsers } from './analysis/user-reader.js';
import type { Benchmark, BenchmarkRow } from './benchmark/benchmark.js';
import { idColumnOf, idsOf } from './benchmark/ids.js';
import type { Mapping } from './benchmark/mapping.js';
import { nothingToProbe } from './benchmark/wordless.js';
import type { Certification } from './certificate/schema.js';
import { failingGates } from './evidence.js';
import { readInputs } from './inputs.js';
import type { RowWeight } from './learning/weights.js';
import { type BenchmarkInput, certifyOptions, type CertifyOptions, type ExtraInputs } from './options.js';
import type { Findings, Protocol } from './protocols/protocol.js';
import { PROTOCOLS } from './protocols/registry.js';
import { rankFidelity } from './rank-fidelity.js';
import { indicesByStratum, sampleRows, sortedStrata } from './sample.js';
import { locateSubset } from './subset.js';

/** An option that would have no effect is refused, so that nobody believes that it had one. */
function checkCombination(
  { takes, revision }: Protocol,
  options: CertifyOptions,
  { subset, readers, embed }: ExtraInputs,
  hasTraining: boolean,
): void {
  const faults = new FaultList();
  const refuse = (message: string): void => faults.add({ code: 'bad_flag', message });
  const given = [
    ['balance', 'balance', options.balance !== undefined],
    ['tolerance', 'tolerance', options.tolerance !== undefined],
    ['shuffled', 'shuffled', options.shuffled === true],
    ['readers', 'readerScores', Boolean(readers?.length)],
    ['train', 'train', hasTraining],
    ['embed', 'embeddings', embed !== undefined],
  ] as const;
  for (const [taken, option, isGiven] of given) {
    if (isGiven && !takes.includes(taken))
      refuse(`Protocol ${revision} does not take ${optionName(option)}; see ${optionName('protocol')}.`);
  }
  if (subset && options.filter !== false)
    refuse(
      `${optionName('source')} goes with ${optionName('filter', false)}, which certifies the rows as they are given.`,
    );
  if (subset && options.sample !== undefined)
    refuse(
      `${optionName('sample')} cannot go with ${optionName('source')}, since the subset is already chosen.`,
    );
  faults.throwIfAny();
}

function statusOf(
  { gates, sourceBelowFloor, keptBelowFloor, stoppedAtFloor }: Findings,
  wordless: string | undefined,
): Pick<Certification, 'status' | 'reasons'> {
  const failing = failingGates(gates);
  const hopeless = [
    ...(sourceBelowFloor ? ['source_below_floor'] : []),
    ...(keptBelowFloor ? ['kept_below_floor'] : []),
    ...(stoppedAtFloor && failing.length > 0 ? ['filter_reached_floor_with_cues'] : []),
  ];
  if (hopeless.length > 0) return { status: 'NOT_CERTIFIABLE', reasons: hopeless };
  if (failing.length > 0) return { status: 'NOT_CERTIFIED', reasons: failing };
  return wordless ? { status: 'NOT_CERTIFIABLE', reasons: [wordless] } : { status: 'CERTIFIED', reasons: [] };
}

function talliesOf(
  { classes, rows }: Benchmark,
  kept: readonly BenchmarkRow[],
): Pick<Certification, 'classes' | 'strata'> {
  const [before, after] = [classSizes(classes, rows), classSizes(classes, kept)];
  const keptStrata = indicesByStratum(kept);
  const strata = rows.some(({ stratum }) => stratum !== undefined) ? sortedStrata(rows) : [];
  return {
    classes: classes.map((name, index) => ({ name, source: before[index]!, kept: after[index]! })),
    strata: strata.map(([name, members]) => ({
      name,
      source: members.length,
      kept: keptStrata.get(name)?.length ?? 0,
    })),
  };
}

/**
 * Looks for a large subset of a benchmark whose labels cannot be read off the wording, and gates it.
 * `considered` are the positions of the rows that it chose among. Protocol `propensity` also gives their `weights`.
 *
 * @example
 * const { certification } = await certify(testRecords, { train: trainRecords });
 * certification.split.rows; // the positions of the kept rows
 */
export async function certify(
  input: BenchmarkInput,
  options: CertifyOptions & Mapping & ExtraInputs & JobControls = {},
): Promise<{ certification: Certification; considered: number[]; weights?: RowWeight[] }> {
  const {
    benchmark: whole,
    train,
    options: checked,
  } = readInputs(input, options, certifyOptions, ['subset', 'readers', 'scores', 'positions']);
  const { subset, readers, scores, positions, embed } = options;
  const protocol = PROTOCOLS[checked.protocol ?? 'propensity'];
  checkCombination(protocol, checked, options, train.length > 0);

  const benchmark = sampleRows(whole, checked.sample);
  const { rows } = benchmark;
  const asked = new Set(positions);
  const unfiltered = [...rows.keys()].filter((index) => !positions || asked.has(rows[index]!.position));
  const given = subset
    ? locateSubset(subset, benchmark)
    : positions || checked.filter === false
      ? unfiltered
      : undefined;
  const shuffled = benchmark.unordered && protocol.takes.includes('shuffled') ? true : checked.shuffled;
  const findings = await WorkerPool.with(options, (workers) =>
    protocol.run(workers, {
      benchmark,
      train,
      embed,
      options: { ...checked, shuffled },
      given,
      users: readUsers(readers, benchmark, whole),
    }),
  );
  const kept = findings.kept.map((index) => rows[index]!);
  const { warnings: rankWarnings = [], ...ranking } = scores ? rankFidelity(scores, rows, kept) : {};
  const wordless = nothingToProbe(benchmark);

  const certification: Certification = {
    protocol: protocol.name,
    revision: protocol.revision,
    idColumn: idColumnOf(benchmark),
    ...statusOf(findings, wordless?.code),
    gates: findings.gates,
    shape: benchmark.shape,
    floor: findings.floor.rows,
    floorPerClass: findings.floor.perClass,
    source: {
      n: rows.length,
      ...(benchmark !== whole && { sampledFrom: whole.rows.length }),
      dropped: benchmark.dropped.map(({ position }) => position),
    },
    split: { n: kept.length, rows: kept.map(({ position }) => position) },
    ...talliesOf(benchmark, kept),
    rounds: findings.rounds,
    stoppedAtFloor: findings.stoppedAtFloor,
    ...findings.evidence,
    ...ranking,
    warnings: [...benchmark.warnings, ...findings.warnings, ...rankWarnings, ...(wordless ? [wordless] : [])],
  };
  if (certification.status === 'CERTIFIED' && protocol.name === 'propensity')
    await refuseUnreadLeak(benchmark);
  if (certification.idColumn !== null) {
    const idAt = idsOf(benchmark);
    for (const listed of [certification.split, ...(certification.repair?.cues ?? [])])
      listed.ids = listed.rows.map(idAt);
  }
  const weights = findings.weights && rows.map(({ id }, row) => ({ id, weight: findings.weights![row]! }));
  return { certification, considered: rows.map(({ position }) => position), ...(weights && { weights }) };
}
