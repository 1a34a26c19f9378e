/**
 * Numbers pairs of 32-bit integers from 0, in order of first sight. It is an open-addressed hash table.
 * @internal
 */
export class PairIds {
  size = 0;
  /** Three words a slot: the pair, then its number plus one, with 0 for an empty slot. */
  private slots = new Int32Array(3 << 12);
  private bits = 12;

  idOf(a: number, b: number): number {
    const at = this.find(a, b);
    const { slots } = this;
    if (slots[at + 2] !== 0) return slots[at + 2]! - 1;
    slots[at] = a;
    slots[at + 1] = b;
    slots[at + 2] = ++this.size;
    if (this.size > 1 << (this.bits - 1)) this.grow();
    return this.size - 1;
  }

  /** The number of a pair that has been seen, or else −1. */
  known(a: number, b: number): number {
    return this.slots[this.find(a, b) + 2]! - 1;
  }

  /** Every pair, end to end, in the order of their numbers. */
  pairs(): Int32Array {
    const [{ slots }, pairs] = [this, new Int32Array(2 * this.size)];
    for (let at = 0; at < slots.length; at += 3) {
      if (slots[at + 2] === 0) continue;
      pairs[2 * slots[at + 2]! - 2] = slots[at]!;
      pairs[2 * slots[at + 2]! - 1] = slots[at + 1]!;
    }
    return pairs;
  }

  private find(a: number, b: number): number {
    const { slots } = this;
    const mixed = Math.imul(a, 0x2c1b3c6d) ^ (a >>> 15) ^ Math.imul(b, 0x297a2d39);
    let at = 3 * (Math.imul(mixed, 0x61c88647) >>> (32 - this.bits));
    while (slots[at + 2] !== 0 && (slots[at] !== a || slots[at + 1] !== b))
      at = at + 3 === slots.length ? 0 : at + 3;
    return at;
  }

  private grow(): void {
    const old = this.slots;
    this.slots = new Int32Array(3 << ++this.bits);
    for (let from = 0; from < old.length; from += 3) {
      if (old[from + 2] === 0) continue;
      const to = this.find(old[from]!, old[from + 1]!);
      for (let word = 0; word < 3; word++) this.slots[to + word] = old[from + word]!;
    }
  }
}
