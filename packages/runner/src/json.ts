import { isRecord, type Row } from '@floor/core';

/** The JSON object that a text holds; undefined if it holds anything else. */
export function parseObject(text: string): Row | undefined {
  try {
    const value: unknown = JSON.parse(text.trim());
    return isRecord(value) ? value : undefined;
  } catch {
    return undefined;
  }
}
