import { isRecord, type Row, unlessThrown } from '@floor/core';

export const MOST_REPLY_BYTES = 16 * 2 ** 20;

/** The JSON object that a text holds; undefined if it holds anything else. */
export const parseObject = (text: string): Row | undefined =>
  [unlessThrown((): unknown => JSON.parse(text.trim()))].find(isRecord);
