import { addLanes, FOLDS, widen } from './lanes';

/** A feature's entries in each cell, where cell 2·fold + label. Cell 10 holds the items outside the test. */
const COUNTS = memory.data(64, 64);
/** Per fold, two float64s: what the feature adds to an item's sum, and to its count of features used. */
const TERMS = memory.data((FOLDS + 1) * 16, 16);

function countCells(start: usize, end: usize, cells: usize): void {
  const zero = i32x4.splat(0);
  for (let at = COUNTS; at < COUNTS + 64; at += 16) v128.store(at, zero);
  const numbers = i8x16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
  for (let at = start; at < end;) {
    let counts = zero;
    for (const stop = min(end, at + 255 * 4); at < stop; at += 4) {
      counts = i8x16.sub(counts, i8x16.eq(numbers, v128.load8_splat(cells + load<u32>(at))));
    }
    addLanes(COUNTS, widen(counts, 0), widen(counts, 1), widen(counts, 2), widen(counts, 3));
  }
}

function termOf(cells: usize, item: u32): v128 {
  return v128.load(TERMS + ((u32(load<u8>(cells + item)) >> 1) << 4));
}

function addTerm(sums: usize, item: u32, term: v128): void {
  v128.store(sums + (item << 4), f64x2.add(v128.load(sums + (item << 4)), term));
}

/**
 * One fit to the real labels, in float64. For each source item, `sums` gains the sum of its features' weights
 * and how many were used; for each fold, `vocabulary` gains the features seen in training.
 */
export function sumWeights(
  starts: usize,
  members: usize,
  copies: usize,
  features: u32,
  cells: usize,
  logs: usize,
  stride: u32,
  least: u32,
  sums: usize,
  vocabulary: usize,
): void {
  for (let feature: u32 = 0; feature < features; feature++) {
    let at = members + (load<u32>(starts + (feature << 2)) << 2);
    const end = members + (load<u32>(starts + (feature << 2), 4) << 2);
    if (end - at <= least << 2) continue;
    countCells(at, end, cells);

    const times = load<u32>(copies + (feature << 2));
    let zeros: u32 = 0,
      ones: u32 = 0;
    for (let fold = 0; fold < FOLDS; fold++) {
      zeros += load<u32>(COUNTS + (fold << 3));
      ones += load<u32>(COUNTS + (fold << 3), 4);
    }
    for (let fold = 0; fold < FOLDS; fold++) {
      const c0 = zeros - load<u32>(COUNTS + (fold << 3));
      const c1 = ones - load<u32>(COUNTS + (fold << 3), 4);
      const used = f64(i32(times * u32(c0 + c1 >= least)));
      const weight = load<f64>(logs + ((stride * c1) << 3), 8) - load<f64>(logs + ((stride * c0) << 3), 8);
      v128.store(TERMS + (fold << 4), f64x2(used * weight, used));
      store<u32>(vocabulary + (fold << 2), load<u32>(vocabulary + (fold << 2)) + times * u32(c0 + c1 > 0));
    }

    for (; at + 16 <= end; at += 16) {
      const a = load<u32>(at),
        b = load<u32>(at, 4),
        c = load<u32>(at, 8),
        d = load<u32>(at, 12);
      addTerm(sums, a, termOf(cells, a));
      addTerm(sums, b, termOf(cells, b));
      addTerm(sums, c, termOf(cells, c));
      addTerm(sums, d, termOf(cells, d));
    }
    for (; at < end; at += 4) addTerm(sums, load<u32>(at), termOf(cells, load<u32>(at)));
  }
}
