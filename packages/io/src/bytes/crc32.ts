let table: Int32Array | undefined;

function remainder(byte: number): number {
  let value = byte;
  for (let bit = 0; bit < 8; bit++) value = value & 1 ? 0xedb88320 ^ (value >>> 1) : value >>> 1;
  return value;
}

/** The checksum of gzip and zip (RFC 1952, section 8). fflate unpacks without checking it. */
export function crc32(bytes: Uint8Array): number {
  const remainders = (table ??= Int32Array.from({ length: 256 }, (_, byte) => remainder(byte)));
  let crc = -1;
  for (let at = 0; at < bytes.length; at++) crc = remainders[(crc ^ bytes[at]!) & 0xff]! ^ (crc >>> 8);
  return ~crc >>> 0;
}
