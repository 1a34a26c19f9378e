import { toText, valueAt } from '@floor/core';
import { type InputFile, readJson } from '@floor/io';

/** The split of a folder that a pack's lock was made for. */
export const frozenSplit = (lock: InputFile): string | undefined =>
  toText(valueAt(readJson(lock), 'reading.split'));
