import { refuse } from '@floor/core';
import { KERNEL_BASE64 } from './bytes.generated.js';

/** How many label permutations the kernel scores at once. */
export const LANES = 16;

const PAGE = 1 << 16;
type Bayes = 'sumWeights' | 'layOut' | 'fillLogs' | 'addWeights' | 'addClassTerm';
type Statistics = 'markClass' | 'weightedSum' | 'rankWins' | 'variesInFold' | 'optionWins';
type Algebra = 'multiply' | 'multiplyTransposed' | 'combine' | 'dot' | 'dotProducts' | 'softmaxSlope';

/** The functions of assembly/, which documents their arguments. */
type Exports = Record<'heapBase' | Bayes | Statistics | Algebra, (...args: number[]) => number> & {
  memory: WebAssembly.Memory;
};

let compiled: Promise<WebAssembly.Module> | undefined;

/** One instance of the WebAssembly kernel, with its memory used as a stack. */
export class Kernel {
  /** The first free byte. Set it back to free all that was reserved since. */
  top: number;

  private constructor(readonly call: Exports) {
    this.top = call.heapBase();
  }

  static async start(): Promise<Kernel> {
    compiled ??= WebAssembly.compile(Uint8Array.from(atob(KERNEL_BASE64), (byte) => byte.charCodeAt(0)));
    return new Kernel((await WebAssembly.instantiate(await compiled)).exports as Exports);
  }

  /** Reserves bytes of any content, on a cache line. Views made before this may no longer be valid. */
  reserve(bytes: number): number {
    const at = Math.ceil(this.top / 64) * 64;
    this.top = at + bytes;
    const { memory } = this.call;
    const lacking = this.top - memory.buffer.byteLength;
    try {
      if (lacking > 0) memory.grow(Math.ceil(lacking / PAGE));
    } catch {
      const message = "The texts' features are over the limit on the kernel's memory, 4 GiB. Try fewer rows.";
      refuse('limit_exceeded', message, { option: 'sample' });
    }
    return at;
  }

  zeros(bytes: number): number {
    const at = this.reserve(bytes);
    this.bytes(at, bytes).fill(0);
    return at;
  }

  copy({ buffer, byteOffset, byteLength }: ArrayBufferView): number {
    const at = this.reserve(byteLength);
    this.bytes(at, byteLength).set(new Uint8Array(buffer, byteOffset, byteLength));
    return at;
  }

  bytes(at: number, count: number): Uint8Array {
    return new Uint8Array(this.call.memory.buffer, at, count);
  }

  words(at: number, count: number): Uint32Array {
    return new Uint32Array(this.call.memory.buffer, at, count);
  }

  floats(at: number, count: number): Float32Array {
    return new Float32Array(this.call.memory.buffer, at, count);
  }

  doubles(at: number, count: number): Float64Array {
    return new Float64Array(this.call.memory.buffer, at, count);
  }
}
