// A result may quote a value of its input, such as an integer too long for a number.
const bigintAsText = (_: string, value: unknown): unknown =>
  typeof value === 'bigint' ? String(value) : value;

/** A result, a summary or a lock as the text of a JSON file. */
export const jsonText = (value: object): string => `${JSON.stringify(value, bigintAsText, 2)}\n`;
