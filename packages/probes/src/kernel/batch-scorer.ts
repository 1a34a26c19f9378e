import type { Design } from '../design.js';
import type { Model } from '../probes/probe.js';
import {
  itemsOfRows,
  type LinearForm,
  meanGapForm,
  rankingForm,
  shareOfOptionPairs,
  shareOfPairs,
} from '../statistic.js';
import { type Kernel, LANES } from './kernel.js';
import { type Lanes, prepareRefit } from './refit.js';
import type { StoredMatrix } from './stored-matrix.js';

/** Where scores come from: a refit on a stored matrix, or one fixed number per item of the test. */
export type Scorer = { matrix: number; model: Model } | { scores: Float64Array } | { counts: Float64Array };

/** One statistic: a scorer, on a subset of rows, for one class against the rest. Each is an index. */
export interface TestCell {
  scorer: number;
  subset: number;
  tested: number;
}

/** The cells to score in each draw of a permutation test. */
export interface Plan {
  design: Design;
  scorers: readonly Scorer[];
  /** In order of class, then of scorer, so that each refit serves all its cells. */
  cells: readonly TestCell[];
  /** Gives NaN for a draw in which a refit's scores do not vary. */
  skipFlat: boolean;
}

/** Writes one cell's statistic in each lane, given the lanes' counts of label 1 in its subset. */
type Measure = (ones: Float64Array, into: Float64Array) => void;

/** Computes every cell of a test for 16 permutations at a time. */
export class BatchScorer {
  private readonly lanes: Lanes;
  private readonly at: { classes: number; out: number; keys: number; unitWeights: number; rowStarts: number };
  private readonly subsets: { rows: number; rowCount: number; items: number; itemCount: number }[];
  private readonly refits = new Map<number, () => void>();
  private readonly measures: Measure[];

  constructor(
    private readonly kernel: Kernel,
    private readonly plan: Plan,
    matrices: ReadonlyMap<number, StoredMatrix>,
  ) {
    const { design, scorers, cells } = plan;
    const size = design.items.length;
    this.lanes = {
      labels: kernel.reserve(LANES * size),
      scores: kernel.reserve(4 * LANES * size),
      folds: kernel.copy(design.folds),
    };
    this.at = {
      classes: kernel.reserve(LANES * size),
      out: kernel.reserve(8 * LANES),
      keys: kernel.reserve(16 * size),
      unitWeights: kernel.copy(new Int32Array(size).fill(1)),
      rowStarts: design.rowStarts ? kernel.copy(design.rowStarts) : 0,
    };
    this.subsets = design.subsets.map((rows) => {
      const items = itemsOfRows(rows, design.rowStarts);
      const [rowCount, itemCount] = [rows.length, items.length];
      return { rows: kernel.copy(rows), rowCount, items: kernel.copy(items), itemCount };
    });

    const shared = new Map<string, Measure>();
    this.measures = cells.map(({ scorer: index, subset }) => {
      const scorer = scorers[index]!;
      const matrix = 'matrix' in scorer && !this.refits.has(index) && matrices.get(scorer.matrix);
      if (matrix) this.refits.set(index, prepareRefit(kernel, matrix, scorer.model, design, this.lanes));
      const key = `${index} ${subset}`;
      if (!shared.has(key)) shared.set(key, this.measureOf(scorer, subset));
      return shared.get(key)!;
    });
  }

  /** Takes each item's class in 16 draws, item by item. Gives each cell's statistic in them, cell by cell. */
  score(classes: Uint8Array, into: Float64Array): void {
    const { kernel, at, lanes } = this;
    const { design, cells } = this.plan;
    kernel.bytes(at.classes, classes.length).set(classes);
    let ones: Float64Array[] = [];
    cells.forEach(({ scorer, subset, tested }, i) => {
      const previous = cells[i - 1];
      if (tested !== previous?.tested) {
        kernel.call.markClass(at.classes, design.items.length, design.classes[tested]!, lanes.labels);
        ones = this.subsets.map((own) => this.sum(own.items, at.unitWeights, own.itemCount, 1).slice());
      }
      if (tested !== previous?.tested || scorer !== previous.scorer) this.refits.get(scorer)?.();
      this.measures[i]!(ones[subset]!, into.subarray(LANES * i, LANES * (i + 1)));
    });
  }

  private sum(members: number, weights: number, count: number, largestWeight: number): Float64Array {
    const block = Math.max(1, Math.floor(2 ** 30 / largestWeight));
    this.kernel.call.weightedSum(members, weights, count, block, this.lanes.labels, this.at.out);
    return this.kernel.doubles(this.at.out, LANES);
  }

  private measureOf(scorer: Scorer, subset: number): Measure {
    const { design } = this.plan;
    const rows = design.subsets[subset]!;
    if ('scores' in scorer) return this.linearMeasure(rankingForm(scorer.scores, rows, design), subset);
    if ('counts' in scorer) return this.linearMeasure(meanGapForm(scorer.counts, rows, design), subset);
    return design.rowStarts ? this.optionMeasure(subset) : this.rankMeasure(subset);
  }

  private linearMeasure({ weights, finish }: LinearForm, subset: number): Measure {
    const { items, itemCount } = this.subsets[subset]!;
    const stored = this.kernel.copy(weights);
    let largest = 1;
    for (let i = 0; i < weights.length; i++) largest = Math.max(largest, Math.abs(weights[i]!));
    return (ones, into) => {
      const sums = this.sum(items, stored, itemCount, largest);
      for (let lane = 0; lane < LANES; lane++) into[lane] = finish(sums[lane]!, ones[lane]!);
    };
  }

  private optionMeasure(subset: number): Measure {
    const [{ kernel, at }, { labels, scores }] = [this, this.lanes];
    const { rows, rowCount, itemCount } = this.subsets[subset]!;
    return (_, into) => {
      const varying = kernel.call.optionWins(rows, rowCount, at.rowStarts, labels, scores, at.out);
      this.finishRefit(varying, into, (margin) => shareOfOptionPairs(margin, itemCount - rowCount));
    };
  }

  private rankMeasure(subset: number): Measure {
    const { kernel, at, lanes } = this;
    const { items, itemCount } = this.subsets[subset]!;
    return (ones, into) => {
      kernel.call.rankWins(items, itemCount, lanes.labels, lanes.scores, at.keys, at.out);
      const varying = kernel.call.variesInFold(items, itemCount, lanes.folds, lanes.scores);
      this.finishRefit(varying, into, (wins, lane) => shareOfPairs(wins, ones[lane]!, itemCount));
    };
  }

  private finishRefit(varying: number, into: Float64Array, end: (sum: number, lane: number) => number): void {
    const sums = this.kernel.doubles(this.at.out, LANES);
    for (let lane = 0; lane < LANES; lane++)
      into[lane] = this.plan.skipFlat && !(varying & (1 << lane)) ? NaN : end(sums[lane]!, lane);
  }
}
