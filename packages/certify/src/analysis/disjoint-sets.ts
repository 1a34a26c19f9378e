import { range } from '@floor/probes/engine';

/** Union-find, with path halving. A set is named by its smallest member. */
export class DisjointSets {
  private readonly parents: Uint32Array;
  private readonly sizes: Uint32Array;

  constructor(count: number) {
    this.parents = range(count);
    this.sizes = new Uint32Array(count).fill(1);
  }

  find(member: number): number {
    const { parents } = this;
    while (parents[member] !== member) member = parents[member] = parents[parents[member]!]!;
    return member;
  }

  /** Joins two members' sets, unless the result would be larger than `limit`. Returns whether it joined them. */
  join(a: number, b: number, limit = Infinity): boolean {
    const [first, second] = [this.find(a), this.find(b)].sort((x, y) => x - y) as [number, number];
    const size = this.sizes[first]! + this.sizes[second]!;
    if (first === second || size > limit) return false;
    this.parents[second] = first;
    this.sizes[first] = size;
    return true;
  }
}
