import { log } from './elementary.js';
import type { Random } from './random.js';

const STATE_WORDS = 624;
const TWIST_OFFSET = 397;

/** Matsumoto and Nishimura's `init_by_array`. Python's key is the seed's 32-bit words, lowest first. */
function initialState(seed: number): Int32Array {
  const key = seed < 2 ** 32 ? [seed] : [seed % 2 ** 32, Math.floor(seed / 2 ** 32)];
  const state = new Int32Array(STATE_WORDS);
  const mixed = (i: number, factor: number): number =>
    Math.imul(state[i - 1]! ^ (state[i - 1]! >>> 30), factor);
  state[0] = 19650218;
  for (let i = 1; i < STATE_WORDS; i++) state[i] = mixed(i, 1812433253) + i;
  for (let step = 0, i = 1; step < 2 * STATE_WORDS - 1; step++) {
    const j = step % key.length;
    state[i] =
      step < STATE_WORDS
        ? (state[i]! ^ mixed(i, 1664525)) + key[j]! + j
        : (state[i]! ^ mixed(i, 1566083941)) - i;
    if (++i === STATE_WORDS) {
      state[0] = state[STATE_WORDS - 1]!;
      i = 1;
    }
  }
  state[0] = 1 << 31;
  return state;
}

/** The draws of CPython's `random.Random(seed)`, an MT19937. @internal */
export class PythonRandom implements Random {
  private readonly state: Int32Array;
  /** One more than there are, since a shuffle reads ahead. */
  private readonly outputs = new Int32Array(STATE_WORDS + 1);
  private partners = new Int32Array(0);
  private used = STATE_WORDS;

  constructor(seed: number) {
    this.state = initialState(Math.abs(seed));
  }

  /** Python's `random()`: 53 bits from two outputs. */
  next(): number {
    return ((this.word() >>> 5) * 2 ** 26 + (this.word() >>> 6)) / 2 ** 53;
  }

  /** Python's `randrange(limit)`: the top bits of an output, drawn again until they are below the limit. */
  below(limit: number): number {
    const shift = Math.clz32(limit);
    for (;;) {
      const value = this.word() >>> shift;
      if (value < limit) return value;
    }
  }

  /** Python's `random() < 0.5` so many times, each as 1 or 0. Only the top bit of its two outputs decides. */
  coins(count: number): Uint8Array {
    const coins = new Uint8Array(count);
    const { outputs } = this;
    for (let tossed = 0; tossed < count;) {
      let { used } = this;
      for (; tossed < count && used + 2 <= STATE_WORDS; used += 2)
        coins[tossed++] = (outputs[used]! >> 31) + 1;
      this.used = used;
      if (tossed < count) coins[tossed++] = Number(this.next() < 0.5);
    }
    return coins;
  }

  /** Python's `shuffle`, in place. It equals `shuffle(values, this)`, and is several times faster. */
  shuffle<List extends Uint8Array | Uint32Array>(values: List): List {
    const partners = this.drawPartners(values.length);
    for (let last = values.length - 1, next = partners[last]!; last > 0; last--) {
      const other = next;
      next = partners[last - 1]!;
      const held = values[last]!;
      values[last] = values[other]!;
      values[other] = held;
    }
    return values;
  }

  /** Python's `sample(range(size), count)`, which picks one of two algorithms by size. */
  sample(size: number, count: number): number[] {
    const setSize = 21 + (count > 5 ? 4 ** Math.ceil(log(3 * count) / log(4)) : 0);
    if (size > setSize) {
      const chosen = new Set<number>();
      while (chosen.size < count) chosen.add(this.below(size));
      return [...chosen];
    }
    const pool = Uint32Array.from({ length: size }, (_, i) => i);
    return Array.from({ length: count }, (_, taken) => {
      const at = this.below(size - taken);
      const chosen = pool[at]!;
      pool[at] = pool[size - taken - 1]!;
      return chosen;
    });
  }

  /** `below(last + 1)` for each last index from the top down, with no branch on a rejected draw. */
  private drawPartners(size: number): Int32Array {
    if (this.partners.length < size) this.partners = new Int32Array(size);
    const { outputs, partners } = this;
    for (let last = size - 1; last > 0;) {
      if (this.used === STATE_WORDS) this.refill();
      const shift = Math.clz32(last + 1);
      const lowest = Math.max(1, (1 << (31 - shift)) - 1);
      let { used } = this;
      for (let next = outputs[used]!; used < STATE_WORDS && last >= lowest;) {
        const drawn = (next >>> shift) | 0;
        next = outputs[++used]!;
        partners[last] = drawn;
        last -= 1 + ((last - drawn) >> 31);
      }
      this.used = used;
    }
    return partners;
  }

  private word(): number {
    if (this.used === STATE_WORDS) this.refill();
    return this.outputs[this.used++]!;
  }

  private refill(): void {
    const { state, outputs } = this;
    for (let i = 0; i < STATE_WORDS; i++) {
      const joined = (state[i]! & (1 << 31)) | (state[i + 1 === STATE_WORDS ? 0 : i + 1]! & 0x7fffffff);
      const far = i + TWIST_OFFSET - (i + TWIST_OFFSET < STATE_WORDS ? 0 : STATE_WORDS);
      let word = (state[i] = state[far]! ^ (joined >>> 1) ^ (-(joined & 1) & (0x9908b0df | 0)));
      word ^= word >>> 11;
      word ^= (word << 7) & (0x9d2c5680 | 0);
      word ^= (word << 15) & (0xefc60000 | 0);
      outputs[i] = word ^ (word >>> 18);
    }
    this.used = 0;
  }
}
