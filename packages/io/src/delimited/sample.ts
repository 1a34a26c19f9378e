import type { InputFile } from '../file.js';
import { SAMPLE_ROWS } from '../header.js';
import { type Cursor, type Dialect, RecordScanner } from './scanner.js';

export interface SampledRecord {
  cells: string[];
  cursor: Cursor;
  /** Whether its quotes are at fault. */
  broken: boolean;
}

const SAMPLE_BYTES = 1 << 20;

/** The first records of a file, from which its separator and header are found. */
export function sampleRecords(file: InputFile, dialect: Dialect, from: Cursor): SampledRecord[] {
  const sample: SampledRecord[] = [];
  const scanner = new RecordScanner(file, dialect, from);
  for (
    let bytes = 0;
    sample.length < SAMPLE_ROWS && bytes < SAMPLE_BYTES;
    bytes += scanner.end - scanner.start
  ) {
    if (!scanner.next() || scanner.exceeded) break;
    const cursor = { offset: scanner.start, line: scanner.line };
    sample.push({ cells: scanner.cells(), cursor, broken: scanner.fault !== undefined });
  }
  return sample;
}
