/** The distinct values among some draws, how often each occurs, and which one each draw is; −1 for NaN. */
export function tally(draws: Float64Array): { values: number[]; counts: number[]; kindOf: Int32Array } {
  const words = new Int32Array(draws.buffer, draws.byteOffset, 2 * draws.length);
  const bits = 33 - Math.clz32(draws.length);
  const slots = new Int32Array(1 << bits).fill(-1);
  const kindOf = new Int32Array(draws.length).fill(-1);
  const values: number[] = [];
  const counts: number[] = [];
  for (let draw = 0; draw < draws.length; draw++) {
    const value = draws[draw]!;
    if (Number.isNaN(value)) continue;
    let slot =
      Math.imul(words[2 * draw]! ^ Math.imul(words[2 * draw + 1]!, 0x297a2d39), 0x61c88647) >>> (32 - bits);
    while (slots[slot]! >= 0 && values[slots[slot]!] !== value) slot = (slot + 1) & (slots.length - 1);
    if (slots[slot]! < 0) {
      slots[slot] = values.push(value) - 1;
      counts.push(0);
    }
    counts[(kindOf[draw] = slots[slot]!)]!++;
  }
  return { values, counts, kindOf };
}
