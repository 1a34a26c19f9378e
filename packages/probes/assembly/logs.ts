import { MIDDLING, RARE } from './lanes';

/**
 * Fills `logs[n]` with scale·ln(n) for n below `size`, as the sum of its primes' rounded logs. Then
 * logs[a·b] = logs[a] + logs[b] exactly, and scores that tie in real numbers tie here too.
 *
 * Also fills `planes`: for each training total below RARE, the weight at each label-1 count, split by byte.
 * After them comes a table of whole weights, with a row of 256 for each total up to MIDDLING that `logs` reaches.
 */
export function fillLogs(logs: usize, size: u32, scale: f64, stride: u32, least: u32, planes: usize): void {
  memory.fill(logs, 0, size << 2);
  for (let prime: u32 = 2; prime < size; prime++) {
    if (load<i32>(logs + (prime << 2)) != 0) continue;
    const step = max(1, i32(nearest(scale * Math.log(f64(prime)))));
    for (let power = u64(prime); power < u64(size); power *= prime) {
      for (let n = u32(power); n < size; n += u32(power))
        store<i32>(logs + (n << 2), load<i32>(logs + (n << 2)) + step);
    }
  }

  memory.fill(planes, 0, RARE * 64);
  const table = planes + RARE * 64;
  for (let total: u32 = 0; total <= MIDDLING && stride * total + 1 < size; total++) {
    for (let ones: u32 = 0; ones <= total; ones++) {
      const weight = total < least ? 0 : weightOf(logs, stride, ones, total);
      store<i32>(table + (total << 10) + (ones << 2), weight);
      for (let byte: u32 = 0; byte < 4 && total < RARE; byte++)
        store<u8>(planes + total * 64 + byte * 16 + ones, weight >> (8 * byte));
    }
  }
}

/** ln(stride·c1 + 1) − ln(stride·c0 + 1): a stride of 2 smooths by ½, and a stride of 1 by 1. */
export function weightOf(logs: usize, stride: u32, ones: u32, total: u32): i32 {
  return load<i32>(logs + ((stride * ones) << 2), 4) - load<i32>(logs + ((stride * (total - ones)) << 2), 4);
}
