import type { WorkerPool } from './engine/worker-pool.js';
import { type Design, isOfClass } from './design.js';
import type { TestCell, Plan, Scorer } from './kernel/batch-scorer.js';
import { LANES } from './kernel/kernel.js';
import { scoresOf } from './readings.js';
import { evaluate, meanGapForm, rankingForm, scoresVary, spansFolds } from './statistic.js';

/** Overwrites `labels` with the next draw of a null. It is called in order on one thread, however many score. */
export type NullDraw = (labels: Uint8Array) => void;

/** A cell, with its statistic on the real labels. */
export interface ObservedCell extends TestCell {
  /** The statistic on the real labels; NaN if the subset has one class. */
  value: number;
  /** False with one class, one fold, or scores that tell nothing apart. */
  scorable: boolean;
}

/** What the scorers give on the real labels. */
export interface Observation {
  cells: ObservedCell[];
  /** By class tested, then by scorer. */
  scores: Float64Array[][];
}

/** Every scorer's statistic on the real labels, in float64, for each class and subset. @internal */
export async function observe(
  workers: WorkerPool,
  design: Design,
  scorers: readonly Scorer[],
): Promise<Observation> {
  const observation: Observation = { cells: [], scores: [] };
  for (const [tested, testedClass] of design.classes.entries()) {
    const scores = await Promise.all(scorers.map((scorer) => scoresOf(workers, scorer, design, testedClass)));
    const labels = isOfClass(design.labels, testedClass);
    for (const [scorer, values] of scores.entries()) {
      const formOf = 'counts' in scorers[scorer]! ? meanGapForm : rankingForm;
      design.subsets.forEach((rows, subset) => {
        const value = evaluate(formOf(values, rows, design), labels);
        const scorable = !Number.isNaN(value) && spansFolds(rows, design) && scoresVary(values, rows, design);
        observation.cells.push({ scorer, subset, tested, value, scorable });
      });
      await workers.yieldToEvents();
    }
    observation.scores.push(scores);
  }
  return observation;
}

// A message should carry about this many items' worth of batches, or messages cost more than the scoring.
const ITEMS_PER_MESSAGE = 4096;

/** Lays draws out item by item, with a batch's lanes side by side. Four lanes are written at once, as one word. */
function drawBatches(draw: NullDraw, size: number, count: number): Uint8Array {
  const batches = new Uint8Array(Math.ceil(count / LANES) * LANES * size);
  const words = new Uint32Array(batches.buffer);
  const four = [0, 1, 2, 3].map(() => new Uint8Array(size));
  const [a, b, c, d] = four as [Uint8Array, Uint8Array, Uint8Array, Uint8Array];
  for (let first = 0; first < count; first += 4) {
    four.forEach((labels, i) => (first + i < count ? draw(labels) : labels.fill(0)));
    const start = (Math.floor(first / LANES) * LANES * size + (first % LANES)) / 4;
    for (let item = 0, at = start; item < size; item++, at += LANES / 4)
      words[at] = a[item]! | (b[item]! << 8) | (c[item]! << 16) | (d[item]! << 24);
  }
  return batches;
}

/** Each cell's statistic in `count` draws of a null, with every fitted scorer refit in every draw. @internal */
export async function drawStatistics(
  workers: WorkerPool,
  plan: Plan,
  { draw, count, stage }: { draw: NullDraw; count: number; stage: string },
): Promise<Float64Array[]> {
  const { cells, design } = plan;
  const statistics = cells.map(() => new Float64Array(count));
  if (cells.length === 0) return statistics;

  const size = design.items.length;
  const batches = Math.min(ITEMS_PER_MESSAGE / size, count / LANES / (4 * workers.size));
  const perMessage = LANES * Math.max(1, Math.floor(batches));
  let done = 0;
  const scoreMessage = async (message: number): Promise<void> => {
    const first = message * perMessage;
    const drawn = Math.min(perMessage, count - first);
    const scored = await workers.run('scoreDraws', drawBatches(draw, size, drawn));
    statistics.forEach((values, cell) => {
      for (let start = 0, from = cell * LANES; start < drawn; start += LANES, from += cells.length * LANES) {
        for (let lane = Math.min(LANES, drawn - start) - 1; lane >= 0; lane--)
          values[first + start + lane] = scored[from + lane]!;
      }
    });
    workers.report(stage, (done += drawn), count);
  };
  // A second message waits at each worker, so that none idles while the next draws are made.
  await Promise.all([
    workers.runEverywhere('beginTest', plan),
    workers.share(Math.ceil(count / perMessage), scoreMessage, 2),
  ]);
  return statistics;
}

/** A*: how far a ranking is from chance in either direction, from ½ to 1. @internal */
export const aStar = (share: number): number => Math.max(share, 1 - share);
