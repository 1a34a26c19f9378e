function countBits(bits: number): number {
  const pairs = bits - ((bits >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/**
 * A finished set with one bit for each member, so that 32 members are compared at once. Pairs of waves grow with
 * the square of the waves. Only sets that share their `places` can be compared.
 */
export class PackedSet extends Set<string> {
  /** Its `size`, which is slow to ask a set for. */
  private count = 0;
  private bits = new Int32Array();

  /** Gives each member its bit, and new members the next free places. */
  pack(places: Map<string, number>): this {
    this.count = this.size;
    this.bits = new Int32Array(((places.size + this.count) >>> 5) + 1);
    for (const member of this) {
      let place = places.get(member);
      if (place === undefined) places.set(member, (place = places.size));
      this.bits[place >>> 5]! |= 1 << place;
    }
    return this;
  }

  jaccard(other: PackedSet): number | null {
    if (this.count + other.count === 0) return null;
    const a = this.bits;
    const b = other.bits;
    let shared = 0;
    for (let i = Math.min(a.length, b.length) - 1; i >= 0; i--) shared += countBits(a[i]! & b[i]!);
    return shared / (this.count + other.count - shared);
  }
}
