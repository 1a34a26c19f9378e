import { TOLERANCE } from '../settings.js';

/** What one division of a cell's draws into two waves gives. */
export interface SplitScore {
  withinPairs: number;
  betweenPairs: number;
  floor: number | null;
  drift: number | null;
  moved: boolean;
  meanWithin: number;
  /** Mean within-wave minus mean across-wave similarity; 0 if either is missing. */
  size: number;
}

/** For each draw, 1 if it is in the late wave. */
export type Split = Uint8Array;

/** Changes a split's score in place, for a channel with its own measure of size. */
export type Rescore = (score: SplitScore, split: Split) => void;

const medianOfFirst = (sorted: Float64Array, count: number): number | null =>
  count === 0 ? null : (sorted[(count - 1) >> 1]! + sorted[count >> 1]!) / 2;

/** The similarity of every pair of a cell's draws, computed and sorted once, so that a split costs one pass. */
export class Pairs {
  readonly observed: SplitScore;
  private readonly first: Uint16Array;
  private readonly second: Uint16Array;
  private readonly similarity: Float64Array;
  private readonly within: Float64Array;
  private readonly between: Float64Array;

  /** The pairs of two waves' draws. A pair whose similarity is null is left out. */
  static of<Draw>(
    early: readonly Draw[],
    late: readonly Draw[],
    similarityOf: (a: Draw, b: Draw) => number | null,
    rescore?: Rescore,
  ): Pairs {
    const draws = [...early, ...late];
    return new Pairs(early.length, late.length, (a, b) => similarityOf(draws[a]!, draws[b]!), rescore);
  }

  constructor(
    readonly early: number,
    readonly late: number,
    similarityOf: (first: number, second: number) => number | null,
    private readonly rescore?: Rescore,
  ) {
    const pairs: { first: number; second: number; similarity: number }[] = [];
    for (let first = 0; first < early + late; first++) {
      for (let second = first + 1; second < early + late; second++) {
        const similarity = similarityOf(first, second);
        if (similarity !== null) pairs.push({ first, second, similarity });
      }
    }
    pairs.sort((a, b) => a.similarity - b.similarity);
    this.first = new Uint16Array(pairs.map(({ first }) => first));
    this.second = new Uint16Array(pairs.map(({ second }) => second));
    this.similarity = new Float64Array(pairs.map(({ similarity }) => similarity));
    this.within = new Float64Array(pairs.length);
    this.between = new Float64Array(pairs.length);
    this.observed = this.score(this.observedSplit());
  }

  /** Whether all draws are the same, so that every split scores the same. */
  get allAgree(): boolean {
    const draws = this.early + this.late;
    return this.similarity[0] === 1 && 2 * this.similarity.length === draws * (draws - 1);
  }

  observedSplit(): Split {
    return new Uint8Array(this.early + this.late).fill(1, this.early);
  }

  score(split: Split): SplitScore {
    const { first, second, similarity, within, between } = this;
    let withinPairs = 0;
    let betweenPairs = 0;
    let withinSum = 0;
    let betweenSum = 0;
    for (let pair = 0; pair < similarity.length; pair++) {
      const value = similarity[pair]!;
      // Writing to both lists and advancing one avoids a branch that no processor could predict.
      const across = split[first[pair]!]! ^ split[second[pair]!]!;
      within[withinPairs] = between[betweenPairs] = value;
      withinPairs += 1 - across;
      betweenPairs += across;
      withinSum += (1 - across) * value;
      betweenSum += across * value;
    }
    const floor = medianOfFirst(within, withinPairs);
    const drift = medianOfFirst(between, betweenPairs);
    const comparable = floor !== null && drift !== null;
    const moved = comparable && drift < floor - TOLERANCE;
    const meanWithin = withinSum / withinPairs;
    const size = comparable ? meanWithin - betweenSum / betweenPairs : 0;
    const score = { withinPairs, betweenPairs, floor, drift, moved, meanWithin, size };
    if (comparable) this.rescore?.(score, split);
    return score;
  }

  /** For each wave, the position in it of the draw that is most like its repeats. */
  typicalDraws(): [early: number, late: number] {
    const totals = new Array<number>(this.early + this.late).fill(0);
    this.similarity.forEach((value, pair) => {
      const [first, second] = [this.first[pair]!, this.second[pair]!];
      if (first < this.early !== second < this.early) return;
      totals[first]! += value;
      totals[second]! += value;
    });
    const best = (values: number[]): number => values.indexOf(Math.max(...values));
    return [best(totals.slice(0, this.early)), best(totals.slice(this.early))];
  }
}
