// Loops that scatter read their indices ahead of their stores. Where a processor may not speculate past a
// store, as on many cloud hosts, that is up to three times faster.
import { addLanes } from './lanes';

const NO_LABELS = memory.data(16, 16);

/** Adds 16 weights to the scores of a run of entries. */
export function scatter(at: usize, end: usize, scores: usize, a: v128, b: v128, c: v128, d: v128): void {
  for (; at + 16 <= end; at += 16) {
    const first = load<u32>(at),
      second = load<u32>(at, 4),
      third = load<u32>(at, 8),
      fourth = load<u32>(at, 12);
    addLanes(scores + (first << 2), a, b, c, d);
    addLanes(scores + (second << 2), a, b, c, d);
    addLanes(scores + (third << 2), a, b, c, d);
    addLanes(scores + (fourth << 2), a, b, c, d);
  }
  for (; at < end; at += 4) addLanes(scores + (load<u32>(at) << 2), a, b, c, d);
}

/** The label-1 counts of at most 255 entries, one byte a lane. */
export function countOnes(at: usize, end: usize, labels: usize): v128 {
  let ones = i32x4.splat(0);
  for (; at + 8 <= end; at += 8) {
    ones = i8x16.add(
      ones,
      i8x16.add(v128.load(labels + load<u32>(at)), v128.load(labels + load<u32>(at, 4))),
    );
  }
  // The odd entry is masked in, since a branch on it could not be predicted.
  return i8x16.add(ones, v128.load(select<usize>(labels + load<u32>(at), NO_LABELS, at < end)));
}
