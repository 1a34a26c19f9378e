export const MOST_REPLY_BYTES = 16 * 2 ** 20;
