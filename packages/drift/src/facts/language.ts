import { listOf } from './fact.js';

const SAMPLE = 400;
const ENGLISH = new Set(
  listOf(`the is are and of to you your it that this with for not be can have has will from or should at we`),
);
const OTHER = new Set(
  listOf(`der das ist sind und nicht ein eine sie es le la les est sont pas une des du et vous el los las una
    que por para del de en il di che sono het een niet zijn och inte det er ikke jest nie ve bir yang dan tidak`),
);

/**
 * Whether a text is in a language other than English, by its first words: foreign letters and function words
 * outnumber English ones, or a long text has no English one.
 */
export function isForeign(text: string): boolean {
  const start = text.slice(0, SAMPLE).toLowerCase();
  const words = start.match(/[\u3040-\ud7ff]|[a-z\d\u00c0-\u1fff]+/g) ?? [];
  const english = words.filter((word) => ENGLISH.has(word)).length;
  const other = words.filter((word) => OTHER.has(word) || /[\u00c0-\uffff]/.test(word)).length;
  return other > english || (english === 0 && words.filter((word) => /^[a-z]{2,}$/.test(word)).length >= 8);
}

/** Chinese, Japanese and Korean use the decimal point, as English does. */
export const usesDecimalComma = (text: string): boolean =>
  !/[\u3040-\ud7ff]/.test(text.slice(0, SAMPLE)) && isForeign(text);
