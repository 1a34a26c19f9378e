/** One wave of one cell, as the terms that its answers hold: words, facts or topics, numbered within the cell. */
export interface TermWave {
  /** Its place among all the waves. */
  look: number;
  draws: Int32Array[];
  /** The terms of any draw, and how many draws hold each. */
  terms: Int32Array;
  counts: Int32Array;
}

/** A cell's waves in order, with the number of its terms. */
export interface Series {
  waves: TermWave[];
  termCount: number;
}

export function seriesOf(waves: readonly { look: number; draws: readonly Iterable<string>[] }[]): Series {
  const numbers = new Map<string, number>();
  const numberOf = (term: string): number => numbers.get(term) ?? numbers.set(term, numbers.size).size - 1;
  const numbered = waves.map(({ draws }) => draws.map((draw) => new Int32Array([...draw].map(numberOf))));
  const tally = new Int32Array(numbers.size);
  const counted = numbered.map((draws, at) => {
    const held: number[] = [];
    for (const draw of draws) for (const term of draw) if (tally[term]!++ === 0) held.push(term);
    const terms = new Int32Array(held);
    const counts = terms.map((term) => tally[term]!);
    for (const term of terms) tally[term] = 0;
    return { look: waves[at]!.look, draws, terms, counts };
  });
  return { termCount: numbers.size, waves: counted };
}

/** How many of some draws hold each term. */
export class Pool {
  readonly counts: Int32Array;
  draws = 0;
  /** Terms are numbered as they come, so none past this has been seen. */
  seen = 0;

  constructor(termCount: number) {
    this.counts = new Int32Array(termCount);
  }

  add({ terms, counts, draws }: TermWave): this {
    for (let at = 0; at < terms.length; at++) {
      this.counts[terms[at]!]! += counts[at]!;
      if (terms[at]! >= this.seen) this.seen = terms[at]! + 1;
    }
    this.draws += draws.length;
    return this;
  }
}
