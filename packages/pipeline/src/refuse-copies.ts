import { refuse, sha256 } from '@floor/core';
import type { InputFile } from '@floor/io';

/** One file given twice would pass for repeats that agree perfectly. `countedAs` says what the copy would become. */
export function refuseCopies(files: readonly InputFile[], countedAs: string): void {
  const seen = new Map<string, string>();
  for (const [index, { name, bytes }] of files.entries()) {
    if (!files.some((other, at) => at !== index && other.bytes.length === bytes.length)) continue;
    const hash = sha256(bytes);
    const first = seen.get(hash);
    if (first !== undefined) {
      const message = `It is a copy of ${first}, and would be counted as ${countedAs}. Give it once.`;
      refuse('duplicate_file', message, { file: name });
    }
    seen.set(hash, name);
  }
}
