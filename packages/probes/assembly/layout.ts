import { FOLDS, RARE } from './lanes';

const SIZES = memory.data(32, 16);
const CURSORS = memory.data(32, 16);

function add(at: usize, amount: u32): void {
  store<u32>(at, load<u32>(at) + amount);
}

/**
 * Rewrites a feature matrix for one test's items and folds, as a stream that `addWeights` reads front to back.
 * Returns the stream's end.
 *
 * - `places`: for each source item, its number in the test << 8 | its fold, or −1 if it is not in the test.
 * - `used` gains, per item, the features that have at least `least` training entries.
 * - `vocabulary` gains, per fold, the features that its training part has seen.
 *
 * A record starts with its entry count and its copies. A rare feature goes on with one word per entry,
 * item << 8 | training total << 4 | fold. Any other has five fold sizes, then item << 4 sorted by fold.
 */
export function layOut(
  starts: usize,
  members: usize,
  copies: usize,
  features: u32,
  places: usize,
  least: u32,
  scratch: usize,
  stream: usize,
  used: usize,
  vocabulary: usize,
): usize {
  for (let feature: u32 = 0; feature < features; feature++) {
    v128.store(SIZES, i32x4.splat(0));
    store<u32>(SIZES, 0, 16);
    let size: u32 = 0;
    const end = members + (load<u32>(starts + (feature << 2), 4) << 2);
    for (let at = members + (load<u32>(starts + (feature << 2)) << 2); at < end; at += 4) {
      const place = load<i32>(places + (load<u32>(at) << 2));
      store<i32>(scratch + (size << 2), place);
      // An absent item lands in the unused eighth counter, which spares a branch that cannot be predicted.
      add(SIZES + ((place & 7) << 2), 1);
      size += u32(place >= 0);
    }
    if (size == 0) continue;

    const weight = load<u32>(copies + (feature << 2));
    let matters = false;
    for (let fold = 0, start: u32 = 0; fold < FOLDS; fold++) {
      const own = load<u32>(SIZES + (fold << 2));
      add(vocabulary + (fold << 2), select<u32>(weight, 0, own < size));
      matters = bool(u32(matters) | (u32(own > 0) & u32(size - own >= max<u32>(least, 1))));
      store<u32>(CURSORS + (fold << 2), start);
      start += own;
    }

    for (let entry: u32 = 0; entry < size; entry++) {
      const place = load<u32>(scratch + (entry << 2));
      const fold = place & 7;
      const total = size - load<u32>(SIZES + (fold << 2));
      add(used + ((place >> 8) << 2), select<u32>(weight, 0, total >= least));
      if (size <= RARE) store<u32>(stream + (entry << 2), place | (total << 4), 8);
      else {
        store<u32>(stream + (load<u32>(CURSORS + (fold << 2)) << 2), (place >> 8) << 4, 28);
        add(CURSORS + (fold << 2), 1);
      }
    }
    if (!matters) continue;

    store<u32>(stream, size);
    store<u32>(stream, weight, 4);
    if (size > RARE) {
      v128.store(stream, v128.load(SIZES), 8);
      store<u32>(stream, load<u32>(SIZES, 16), 24);
    }
    stream += (size << 2) + (size > RARE ? 28 : 8);
  }
  return stream;
}
