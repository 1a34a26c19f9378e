// Common features are added in groups, one block of items at a time. On a large set the scores outgrow the cache,
// and adding each feature to all its items in turn would fetch every score from memory once per feature.
import { countOnes, scatter } from './entries';
import { addLanes, FOLDS, widen } from './lanes';
import { weightOf } from './logs';

/** A run is one feature's entries in one fold. */
const MOST_RUNS = 256 * FOLDS;
/** As a span of entries, which are item numbers times 16. */
const BLOCK: u32 = 5120 * 16;

/** Label-1 counts: one row of 16 lanes per fold, and their total. */
const COUNTS = memory.data((FOLDS + 1) * 64, 64);
const TOTAL = COUNTS + FOLDS * 64;
/** Per queued run: its 16 weights, and where its remaining entries start and end. */
const WEIGHTS = memory.data(MOST_RUNS * 64, 64);
const SPANS = memory.data(MOST_RUNS * 8, 16);
let runs = 0;

/** The first of these sorted entries that is not below a limit. */
function firstFrom(at: usize, end: usize, limit: u32): usize {
  if (load<u32>(end - 4) < limit) return end;
  while (at + 64 <= end && load<u32>(at, 60) < limit) at += 64;
  while (load<u32>(at) < limit) at += 4;
  return at;
}

/** Adds every queued feature to its items' scores. */
export function flushCommon(scores: usize): void {
  for (let limit = BLOCK, unfinished = true; unfinished; limit += BLOCK) {
    unfinished = false;
    for (let run = 0; run < runs; run++) {
      const at = load<u32>(SPANS + (run << 3)),
        end = load<u32>(SPANS + (run << 3), 4);
      if (at == end) continue;
      const stop = firstFrom(at, end, limit);
      const weights = WEIGHTS + (run << 6);
      scatter(
        at,
        stop,
        scores,
        v128.load(weights),
        v128.load(weights, 16),
        v128.load(weights, 32),
        v128.load(weights, 48),
      );
      store<u32>(SPANS + (run << 3), stop);
      if (stop < end) unfinished = true;
    }
  }
  runs = 0;
}

/** Weighs a feature, and queues it to be added to its items' scores. */
export function addCommon(
  record: usize,
  logs: usize,
  stride: u32,
  least: u32,
  labels: usize,
  scores: usize,
): void {
  const size = load<u32>(record);
  const copies = load<i32>(record, 4);
  for (let at = COUNTS; at < TOTAL + 64; at += 16) v128.store(at, i32x4.splat(0));
  let at = record + 28;
  for (let fold = 0; fold < FOLDS; fold++) {
    const end = at + (load<u32>(record + (fold << 2), 8) << 2);
    while (at < end) {
      // A byte lane holds 255, so counts are widened at least that often.
      const stop = min(end, at + 255 * 4);
      const ones = countOnes(at, stop, labels);
      at = stop;
      const a = widen(ones, 0),
        b = widen(ones, 1),
        c = widen(ones, 2),
        d = widen(ones, 3);
      addLanes(COUNTS + (fold << 6), a, b, c, d);
      addLanes(TOTAL, a, b, c, d);
    }
  }

  at = record + 28;
  for (let fold = 0; fold < FOLDS; fold++, runs++) {
    const own = load<u32>(record + (fold << 2), 8);
    const total = size - own;
    const times = total < least ? 0 : copies;
    for (let lane = 0; lane < 64; lane += 4) {
      const ones = load<u32>(TOTAL + lane) - load<u32>(COUNTS + (fold << 6) + lane);
      store<i32>(WEIGHTS + (runs << 6) + lane, times * weightOf(logs, stride, ones, total));
    }
    store<u32>(SPANS + (runs << 3), at);
    store<u32>(SPANS + (runs << 3), (at += own << 2), 4);
  }
  if (runs == MOST_RUNS) flushCommon(scores);
}
