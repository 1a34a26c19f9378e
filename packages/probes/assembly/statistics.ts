// Each statistic is written to `out` as 16 whole numbers in float64.
import { widen } from './lanes';

const FIRSTS = memory.data(8 * 16, 16);

function storeSums(out: usize, sums: v128): void {
  v128.store(out, f64x2.add(v128.load(out), f64x2.convert_low_i32x4_s(sums)));
  const high = i32x4.shuffle(sums, sums, 2, 3, 0, 1);
  v128.store(out, f64x2.add(v128.load(out, 16), f64x2.convert_low_i32x4_s(high)), 16);
}

/** Four lanes of an item's labels, as 32-bit 0 or 1. */
function labelsOf(labels: usize, item: u32, quad: u32): v128 {
  return widen(v128.load32_zero(labels + (item << 4) + (quad << 2)), 0);
}

/** Turns class numbers into labels: 1 for one class, and 0 for the rest. */
export function markClass(classes: usize, items: u32, marked: i32, labels: usize): void {
  const wanted = i8x16.splat(i8(marked));
  for (let at: u32 = 0; at < items << 4; at += 16) {
    v128.store(labels + at, i8x16.neg(i8x16.eq(v128.load(classes + at), wanted)));
  }
}

/** Σ weight × label over `members`. Sums move to float64 every `block` items, before 32 bits can overflow. */
export function weightedSum(
  members: usize,
  weights: usize,
  count: u32,
  block: u32,
  labels: usize,
  out: usize,
): void {
  memory.fill(out, 0, 128);
  for (let i: u32 = 0; i < count;) {
    let a = i32x4.splat(0),
      b = a,
      c = a,
      d = a;
    for (const stop = min(count, i + block); i < stop; i++) {
      const label = v128.load(labels + (load<u32>(members + (i << 2)) << 4));
      const weight = v128.load32_splat(weights + (i << 2));
      a = i32x4.add(a, i32x4.mul(weight, widen(label, 0)));
      b = i32x4.add(b, i32x4.mul(weight, widen(label, 1)));
      c = i32x4.add(c, i32x4.mul(weight, widen(label, 2)));
      d = i32x4.add(d, i32x4.mul(weight, widen(label, 3)));
    }
    storeSums(out, a);
    storeSums(out + 32, b);
    storeSums(out + 64, c);
    storeSums(out + 96, d);
  }
}

/** Batcher's merge exchange (Knuth, Algorithm 5.2.2M). Its comparisons ignore the data, so lanes sort together. */
function sortLanes(keys: usize, count: u32): void {
  if (count < 2) return;
  const top = u32(1) << (31 - clz(count - 1));
  for (let p = top; p > 0; p >>= 1) {
    for (let q = top, r: u32 = 0, d = p; ; d = q - p, q >>= 1, r = p) {
      const end = keys + ((count - d) << 4);
      const run = p << 4;
      const gap = d << 4;
      for (let start = keys + (r << 4); start < end; start += run << 1) {
        const stop = min(end, start + run);
        let at = start;
        do {
          const a = v128.load(at),
            b = v128.load(at + gap);
          v128.store(at, i32x4.min_s(a, b));
          v128.store(at + gap, i32x4.max_s(a, b));
          at += 16;
        } while (at < stop);
      }
      if (q == p) break;
    }
  }
}

/** Twice Mann and Whitney's U over `members`. `keys` is scratch space of 16 bytes per member. */
export function rankWins(
  members: usize,
  count: u32,
  labels: usize,
  scores: usize,
  keys: usize,
  out: usize,
): void {
  memory.fill(out, 0, 128);
  const one = i32x4.splat(1);
  const block = 0x3fffffff / count;
  for (let quad: u32 = 0; quad < 4; quad++) {
    // With the label as the lowest bit, label 0 sorts first among equal scores.
    for (let i: u32 = 0; i < count; i++) {
      const item = load<u32>(members + (i << 2));
      const score = v128.load(scores + (item << 6) + (quad << 4));
      v128.store(keys + (i << 4), v128.or(i32x4.shl(score, 1), labelsOf(labels, item, quad)));
    }
    sortLanes(keys, count);

    let zerosUpTo = i32x4.splat(0),
      zerosBelow = zerosUpTo,
      previous = zerosUpTo;
    for (let i: u32 = 0; i < count;) {
      let wins = i32x4.splat(0);
      for (const stop = min(count, i + block); i < stop; i++) {
        const key = v128.load(keys + (i << 4));
        const score = v128.or(key, one);
        const isOne = i32x4.eq(key, score);
        zerosBelow = v128.bitselect(zerosBelow, zerosUpTo, i32x4.eq(score, previous));
        wins = i32x4.add(wins, v128.and(isOne, i32x4.add(zerosBelow, zerosUpTo)));
        zerosUpTo = i32x4.add(zerosUpTo, i32x4.add(one, isOne));
        previous = score;
      }
      storeSums(out + (quad << 5), wins);
    }
  }
}

/** One bit per lane: whether two members of one fold differ in score. */
export function variesInFold(members: usize, count: u32, folds: usize, scores: usize): i32 {
  let lanes = 0;
  for (let quad: u32 = 0; quad < 4; quad++) {
    let differs = i32x4.splat(0);
    for (let i: u32 = 0, met = 0; i < count && !i32x4.all_true(differs); i++) {
      const item = load<u32>(members + (i << 2));
      const fold = i32(load<u8>(folds + item));
      const score = v128.load(scores + (item << 6) + (quad << 4));
      if (!(met & (1 << fold))) v128.store(FIRSTS + (fold << 4), score);
      met |= 1 << fold;
      differs = v128.or(differs, i32x4.ne(score, v128.load(FIRSTS + (fold << 4))));
    }
    lanes |= i32x4.bitmask(differs) << (quad << 2);
  }
  return lanes;
}

/**
 * Over `rows`, the marked option's wins minus its losses against the other options of its row.
 * Returns one bit per lane: whether any two options of one row differ in score.
 */
export function optionWins(
  rows: usize,
  count: u32,
  rowStarts: usize,
  labels: usize,
  scores: usize,
  out: usize,
): i32 {
  memory.fill(out, 0, 128);
  let lanes = 0;
  for (let quad: u32 = 0; quad < 4; quad++) {
    let wins = i32x4.splat(0),
      losses = wins;
    const column = scores + (quad << 4);
    for (let i: u32 = 0; i < count; i++) {
      const row = rowStarts + (load<u32>(rows + (i << 2)) << 2);
      const start = load<u32>(row),
        end = load<u32>(row, 4);
      let marked = i32x4.splat(0);
      for (let item = start; item < end; item++) {
        marked = v128.or(
          marked,
          v128.and(v128.load(column + (item << 6)), i32x4.neg(labelsOf(labels, item, quad))),
        );
      }
      for (let item = start; item < end; item++) {
        const score = v128.load(column + (item << 6));
        wins = i32x4.sub(wins, i32x4.gt_s(marked, score));
        losses = i32x4.sub(losses, i32x4.lt_s(marked, score));
      }
    }
    storeSums(out + (quad << 5), i32x4.sub(wins, losses));
    lanes |= i32x4.bitmask(i32x4.ne(v128.or(wins, losses), i32x4.splat(0))) << (quad << 2);
  }
  return lanes;
}
