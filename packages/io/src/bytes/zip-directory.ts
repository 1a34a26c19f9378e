// Offsets are those of PKWARE's APPNOTE.TXT, sections 4.3 and 4.5.3.

export interface ZipEntry {
  name: Uint8Array;
  method: number;
  encrypted: boolean;
  crc: number;
  /** The unpacked size that the directory states. */
  size: number;
  packed: Uint8Array;
}

const LOCAL_HEADER = 0x04034b50;
const DIRECTORY_HEADER = 0x02014b50;
const DIRECTORY_END = 0x06054b50;
const ZIP64_LOCATOR = 0x07064b50;
const ZIP64_FIELD = 1;
const SEE_ZIP64 = 0xffffffff;
const LONGEST_COMMENT = 0xffff;

/** The entries that an archive's central directory lists, in its order. Throws if it is damaged. */
export function readDirectory(bytes: Uint8Array): ZipEntry[] {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const u16 = (at: number): number => view.getUint16(at, true);
  const u32 = (at: number): number => view.getUint32(at, true);
  const u64 = (at: number): number => Number(view.getBigUint64(at, true));

  function findDirectory(): { start: number; count: number } {
    const last = bytes.length - 22;
    for (let end = last; end >= Math.max(0, last - LONGEST_COMMENT); end--) {
      if (u32(end) !== DIRECTORY_END) continue;
      if (end < 20 || u32(end - 20) !== ZIP64_LOCATOR) return { start: u32(end + 16), count: u16(end + 10) };
      const end64 = u64(end - 12);
      return { start: u64(end64 + 48), count: u64(end64 + 32) };
    }
    throw new Error('it has no directory');
  }

  /** Replaces each value that did not fit in 32 bits by the next one of the ZIP64 extra field. */
  function widen(values: number[], extraStart: number, extraEnd: number): number[] {
    for (let field = extraStart; field + 4 <= extraEnd; field += 4 + u16(field + 2)) {
      if (u16(field) !== ZIP64_FIELD) continue;
      let taken = 0;
      return values.map((value) => (value === SEE_ZIP64 ? u64(field + 4 + 8 * taken++) : value));
    }
    return values;
  }

  const { start, count } = findDirectory();
  const entries: ZipEntry[] = [];
  let packedTotal = 0;
  let at = start;
  // Some writers let a 16-bit count wrap round, so the signatures decide where the directory ends.
  while (entries.length < count || u32(at) === DIRECTORY_HEADER) {
    if (u32(at) !== DIRECTORY_HEADER) throw new Error('its directory is broken');
    const nameEnd = at + 46 + u16(at + 28);
    const extraEnd = nameEnd + u16(at + 30);
    const [size = 0, packedSize = 0, local = 0] = widen(
      [24, 20, 42].map((field) => u32(at + field)),
      nameEnd,
      extraEnd,
    );
    if (u32(local) !== LOCAL_HEADER) throw new Error('an entry is missing');
    packedTotal += packedSize;
    if (packedTotal > bytes.length) throw new Error('its entries overlap');
    const data = local + 30 + u16(local + 26) + u16(local + 28);
    entries.push({
      name: bytes.subarray(at + 46, nameEnd),
      method: u16(at + 10),
      encrypted: (u16(at + 8) & 1) === 1,
      crc: u32(at + 16),
      size,
      packed: bytes.subarray(data, data + packedSize),
    });
    at = extraEnd + u16(at + 32);
  }
  return entries;
}
