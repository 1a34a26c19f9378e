export const FOLDS = 5;

/** A feature with no more entries than this has training counts that fit one 16-entry byte lookup. */
export const RARE: u32 = 16;

/** A feature with no more entries than this has counts that fit in a byte. */
export const MIDDLING: u32 = 255;

/** Lanes 4·quad to 4·quad + 3 of 16 bytes, each widened to 32 bits. */
export function widen(bytes: v128, quad: i32): v128 {
  const half = quad < 2 ? i16x8.extend_low_i8x16_u(bytes) : i16x8.extend_high_i8x16_u(bytes);
  return quad & 1 ? i32x4.extend_high_i16x8_u(half) : i32x4.extend_low_i16x8_u(half);
}

/** Adds to the four vectors that hold one item's 16 lanes. */
export function addLanes(at: usize, a: v128, b: v128, c: v128, d: v128): void {
  v128.store(at, i32x4.add(v128.load(at), a));
  v128.store(at, i32x4.add(v128.load(at, 16), b), 16);
  v128.store(at, i32x4.add(v128.load(at, 32), c), 32);
  v128.store(at, i32x4.add(v128.load(at, 48), d), 48);
}
