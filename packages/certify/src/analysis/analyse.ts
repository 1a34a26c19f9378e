import type { Warning } from '@floor/core';
import type { WorkerPool } from '@floor/probes/engine';
import type { Benchmark } from '../benchmark/benchmark.js';
import { type CueSearch, searchCues } from '../cues/cue-list.js';
import { type CellResult, LEAK_LEVEL } from '../evidence.js';
import type { LearningSources } from '../learning/learning-data.js';
import type { Reader } from '../learning/readers.js';
import { chanceIn, overlapWeights } from '../learning/weights.js';
import type { AuditOptions } from '../options.js';
import { analysisSetOf } from './analysis-set.js';
import { hygiene } from './hygiene.js';
import { inspect, type Inspection } from './inspect.js';
import { leaningProbes } from './leaning-probes.js';
import { crossFittedMix, fittedMix, type Mixed } from './mixes.js';
import type { Level } from './panel.js';
import { prepareBenchmark, type PreparedBenchmark } from './prepared-benchmark.js';
import { readSource } from './source-readers.js';
import { unansweredWarnings } from './user-reader.js';

/** What a benchmark's wording gives away. The audit, protocol propensity and the repair all go on from it. */
export interface Analysis {
  prepared: PreparedBenchmark;
  cues: CueSearch;
  readers: Reader[];
  blind: Mixed;
  /** The tests of all the rows. */
  source: Inspection;
  /** The cells that speak for a leak. A cross-fitted reader below chance shows twins in different folds, and no leak. */
  cells: CellResult[];
  leaks: boolean;
  level: Level;
  /** The mix, fitted on all the rows. Selection and the weights go by it. */
  propensity: Mixed;
  /** The learners' scores, and the fixed probes that lean most. The mix holds those only where there is a leak. */
  columns: Record<'learners' | 'decisive' | 'probes', Float32Array[]>;
  weights: ReturnType<typeof overlapWeights>;
  warnings: Warning[];
}

export async function analyse(
  workers: WorkerPool,
  benchmark: Benchmark,
  sources: LearningSources,
  options: AuditOptions,
): Promise<Analysis> {
  const { users = [] } = sources;
  const prepared = await prepareBenchmark(workers, benchmark, sources, options);
  const { data } = prepared;
  const analysed = analysisSetOf(prepared, [...benchmark.rows.keys()]);
  const reading = readSource(prepared, analysed, users);
  const [learned, cues] = await Promise.all([reading, searchCues(prepared, analysed)]);

  const leaning = leaningProbes(prepared);
  const blind = crossFittedMix(prepared, analysed, learned, leaning);
  const source = await inspect(cues, analysed, [blind.reader, ...learned.readers], 'Testing the source');
  const oneSided = (cell: CellResult): CellResult =>
    source.crossFitted.has(cell) && cell.auroc < 0.5 ? { ...cell, adjP: 1 } : cell;
  const cells = [...source.probes, ...source.readers.map(oneSided)];
  const leaks = source.giveaways.length > 0 || cells.some(({ adjP }) => adjP < LEAK_LEVEL);

  const probes = leaning(analysed.indices);
  const mixed = leaks ? [...learned.mixed, ...probes] : learned.mixed;
  const propensity = fittedMix(prepared, analysed, learned.readers, mixed);
  return {
    prepared,
    cues,
    readers: learned.readers,
    blind,
    source,
    cells,
    leaks,
    level: users.length > 0 ? 'custom' : data.rows.vectors ? 'embeddings' : 'lexical',
    propensity,
    columns: { learners: learned.mixed, decisive: learned.decisive, probes },
    weights: overlapWeights(data, propensity.probabilities, chanceIn(data, analysed)),
    warnings: [...hygiene(prepared, analysed), ...data.warnings, ...unansweredWarnings(users)],
  };
}
