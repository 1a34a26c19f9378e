// Dot products of vectors of 16-bit integers, which are exact, and so the same on every processor.

function sumOfLanes(lanes: v128): i32 {
  return (
    i32x4.extract_lane(lanes, 0) +
    i32x4.extract_lane(lanes, 1) +
    i32x4.extract_lane(lanes, 2) +
    i32x4.extract_lane(lanes, 3)
  );
}

/** For each of `count` vectors, its products with four queries, as four integers at `out`. A vector has `size` bytes. */
export function dotProducts(queries: usize, vectors: usize, count: u32, size: u32, out: usize): void {
  const second = queries + size;
  const third = second + size;
  const fourth = third + size;
  for (const end = out + (count << 4); out < end; out += 16, vectors += size) {
    let a = i32x4.splat(0);
    let b = a;
    let c = a;
    let d = a;
    for (let at: usize = 0; at < size; at += 16) {
      const part = v128.load(vectors + at);
      a = i32x4.add(a, i32x4.dot_i16x8_s(part, v128.load(queries + at)));
      b = i32x4.add(b, i32x4.dot_i16x8_s(part, v128.load(second + at)));
      c = i32x4.add(c, i32x4.dot_i16x8_s(part, v128.load(third + at)));
      d = i32x4.add(d, i32x4.dot_i16x8_s(part, v128.load(fourth + at)));
    }
    store<i32>(out, sumOfLanes(a));
    store<i32>(out, sumOfLanes(b), 4);
    store<i32>(out, sumOfLanes(c), 8);
    store<i32>(out, sumOfLanes(d), 12);
  }
}
