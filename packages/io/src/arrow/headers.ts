// The decoder builds whatever a header states, and one changed byte can state a list of a billion members.
// Headers are FlatBuffers: https://arrow.apache.org/docs/format/Columnar.html#serialization-and-interprocess-communication-ipc
import { hasSignature } from '../bytes/ascii.js';
import { LIMITS } from '../limits.js';

const MESSAGE = { schema: 1, dictionary: 2 };
const UNION_TYPE = 14;
const CONTINUATION = -1;
const IMPOSSIBLE = 'a header states an impossible size';

/** Walks the lists and texts of every header. Fields go by their numbers in the format's `.fbs` files. */
class HeaderCheck {
  private readonly view: DataView;
  /** No byte belongs to two lists, so all of them together are no longer than the file. */
  private bytesLeft: number;

  constructor(bytes: Uint8Array) {
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    this.bytesLeft = bytes.length;
  }

  stream(): void {
    for (let at: number | undefined = 0; at !== undefined;) at = this.message(at);
  }

  file(): void {
    const end = this.view.byteLength - 'ARROW1'.length - 4;
    const footer = this.follow(end - this.int(end));
    this.schema(this.child(footer, 1));
    for (const block of [...this.list(footer, 2, 24), ...this.list(footer, 3, 24)])
      this.message(this.long(block));
    this.metadata(footer, 4);
  }

  /** Checks a message, and gives the place of the next, unless it marks the end. */
  private message(at: number): number | undefined {
    const start = at + (this.int(at) === CONTINUATION ? 8 : 4);
    const length = this.int(start - 4);
    if (length === 0) return undefined;
    const message = this.follow(start);
    const [kind, header] = [this.byte(message, 1), this.child(message, 2)];
    const body = this.slot(message, 3);
    const bodyLength = body === undefined ? 0 : this.long(body);
    if (length < 0) throw new Error(IMPOSSIBLE);
    this.spend(bodyLength);
    if (kind === MESSAGE.schema) this.schema(header);
    // A dictionary's values are built as it is decoded, and each takes a bit of the body or more.
    else if (kind === MESSAGE.dictionary) this.batch(this.child(header, 1), 8 * bodyLength);
    else this.batch(header, Infinity);
    this.metadata(message, 4);
    return start + length + bodyLength;
  }

  private schema(schema: number | undefined): void {
    for (const field of this.list(schema, 1, 4)) this.field(this.follow(field), 1);
    this.metadata(schema, 2);
  }

  private field(field: number, depth: number): void {
    if (depth > LIMITS.nesting) throw new Error('its types nest without end');
    this.count(field, 0, 1);
    if (this.byte(field, 2) === UNION_TYPE) this.count(this.child(field, 3), 1, 4);
    for (const child of this.list(field, 5, 4)) this.field(this.follow(child), depth + 1);
    this.metadata(field, 6);
  }

  private batch(batch: number | undefined, mostValues: number): void {
    if (this.list(batch, 1, 16).some((column) => this.long(column) > mostValues)) throw new Error(IMPOSSIBLE);
    const buffers = this.count(batch, 2, 16);
    if (this.list(batch, 4, 8).some((count) => this.long(count) > buffers)) throw new Error(IMPOSSIBLE);
  }

  private metadata(table: number | undefined, number: number): void {
    for (const entry of this.list(table, number, 4))
      for (const text of [0, 1]) this.count(this.follow(entry), text, 1);
  }

  /** The places of a list's members. */
  private list(table: number | undefined, number: number, memberSize: number): number[] {
    const first = (this.child(table, number) ?? 0) + 4;
    const length = this.count(table, number, memberSize);
    return Array.from({ length }, (_, index) => first + index * memberSize);
  }

  /** The length of a list or a text. */
  private count(table: number | undefined, number: number, memberSize: number): number {
    const list = this.child(table, number);
    const count = list === undefined ? 0 : this.int(list);
    this.spend(count * memberSize);
    if (memberSize > 1 && count > LIMITS.rows) throw new Error(IMPOSSIBLE);
    return count;
  }

  private spend(size: number): void {
    if (size < 0 || (this.bytesLeft -= size) < 0) throw new Error(IMPOSSIBLE);
  }

  /** The place of a table's field, if it has one. */
  private slot(table: number | undefined, number: number): number | undefined {
    if (table === undefined) return undefined;
    const [offsets, entry] = [table - this.int(table), 4 + 2 * number];
    const offset = entry < this.view.getInt16(offsets, true) ? this.view.getInt16(offsets + entry, true) : 0;
    return offset === 0 ? undefined : table + offset;
  }

  private child(table: number | undefined, number: number): number | undefined {
    const slot = this.slot(table, number);
    return slot === undefined ? undefined : this.follow(slot);
  }

  private byte(table: number, number: number): number {
    const slot = this.slot(table, number);
    return slot === undefined ? 0 : this.view.getUint8(slot);
  }

  private readonly follow = (at: number): number => at + this.int(at);
  private readonly int = (at: number): number => this.view.getInt32(at, true);
  private readonly long = (at: number): number => Number(this.view.getBigInt64(at, true));
}

/** Throws if a file is cut off, or if its headers state more than it can hold. */
export function checkHeaders(bytes: Uint8Array): void {
  const isFile = hasSignature(bytes, 'ARROW1');
  // A stream that stops between two batches would pass for a shorter one.
  const ending = isFile ? 'ARROW1' : '\xff\xff\xff\xff\0\0\0\0';
  if (!hasSignature(bytes, ending, bytes.length - ending.length)) throw new Error('its end is missing');
  new HeaderCheck(bytes)[isFile ? 'file' : 'stream']();
}
