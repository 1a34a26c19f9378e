import { bigintAsText } from '@floor/core';

/** A result, a summary or a lock as the text of a JSON file. */
export const jsonText = (value: object): string => `${JSON.stringify(value, bigintAsText, 2)}\n`;

export const jsonLines = (rows: readonly object[]): string =>
  rows.map((row) => `${JSON.stringify(row)}\n`).join('');
