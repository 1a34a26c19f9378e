import { unlessThrown } from '@floor/core';
import { decode } from '../bytes/text.js';
import type { InputFile, ParsedTable } from '../file.js';
import { readJsonDocument } from './document.js';
import { forEachLine, readJsonLines } from './lines.js';
import { parseJson } from './read.js';
import { Survey } from './survey.js';

const LINES_TRIED = 4;

/** Whether the file has one value to a line. It may, even if its first line is broken. */
function isJsonLines(file: InputFile): boolean {
  const { name, bytes } = file;
  const lines: [start: number, end: number][] = [];
  forEachLine(bytes, (start, end) => lines.push([start, end]) < LINES_TRIED);
  const isWhole = ([start, end]: [number, number]): boolean => {
    const plain = new Survey(file).isPlain(start, end);
    return unlessThrown(() => parseJson(decode(bytes, start, end), plain)) !== undefined;
  };
  const [first, ...others] = lines;
  const opensList = decode(bytes, first![0], first![0] + 1) === '[';
  // One line can be read either way, so here alone the name counts.
  if (others.length === 0) return !opensList && /\.(jsonl|ndjson)(\.gz|\.zst)?$/i.test(name);
  return isWhole(first!) || (!opensList && others.every(isWhole));
}

/** Reads the rows of a JSON or JSON Lines file that is not blank. */
export function readJsonTable(file: InputFile, rootKey?: string): ParsedTable {
  return rootKey === undefined && isJsonLines(file) ? readJsonLines(file) : readJsonDocument(file, rootKey);
}
