import { InputError, type Table } from '@floor/core';
import type { Mapping } from './mapping.js';
import { recognise } from './recognise.js';

/**
 * Whether `readBenchmark` takes a table for pairs or multiple choice, so that its answers are no free text.
 * @internal
 */
export function hasOptions(table: Table, mapping: Mapping = {}): boolean {
  try {
    return recognise(table, mapping).mapping.textKey === undefined;
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}
