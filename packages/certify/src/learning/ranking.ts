import { sumOf } from '@floor/core';
import { mean } from '@floor/stats';
import type { AnalysisSet } from '../analysis/analysis-set.js';
import { orderOf } from './order.js';

/** A reader's scores of an analysis set's items, for each class that is tested, ready to be judged under many weightings. */
export class Ranking {
  private readonly orders: ReturnType<typeof orderOf>[] = [];
  /** For options: how many of its row the right one beats, with ties as half. */
  private readonly wins: Float64Array;

  constructor(
    private readonly analysed: AnalysisSet,
    columns: readonly Float64Array[],
  ) {
    const { rows, design } = analysed;
    const { rowStarts } = design;
    this.wins = new Float64Array(rowStarts ? rows.length : 0).map((_, row) => {
      const right = columns[0]![rowStarts![row]! + rows[row]!.answer]!;
      let wins = -0.5;
      for (let item = rowStarts![row]!; item < rowStarts![row + 1]!; item++)
        wins += (1 + Math.sign(right - columns[0]![item]!)) / 2;
      return wins;
    });
    if (!rowStarts) this.orders = columns.map(orderOf);
  }

  /**
   * The AUROC with these weights on the rows, averaged over the classes; NaN if none has rows on both sides.
   * Adds each row's influence on it to `influence`, as DeLong, DeLong and Clarke-Pearson (1988) have it.
   */
  auroc(weights: ArrayLike<number>, influence?: Float64Array): number {
    const { rowStarts, classes } = this.analysed.design;
    if (rowStarts) {
      let [wins, pairs] = [0, 0];
      const pairsIn = (row: number): number => rowStarts[row + 1]! - rowStarts[row]! - 1;
      for (let row = 0; row < this.wins.length; row++) {
        wins += weights[row]! * this.wins[row]!;
        pairs += weights[row]! * pairsIn(row);
      }
      for (let row = 0; influence && row < influence.length; row++)
        influence[row] = (weights[row]! * (this.wins[row]! - (wins / pairs) * pairsIn(row))) / pairs;
      return wins / pairs;
    }
    const areas = classes
      .map((_, tested) => this.ofClass(tested, weights, influence))
      .filter((area) => !Number.isNaN(area));
    influence?.forEach((part, row) => (influence[row] = part / areas.length));
    return mean(areas);
  }

  /** The same for one of the classes that are tested. */
  ofClass(tested: number, weights: ArrayLike<number>, influence?: Float64Array): number {
    const { labels, classes } = this.analysed.design;
    const { order, keys } = this.orders[tested]!;
    const own = classes[tested];
    // Each row's placement: the weight of the other side's rows below it.
    const below = influence && new Float64Array(order.length);
    let [inside, outside, wins] = [0, 0, 0];
    for (let start = 0, end = 0; start < order.length; start = end) {
      let tiedInside = 0;
      let tiedOutside = 0;
      for (const key = keys[order[start]!]; end < order.length && keys[order[end]!] === key; end++) {
        if (labels[order[end]!] === own) tiedInside += weights[order[end]!]!;
        else tiedOutside += weights[order[end]!]!;
      }
      wins += tiedInside * (outside + tiedOutside / 2);
      for (let at = start; below && at < end; at++)
        below[order[at]!] = labels[order[at]!] === own ? outside + tiedOutside / 2 : inside + tiedInside / 2;
      inside += tiedInside;
      outside += tiedOutside;
    }
    const area = wins / (inside * outside);
    for (let row = 0; below && !Number.isNaN(area) && row < below.length; row++) {
      const part =
        labels[row] === own
          ? (below[row]! / outside - area) / inside
          : (1 - below[row]! / inside - area) / outside;
      influence[row]! += weights[row]! * part;
    }
    return area;
  }

  /** The AUROC, or one class's, on the rows with weight 1, and its standard error: over units, and never less than over rows. */
  estimate(weights: ArrayLike<number>, tested?: number): { auroc: number; standardError: number } {
    const { rows, units, unitOfRow } = this.analysed;
    const influence = new Float64Array(rows.length);
    const auroc =
      tested === undefined ? this.auroc(weights, influence) : this.ofClass(tested, weights, influence);
    const byUnit = new Float64Array(units.length);
    influence.forEach((part, row) => (byUnit[unitOfRow[row]!]! += part));
    const variance = (parts: Float64Array): number =>
      parts.length > 1 ? (sumOf(parts, (part) => part * part) * parts.length) / (parts.length - 1) : 1;
    return { auroc, standardError: Math.sqrt(Math.max(variance(byUnit), variance(influence))) };
  }
}
