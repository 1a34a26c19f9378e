const TAB = 0x09;
export const LF = 0x0a;
export const CR = 0x0d;
const SPACE = 0x20;
export const QUOTE = 0x22;

/** Whether the bytes at an offset spell a signature, one character to a byte. */
export const hasSignature = (bytes: Uint8Array, signature: string, offset = 0): boolean =>
  [...signature].every((character, i) => bytes[offset + i] === character.charCodeAt(0));

export const isSpace = (code: number | undefined): boolean =>
  code === SPACE || code === LF || code === CR || code === TAB;

/** The first offset from `start` that is not white space, or `end`. */
export function skipSpace(bytes: Uint8Array, start = 0, end = bytes.length): number {
  let at = start;
  while (at < end && isSpace(bytes[at])) at++;
  return at;
}

/** The lines of a text. LF, CRLF and CR each end one. */
export function countLines(text: string, lineEnd = /\r\n?|\n/g): number {
  let lines = 1;
  while (lineEnd.test(text)) lines++;
  return lines;
}
