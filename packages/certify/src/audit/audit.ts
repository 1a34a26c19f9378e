import { countOf, type Embed, type JobControls, optionName, pickOptions, type Warning } from '@floor/core';
import { probeNamed } from '@floor/probes';
import { WorkerPool } from '@floor/probes/engine';
import type { Benchmark } from '../benchmark/benchmark.js';
import { idColumnOf } from '../benchmark/ids.js';
import { type Mapping, readingOptions } from '../benchmark/mapping.js';
import { nothingToProbe } from '../benchmark/wordless.js';
import { LEAK_LEVEL, type ProbeResult, worstOf } from '../evidence.js';
import { benchmarkOf, readInputs } from '../inputs.js';
import { type LearningSources, learningDataOf } from '../learning/learning-data.js';
import { auditOptions, type AuditOptions, type BenchmarkInput, type TrainingInput } from '../options.js';
import { sampleRows } from '../sample.js';
import { detectableAStar } from '../minimum-size.js';
import { answerPlaces } from './answer-places.js';
import { blindAccuracy, blindScores } from './blind.js';
import { compareCues, type CueSearch, listCues, searchCues } from './cue-list.js';
import { hygiene } from './hygiene.js';
import { auditReaders } from './readers.js';
import type { Audit, AuditResult } from './result.js';
import { type ProbeTest, probeTest } from './probe-test.js';
import { prepareBenchmark, type PreparedBenchmark } from './prepared-benchmark.js';
import { refuseUnreadLeak } from './unread-text.js';
import { surestRows } from './surest.js';
import { minimumRows, classSizes, type AnalysisSet, analysisSetOf } from './analysis-set.js';

const leaks = (worst: ProbeResult | null): boolean => worst !== null && worst.adjP < LEAK_LEVEL;

function powerOf(
  prepared: PreparedBenchmark,
  analysed: AnalysisSet,
  { cells, canReject }: ProbeTest,
): AuditResult['power'] {
  const { rows, design } = analysed;
  const smallest = Math.min(...classSizes(prepared.benchmark.classes, rows));
  const sizes = rows.map(({ texts }) => texts.length);
  const independent = design.rowStarts
    ? Math.sqrt(sizes.reduce((total, k) => total + (k * k - 1) / 12, 0)) / (design.items.length - rows.length)
    : Math.sqrt((rows.length + 1) / (12 * smallest * (rows.length - smallest)));
  // Dependent rows widen the null, and the length probe's own null shows by how much.
  const measured = cells
    .filter(({ subset, result }) => subset === 0 && result.name === 'length')
    .map(({ nullDeviation }) => nullDeviation);
  const detectableAstar = canReject
    ? detectableAStar(Math.max(independent, ...measured), LEAK_LEVEL / Math.max(1, cells.length))
    : 1;
  return { detectableAstar, floor: minimumRows(prepared, analysed), canReject };
}

function testWarnings({ nPerm, views }: PreparedBenchmark, { family }: ProbeTest): Warning[] {
  const warnings: Warning[] = [];
  const { worst, draws } = family;
  if (nPerm !== undefined && draws > nPerm) {
    warnings.push({
      code: 'draws_raised',
      message: `${countOf(nPerm, 'draw')} cannot show a leak, so ${draws} were made.`,
    });
  }
  const isFitted = (name: string): boolean =>
    views.some(({ readings }) => readings.some((each) => each.probe.name === name && 'matrix' in each));
  if (worst && leaks(worst) && worst.auroc < 0.5 && isFitted(worst.name)) {
    warnings.push({
      code: 'probe_below_chance',
      message: `${worst.name} is wrong more often than chance. That usually means twin rows with opposite labels lie in different folds; if so, name their column with ${optionName('groupKey')}.`,
    });
  }
  return warnings;
}

function notApplicable({ views }: PreparedBenchmark, { cells }: ProbeTest): AuditResult['notApplicable'] {
  return views.flatMap(({ field, readings, notApplicable: unfit }) => {
    const scored = new Set(
      cells.filter(({ result }) => result.field === field).map(({ result }) => result.name),
    );
    const flat = readings.filter(({ probe }) => !scored.has(probe.name));
    return [
      ...unfit,
      ...flat.map(({ probe }) => ({
        name: probe.name,
        ...(field !== undefined && { field }),
        reason: 'no two of these texts differ on it',
      })),
    ];
  });
}

/** One audit, with the search for cues that a repair goes on from. */
export async function examine(
  workers: WorkerPool,
  whole: Benchmark,
  given: AuditOptions,
  sources: LearningSources,
): Promise<Audit & { search: CueSearch }> {
  const options = whole.unordered ? { ...given, shuffled: true } : given;
  const benchmark = sampleRows(whole, options.sample);
  const { rows, classes } = benchmark;
  const [prepared, data] = await Promise.all([
    prepareBenchmark(workers, benchmark, options),
    workers.meanwhile(() => learningDataOf(workers, benchmark, sources, options.shuffled)),
  ]);
  const { training } = data;
  const analysed = analysisSetOf(prepared, [...rows.keys()]);
  const [readers, search] = await Promise.all([
    auditReaders(prepared, data, analysed),
    searchCues(prepared, analysed),
  ]);
  const seen = await probeTest(prepared, analysed, 'Testing the probes', readers.tested);
  const { scores, weights } = await blindScores(prepared, analysed, { seen, data, learners: readers.blind });
  const power = powerOf(prepared, analysed, seen);

  const { family } = seen;
  const described = (probe: ProbeResult): AuditResult['probes'][number] => ({
    ...probe,
    description: (readers.tested.find(({ name }) => name === probe.name) ?? probeNamed(probe.name))
      .description,
  });
  const wordless = nothingToProbe(benchmark);
  const { cuePositions, ...cues } = listCues(search);
  const isEnough = !wordless && power.canReject && analysed.rows.length >= power.floor;
  if (isEnough && !leaks(family.worst)) await refuseUnreadLeak(benchmark);
  const result: AuditResult = {
    verdict: leaks(family.worst) ? 'LEAKS' : isEnough ? 'CLEAN' : 'TOO_SMALL',
    shape: benchmark.shape,
    file: benchmark.file,
    n: rows.length,
    tested: analysed.rows.length,
    units: analysed.units.length,
    ...(benchmark !== whole && { sampledFrom: whole.rows.length }),
    dropped: benchmark.dropped,
    mapping: benchmark.mapping,
    described: benchmark.described,
    idColumn: idColumnOf(benchmark),
    classes: classSizes(classes, rows).map((n, index) => ({ name: classes[index]!, n })),
    probes: family.probes.map(described),
    worst: family.worst && described(family.worst),
    notApplicable: notApplicable(prepared, seen),
    fields: prepared.views.flatMap(({ field }) => {
      const worst = worstOf(seen.cells.map((cell) => cell.result).filter((cell) => cell.field === field));
      return field === undefined ? [] : [{ name: field, leaks: leaks(worst), worst }];
    }),
    cells: family.cells,
    draws: family.draws,
    seed: prepared.seed,
    shuffled: options.shuffled ?? false,
    blind: {
      ...blindAccuracy(
        prepared,
        scores.map(({ score }) => score),
      ),
      trainedOn: readers.blind[0]!.trainedOn!,
    },
    overlap: training?.overlap ?? null,
    weights,
    ...cues,
    ...(leaks(family.worst) && { surest: surestRows(benchmark, scores) }),
    ...(benchmark.shape === 'choice' && !options.shuffled && { answerPlaces: answerPlaces(rows) }),
    power,
    warnings: [
      ...benchmark.warnings,
      ...(wordless ? [wordless] : []),
      ...hygiene(prepared, analysed),
      ...data.warnings,
      ...testWarnings(prepared, seen),
    ],
  };
  return {
    result,
    search,
    cuePositions,
    blindScores: scores,
    overlaps: training?.overlapping ?? [],
  };
}

/**
 * Asks whether a benchmark's labels can be read off its wording, and shows how. It removes nothing. With `train`,
 * readers that learn from that split are asked too, and with `embed` readers on pretrained vectors. With `against`, an earlier version of the benchmark, it also says
 * which cues came and went.
 *
 * @example
 * const { result } = await audit(testRecords, { textKey: ['hypothesis'], train: trainRecords });
 * result.verdict; // 'LEAKS'
 */
export async function audit(
  input: BenchmarkInput,
  given: AuditOptions &
    Mapping &
    JobControls & {
      train?: TrainingInput | undefined;
      embed?: Embed | undefined;
      against?: BenchmarkInput | undefined;
    } = {},
): Promise<Audit> {
  const { benchmark, train, options } = readInputs(input, given, auditOptions, ['against']);
  const examined = (version: Benchmark): ReturnType<typeof examine> =>
    WorkerPool.with(given, (workers) => examine(workers, version, options, { train, embed: given.embed }));
  const { search, ...current } = await examined(benchmark);
  if (!given.against) return current;
  const old = await examined(benchmarkOf(given.against, pickOptions(readingOptions, given)));
  const { file, verdict, blind } = old.result;
  return {
    ...current,
    result: { ...current.result, against: { file, verdict, blind, ...compareCues(old.search, search) } },
  };
}
