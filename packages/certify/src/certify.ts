import { countBy, InputError, type JobControls, optionName, present } from '@floor/core';
import { WorkerPool } from '@floor/probes/engine';
import { refuseUnreadLeak } from './analysis/unread-text.js';
import { readUsers } from './analysis/user-reader.js';
import type { Benchmark, BenchmarkRow } from './benchmark/benchmark.js';
import { classSizes } from './benchmark/class-counts.js';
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
import { sampleRows, sortedStrata } from './sample.js';
import { locateSubset } from './subset.js';

/** An option that would have no effect is refused, so that nobody believes that it had one. */
function checkCombination({ takes, revision }: Protocol, options: CertifyOptions, inputs: ExtraInputs): void {
  const { subset, readers, train, embed } = inputs;
  const { balance, tolerance, shuffled, filter, sample } = options;
  const given = { balance, tolerance, shuffled, readerScores: readers?.length, train, embeddings: embed };
  const untaken = Object.entries(given).filter(([option, isGiven]) => isGiven && !takes.includes(option));
  const source = optionName('source');
  const messages = present([
    ...untaken.map(
      ([key]) => `Protocol ${revision} does not take ${optionName(key)}; see ${optionName('protocol')}.`,
    ),
    subset &&
      filter !== false &&
      `${source} goes with ${optionName('filter', false)}, which certifies the rows as they are given.`,
    subset &&
      sample &&
      `${optionName('sample')} cannot go with ${source}, since the subset is already chosen.`,
  ]);
  if (messages.length > 0) throw new InputError(messages.map((message) => ({ code: 'bad_flag', message })));
}

function statusOf(
  findings: Findings,
  wordless: string | undefined,
): Pick<Certification, 'status' | 'reasons'> {
  const failing = failingGates(findings.gates);
  const hopeless = present([
    findings.sourceBelowFloor && 'source_below_floor',
    findings.keptBelowFloor && 'kept_below_floor',
    findings.stoppedAtFloor && failing.length > 0 && 'filter_reached_floor_with_cues',
  ]);
  if (hopeless.length > 0) return { status: 'NOT_CERTIFIABLE', reasons: hopeless };
  if (failing.length > 0) return { status: 'NOT_CERTIFIED', reasons: failing };
  return wordless ? { status: 'NOT_CERTIFIABLE', reasons: [wordless] } : { status: 'CERTIFIED', reasons: [] };
}

function talliesOf(
  { classes, rows }: Benchmark,
  kept: BenchmarkRow[],
): Pick<Certification, 'classes' | 'strata'> {
  const [before, after] = [classSizes(classes, rows), classSizes(classes, kept)];
  const staying = countBy(kept, ({ stratum }) => stratum);
  const strata = rows.some(({ stratum }) => stratum !== undefined) ? sortedStrata(rows) : [];
  return {
    classes: classes.map((name, index) => ({ name, source: before[index]!, kept: after[index]! })),
    strata: strata.map(([name, { length }]) => ({ name, source: length, kept: staying.get(name) ?? 0 })),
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
  const others = ['subset', 'readers', 'scores', 'positions'];
  const { benchmark: whole, train, options: checked } = readInputs(input, options, certifyOptions, others);
  const { subset, readers, scores, positions, embed } = options;
  const protocol = PROTOCOLS[checked.protocol ?? 'propensity'];
  checkCombination(protocol, checked, { ...options, train: train[0] });

  const benchmark = sampleRows(whole, checked.sample);
  const { rows } = benchmark;
  const asked = new Set(positions);
  const unfiltered = [...rows.keys()].filter((index) => !positions || asked.has(rows[index]!.position));
  const asGiven = positions || checked.filter === false ? unfiltered : undefined;
  const given = subset ? locateSubset(subset, benchmark) : asGiven;
  const shuffled = benchmark.unordered && protocol.takes.includes('shuffled') ? true : checked.shuffled;
  const users = readUsers(benchmark, readers, whole);
  const findings = await WorkerPool.with(options, (workers) =>
    protocol.run(workers, { benchmark, train, embed, options: { ...checked, shuffled }, given, users }),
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
