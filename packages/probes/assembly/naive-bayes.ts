import { addCommon, flushCommon } from './common-features';
import { countOnes, scatter } from './entries';
import { addLanes, FOLDS, MIDDLING, RARE } from './lanes';

/** Label-1 counts, one byte a lane, per fold. */
const COUNTS = memory.data(FOLDS * 16, 16);

/** Goes entry by entry, since loops over a rare feature's folds would mostly be mispredicted branches. */
function addRare(entries: usize, end: usize, copies: i32, planes: usize, labels: usize, scores: usize): void {
  let total = i32x4.splat(0);
  v128.store(COUNTS, total);
  v128.store(COUNTS, total, 16);
  v128.store(COUNTS, total, 32);
  v128.store(COUNTS, total, 48);
  v128.store(COUNTS, total, 64);
  for (let at = entries, next = load<u32>(at), after = load<u32>(at, 4); at < end; at += 4) {
    const entry = next;
    next = after;
    after = load<u32>(at, 8);
    const label = v128.load(labels + ((entry >> 8) << 4));
    const own = COUNTS + ((entry & 7) << 4);
    v128.store(own, i8x16.add(v128.load(own), label));
    total = i8x16.add(total, label);
  }

  const times = i32x4.splat(copies);
  for (let at = entries, next = load<u32>(at), after = load<u32>(at, 4); at < end; at += 4) {
    const entry = next;
    next = after;
    after = load<u32>(at, 8);
    const ones = i8x16.sub(total, v128.load(COUNTS + ((entry & 7) << 4)));
    // Four byte lookups, zipped together, give 16 weights of 32 bits.
    const plane = planes + ((entry & 0xf0) << 2);
    const byte0 = i8x16.swizzle(v128.load(plane), ones);
    const byte1 = i8x16.swizzle(v128.load(plane, 16), ones);
    const byte2 = i8x16.swizzle(v128.load(plane, 32), ones);
    const byte3 = i8x16.swizzle(v128.load(plane, 48), ones);
    const low0 = i8x16.shuffle(byte0, byte1, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
    const low1 = i8x16.shuffle(byte0, byte1, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31);
    const high0 = i8x16.shuffle(byte2, byte3, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
    const high1 = i8x16.shuffle(byte2, byte3, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31);
    addLanes(
      scores + ((entry >> 8) << 6),
      i32x4.mul(times, i16x8.shuffle(low0, high0, 0, 8, 1, 9, 2, 10, 3, 11)),
      i32x4.mul(times, i16x8.shuffle(low0, high0, 4, 12, 5, 13, 6, 14, 7, 15)),
      i32x4.mul(times, i16x8.shuffle(low1, high1, 0, 8, 1, 9, 2, 10, 3, 11)),
      i32x4.mul(times, i16x8.shuffle(low1, high1, 4, 12, 5, 13, 6, 14, 7, 15)),
    );
  }
}

/** Four weights from one row of the table, by the four counts that are the bytes of `counts`. */
function gather(row: usize, counts: u32): v128 {
  let weights = v128.load32_zero(row + ((counts & 255) << 2));
  weights = v128.load32_lane(row + ((counts >> 6) & 1020), weights, 1);
  weights = v128.load32_lane(row + ((counts >> 14) & 1020), weights, 2);
  return v128.load32_lane(row + ((counts >> 24) << 2), weights, 3);
}

/** A feature whose counts fit in bytes takes each weight from a table, in one lookup. */
function addMiddling(record: usize, table: usize, labels: usize, scores: usize): void {
  let total = i32x4.splat(0);
  for (let fold = 0, at = record + 28; fold < FOLDS; fold++) {
    const end = at + (load<u32>(record + (fold << 2), 8) << 2);
    const ones = countOnes(at, end, labels);
    v128.store(COUNTS + (fold << 4), ones);
    total = i8x16.add(total, ones);
    at = end;
  }

  const times = v128.load32_splat(record, 4);
  for (let fold = 0, at = record + 28; fold < FOLDS; fold++) {
    const own = load<u32>(record + (fold << 2), 8);
    const row = table + ((load<u32>(record) - own) << 10);
    const ones = i8x16.sub(total, v128.load(COUNTS + (fold << 4)));
    scatter(
      at,
      at + (own << 2),
      scores,
      i32x4.mul(times, gather(row, i32x4.extract_lane(ones, 0))),
      i32x4.mul(times, gather(row, i32x4.extract_lane(ones, 1))),
      i32x4.mul(times, gather(row, i32x4.extract_lane(ones, 2))),
      i32x4.mul(times, gather(row, i32x4.extract_lane(ones, 3))),
    );
    at += own << 2;
  }
}

/** Adds each feature's weight to its items. A fold's training count is the total minus the fold's own. */
export function addWeights(
  stream: usize,
  end: usize,
  logs: usize,
  planes: usize,
  stride: u32,
  least: u32,
  labels: usize,
  scores: usize,
): void {
  while (stream < end) {
    const size = load<u32>(stream);
    const next = stream + (size << 2) + (size > RARE ? 28 : 8);
    if (size <= RARE) addRare(stream + 8, next, load<i32>(stream, 4), planes, labels, scores);
    else if (size <= MIDDLING) addMiddling(stream, planes + RARE * 64, labels, scores);
    else addCommon(stream, logs, stride, least, labels, scores);
    stream = next;
  }
  flushCommon(scores);
}
