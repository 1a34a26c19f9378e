import { checkLimit } from '../limits.js';

/** Gathers the pieces that a decoder gives, and stops it as soon as they pass the unpacked size limit. */
export class Collector {
  private readonly pieces: Uint8Array[] = [];
  size = 0;

  constructor(private readonly file: string) {}

  readonly add = (piece: Uint8Array): void => {
    this.size += piece.length;
    checkLimit('unpackedBytes', this.size, this.file);
    this.pieces.push(piece);
  };

  join(): Uint8Array {
    const whole = new Uint8Array(this.size);
    let at = 0;
    for (const piece of this.pieces) {
      whole.set(piece, at);
      at += piece.length;
    }
    return whole;
  }
}

// Small, because one step of a decoder cannot be stopped and may give a thousand times its input.
const STEP = 1 << 14;

export function feed(decoder: { push(piece: Uint8Array, last: boolean): unknown }, bytes: Uint8Array): void {
  for (let at = 0; at < bytes.length; at += STEP) {
    decoder.push(bytes.subarray(at, at + STEP), at + STEP >= bytes.length);
  }
}
