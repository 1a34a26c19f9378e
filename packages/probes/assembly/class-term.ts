import { addLanes, FOLDS, widen } from './lanes';

/** The label-1 mass: one row of 16 lanes per fold, and their total. */
const COUNTS = memory.data((FOLDS + 1) * 64, 64);
const TOTAL = COUNTS + FOLDS * 64;
const MASSES = memory.data(FOLDS * 4, 16);
const TERMS = memory.data(FOLDS * 64, 64);
const MASKS = memory.data(FOLDS * 64, 64);

function logOf(n: u32, logs: usize, size: u32, scale: f64): i32 {
  return n < size ? load<i32>(logs + (n << 2)) : i32(nearest(scale * Math.log(f64(n))));
}

/**
 * Adds the term for class sizes, which is the same for every feature: (features used) × ln of the ratio of the
 * classes' training `masses`, each plus the fold's `smoothing`. With `needsBoth`, a fold whose training part
 * lacks a class scores 0.
 */
export function addClassTerm(
  items: u32,
  folds: usize,
  masses: usize,
  used: usize,
  smoothing: usize,
  needsBoth: bool,
  logs: usize,
  size: u32,
  scale: f64,
  labels: usize,
  scores: usize,
): void {
  memory.fill(COUNTS, 0, (FOLDS + 1) * 64);
  memory.fill(MASSES, 0, FOLDS * 4);
  for (let item: u32 = 0; item < items; item++) {
    const fold = u32(load<u8>(folds + item));
    const mass = load<i32>(masses + (item << 2));
    const times = i32x4.splat(mass);
    const label = v128.load(labels + (item << 4));
    addLanes(
      COUNTS + (fold << 6),
      i32x4.mul(times, widen(label, 0)),
      i32x4.mul(times, widen(label, 1)),
      i32x4.mul(times, widen(label, 2)),
      i32x4.mul(times, widen(label, 3)),
    );
    store<i32>(MASSES + (fold << 2), load<i32>(MASSES + (fold << 2)) + mass);
  }
  let allMass: u32 = 0;
  for (let fold = 0; fold < FOLDS; fold++) {
    const own = COUNTS + (fold << 6);
    addLanes(TOTAL, v128.load(own), v128.load(own, 16), v128.load(own, 32), v128.load(own, 48));
    allMass += load<u32>(MASSES + (fold << 2));
  }

  for (let fold = 0; fold < FOLDS; fold++) {
    const extra = load<u32>(smoothing + (fold << 2));
    for (let lane = 0; lane < 64; lane += 4) {
      const ones = load<u32>(TOTAL + lane) - load<u32>(COUNTS + (fold << 6) + lane);
      const zeros = allMass - load<u32>(MASSES + (fold << 2)) - ones;
      store<i32>(
        TERMS + (fold << 6) + lane,
        logOf(zeros + extra, logs, size, scale) - logOf(ones + extra, logs, size, scale),
      );
      store<i32>(MASKS + (fold << 6) + lane, needsBoth && (ones == 0 || zeros == 0) ? 0 : -1);
    }
  }

  for (let item: u32 = 0; item < items; item++) {
    const row = u32(load<u8>(folds + item)) << 6;
    const times = v128.load32_splat(used + (item << 2));
    for (let quad: u32 = 0; quad < 64; quad += 16) {
      const at = scores + (item << 6) + quad;
      const score = i32x4.add(v128.load(at), i32x4.mul(times, v128.load(TERMS + row + quad)));
      v128.store(at, v128.and(score, v128.load(MASKS + row + quad)));
    }
  }
}
