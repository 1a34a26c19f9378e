const TAB = 0x09;
export const LF = 0x0a;
export const CR = 0x0d;
export const SPACE = 0x20;
export const QUOTE = 0x22;

/** Whether the bytes at an offset spell a signature, one character to a byte. */
export function hasSignature(bytes: Uint8Array, signature: string, offset = 0): boolean {
  return [...signature].every((character, i) => bytes[offset + i] === character.charCodeAt(0));
}

export function isSpace(code: number | undefined): boolean {
  return code === SPACE || code === LF || code === CR || code === TAB;
}

/** The first offset from `start` that is not white space, or `end`. */
export function skipSpace(bytes: Uint8Array, start = 0, end = bytes.length): number {
  let at = start;
  while (at < end && isSpace(bytes[at])) at++;
  return at;
}

/** The line that an offset is on, from 1. LF, CRLF and CR each end a line. */
export function lineAt(bytes: Uint8Array, offset: number): number {
  let line = 1;
  for (let at = 0; at < offset; at++) {
    if (bytes[at] === LF || (bytes[at] === CR && bytes[at + 1] !== LF)) line++;
  }
  return line;
}
