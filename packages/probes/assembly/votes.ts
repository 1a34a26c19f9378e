/** Each lane's share of label 1, as float64. */
export const SHARES = memory.data(16 * 8, 16);

export function measureShares(items: u32, labels: usize): void {
  for (let lane: u32 = 0; lane < 16; lane++) {
    let ones: u32 = 0;
    for (let item: u32 = 0; item < items; item++) ones += load<u8>(labels + (item << 4) + lane);
    store<f64>(SHARES + (lane << 3), f64(ones) / f64(items));
  }
}

/** ±1 for a feature whose label-1 count is four standard deviations, and one more, from its share; otherwise 0. */
export function voteOf(ones: u32, total: u32, share: f64): i32 {
  const excess = f64(ones) - share * f64(total);
  if (abs(excess) < 4 * sqrt(f64(total) * share * (1 - share)) + 1) return 0;
  return excess > 0 ? 1 : -1;
}
