import type { Design } from '../design.js';
import { extractFeatures, scoreItems, type TextRow } from '../features/extract.js';
import { type FeatureMatrix, toMatrix } from '../features/feature-matrix.js';
import { BatchScorer, type Plan } from '../kernel/batch-scorer.js';
import { outOfFoldScores } from '../kernel/fit.js';
import { Kernel, LANES } from '../kernel/kernel.js';
import { StoredMatrix } from '../kernel/stored-matrix.js';
import type { LabelledRows, Features, Fit } from '../learners/learner.js';
import { learnerNamed } from '../learners/learners.js';
import { commonPhrases } from '../learners/phrases.js';
import { type Nearest, nearestVectors, type VectorTable } from '../learners/vectors.js';
import { probeNamed } from '../probes/index.js';
import { type Dialect, DIALECTS } from '../probes/passage.js';
import type { FittedProbe, FixedProbe, Model } from '../probes/probe.js';

/** What one thread holds and does for one job. Arguments and results are plain data, so they can cross threads. */
export class WorkerState {
  private readonly matrices = new Map<number, StoredMatrix>();
  private test: { scorer: BatchScorer; plan: Plan; base: number } | undefined;

  private constructor(private readonly kernel: Kernel) {}

  static async open(): Promise<WorkerState> {
    return new WorkerState(await Kernel.start());
  }

  buildMatrix(probe: string, rows: readonly TextRow[], dialect: Dialect['name']): FeatureMatrix {
    return toMatrix(extractFeatures(probeNamed(probe) as FittedProbe, rows, DIALECTS[dialect]));
  }

  scoreItems(probes: readonly string[], rows: readonly TextRow[], dialect: Dialect['name']): Float64Array[] {
    return scoreItems(probes.map(probeNamed) as FixedProbe[], rows, DIALECTS[dialect]);
  }

  store(key: number, matrix: FeatureMatrix): void {
    this.endTest();
    this.matrices.set(key, new StoredMatrix(this.kernel, matrix));
  }

  fit(key: number, model: Model, design: Pick<Design, 'items' | 'folds' | 'labels'>): Float64Array {
    return outOfFoldScores(this.kernel, this.matrices.get(key)!, model, design);
  }

  readonly commonPhrases = commonPhrases;

  learn(learner: string, rows: LabelledRows & Features, fits: readonly Fit[]): Float32Array[] {
    return learnerNamed(learner).run(rows, fits, this.kernel);
  }

  nearestVectors(table: VectorTable, search: Parameters<typeof nearestVectors>[2]): Nearest {
    return nearestVectors(this.kernel, table, search);
  }

  beginTest(plan: Plan): void {
    this.endTest();
    const base = this.kernel.top;
    this.test = { scorer: new BatchScorer(this.kernel, plan, this.matrices), plan, base };
  }

  /** Scores one or more batches of draws, laid end to end. */
  scoreDraws(classes: Uint8Array): Float64Array {
    const { scorer, plan } = this.test!;
    const [inSize, outSize] = [LANES * plan.design.items.length, LANES * plan.cells.length];
    const statistics = new Float64Array((classes.length / inSize) * outSize);
    for (let from = 0, to = 0; from < classes.length; from += inSize, to += outSize)
      scorer.score(classes.subarray(from, from + inSize), statistics.subarray(to));
    return statistics;
  }

  private endTest(): void {
    if (this.test) this.kernel.top = this.test.base;
    this.test = undefined;
  }
}
