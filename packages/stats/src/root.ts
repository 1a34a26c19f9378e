/** The greatest x from `low` to `high` at which a rising chance is at most `level`, by the Illinois form of false position. */
export function solveChance(chance: (x: number) => number, level: number, from: number, to: number): number {
  // Tails fall steeply, and their fourth root is nearer to a line.
  const excess = (x: number): number => Math.sqrt(Math.sqrt(chance(x))) - Math.sqrt(Math.sqrt(level));
  let [low, high, atLow, atHigh] = [from, to, excess(from), excess(to)];
  if (atHigh <= 0) return to;
  for (let step = 0, side = 0; step < 200 && atLow < 0 && high - low > 1e-12 * (to - from); step++) {
    const middle = low - (atLow * (high - low)) / (atHigh - atLow);
    const at = excess(middle);
    if (Math.abs(at) < 1e-11) return middle;
    if (at > 0) [high, atHigh, atLow] = [middle, at, side > 0 ? atLow / 2 : atLow];
    else [low, atLow, atHigh] = [middle, at, side < 0 ? atHigh / 2 : atHigh];
    side = Math.sign(at);
  }
  return low;
}
