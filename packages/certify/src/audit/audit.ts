import { type JobControls, pickOptions, type Table } from '@floor/core';
import { probeNamed } from '@floor/probes';
import { WorkerPool } from '@floor/probes/engine';
import { analyse, type Analysis } from '../analysis/analyse.js';
import { minimumRows } from '../analysis/analysis-set.js';
import type { PreparedBenchmark } from '../analysis/prepared-benchmark.js';
import { refuseUnreadLeak } from '../analysis/unread-text.js';
import { readUsers, type UserReader } from '../analysis/user-reader.js';
import type { Benchmark } from '../benchmark/benchmark.js';
import { classSizes } from '../benchmark/class-counts.js';
import { idColumnOf } from '../benchmark/ids.js';
import { type Mapping, readingOptions } from '../benchmark/mapping.js';
import { nothingToProbe } from '../benchmark/wordless.js';
import { compareCues, type CueSearch, listCues } from '../cues/cue-list.js';
import { familyOf, LEAK_LEVEL, type ProbeResult, worstOf } from '../evidence.js';
import { benchmarkOf, readInputs } from '../inputs.js';
import type { LearningSources } from '../learning/learning-data.js';
import { detectableAStar } from '../minimum-size.js';
import { auditOptions, type AuditOptions, type BenchmarkInput, type LearningInputs } from '../options.js';
import { sampleRows } from '../sample.js';
import { answerPlaces } from './answer-places.js';
import { blindAccuracy, blindScores } from './blind.js';
import { rowChanges } from './changes.js';
import { rowsForReaders } from './reader-rows.js';
import type { Audit, AuditResult } from './result.js';
import { surestRows } from './surest.js';

function powerOf({ prepared, cells, source }: Analysis): AuditResult['power'] {
  const { analysed, canReject, nullDeviation, effectiveRows } = source;
  const level = LEAK_LEVEL / Math.max(1, cells.length);
  const detectableAstar = canReject ? detectableAStar(nullDeviation, level) : 1;
  return { detectableAstar, effectiveRows, floor: minimumRows(prepared, analysed), canReject };
}

function notApplicable({ prepared: { views }, source }: Analysis): AuditResult['notApplicable'] {
  const reason = 'no two of these texts differ on it';
  return views.flatMap(({ field, readings, notApplicable: unfit }) => {
    const scored = new Set(source.probes.filter((cell) => cell.field === field).map(({ name }) => name));
    const flat = readings.filter(({ probe }) => !scored.has(probe.name));
    return [...unfit, ...flat.map(({ probe }) => ({ name: probe.name, field, reason }))];
  });
}

const subsetsIn = ({ benchmark, subsets }: PreparedBenchmark): Benchmark['described'] =>
  subsets && benchmark.mapping.stratumKey === undefined ? [['subsets', subsets.column]] : [];

/** One audit, with the search for cues that a repair goes on from. */
export async function examine(
  workers: WorkerPool,
  whole: Benchmark,
  given: AuditOptions,
  sources: Omit<LearningSources, 'users'> & { usersOf: (sampled: Benchmark) => UserReader[] },
): Promise<Audit & { search: CueSearch }> {
  const options = whole.unordered ? { ...given, shuffled: true } : given;
  const benchmark = sampleRows(whole, options.sample);
  const { rows, classes } = benchmark;
  const users = sources.usersOf(benchmark);
  const analysis = await analyse(workers, benchmark, { ...sources, users }, options);
  const { prepared, cues: search, source, cells } = analysis;
  const { analysed } = source;
  const { training } = prepared.data;
  const scores = blindScores(analysis);
  const power = powerOf(analysis);
  const family = familyOf(cells, { draws: source.draws, seed: prepared.seed });
  const described = (probe: ProbeResult): AuditResult['probes'][number] => {
    const reader = source.tested.find(({ name }) => name === probe.name)?.reader;
    return { ...probe, description: (reader ?? probeNamed(probe.name)).description };
  };
  const credits = scores.map(({ score }) => score);
  const wordless = nothingToProbe(benchmark);
  const { cuePositions, ...cues } = listCues(search);
  const isEnough = !wordless && power.canReject && power.effectiveRows >= power.floor;
  if (isEnough && !analysis.leaks) await refuseUnreadLeak(benchmark);
  const result: AuditResult = {
    verdict: analysis.leaks ? 'LEAKS' : isEnough ? 'CLEAN' : 'TOO_SMALL',
    level: analysis.level,
    shape: benchmark.shape,
    file: benchmark.file,
    n: rows.length,
    tested: analysed.rows.length,
    units: analysed.units.length,
    ...(benchmark !== whole && { sampledFrom: whole.rows.length }),
    dropped: benchmark.dropped,
    mapping: benchmark.mapping,
    described: [...benchmark.described, ...subsetsIn(prepared)],
    idColumn: idColumnOf(benchmark),
    classes: classSizes(classes, rows).map((n, index) => ({ name: classes[index]!, n })),
    probes: family.probes.map(described),
    worst: family.worst && described(family.worst),
    notApplicable: notApplicable(analysis),
    fields: prepared.views.flatMap(({ field }) => {
      const worst = worstOf(cells.filter((cell) => cell.field === field));
      return field === undefined ? [] : [{ name: field, leaks: (worst?.adjP ?? 1) < LEAK_LEVEL, worst }];
    }),
    cells: family.cells,
    draws: family.draws,
    seed: prepared.seed,
    shuffled: options.shuffled ?? false,
    blind: { ...blindAccuracy(prepared, credits), trainedOn: analysis.blind.reader.trainedOn! },
    overlap: training?.overlap ?? null,
    weights: analysis.weights.summary,
    giveaways: source.giveaways,
    ...cues,
    ...(analysis.leaks && { surest: surestRows(benchmark, scores) }),
    ...(benchmark.shape === 'choice' && !options.shuffled && { answerPlaces: answerPlaces(rows) }),
    power,
    warnings: [...benchmark.warnings, ...(wordless ? [wordless] : []), ...analysis.warnings],
  };
  const overlaps = training?.overlapping ?? [];
  return {
    result,
    search,
    cuePositions,
    blindScores: scores,
    rows: () => rowsForReaders(prepared),
    overlaps,
  };
}

/**
 * Asks whether a benchmark's labels can be read off its wording, and shows how. It removes nothing. With `train`,
 * readers that learn from that split are asked too, with `embed` readers on pretrained vectors, and with
 * `readers` your own. With `against`, an earlier version of the benchmark, it also says
 * which rows changed, and which cues came and went.
 *
 * @example
 * const { result } = await audit(testRecords, { textKey: ['hypothesis'], train: trainRecords });
 * result.verdict; // 'LEAKS'
 */
export async function audit(
  input: BenchmarkInput,
  given: AuditOptions &
    Mapping &
    JobControls &
    LearningInputs & { against?: BenchmarkInput | undefined } = {},
): Promise<Audit> {
  const { benchmark, train, options } = readInputs(input, given, auditOptions, ['against', 'readers']);
  const examined = (version: Benchmark, readers?: readonly Table[]): ReturnType<typeof examine> => {
    const usersOf = (sampled: Benchmark): UserReader[] => readUsers(sampled, readers, version);
    return WorkerPool.with(given, (workers) =>
      examine(workers, version, options, { train, embed: given.embed, usersOf }),
    );
  };
  const { search, ...current } = await examined(benchmark, given.readers);
  if (!given.against) return current;
  const earlier = benchmarkOf(given.against, pickOptions(readingOptions, given));
  const old = await examined(earlier);
  const { file, verdict, blind } = old.result;
  const against = { file, verdict, blind, ...compareCues(old.search, search) };
  return { ...current, result: { ...current.result, changes: rowChanges(earlier, benchmark), against } };
}
