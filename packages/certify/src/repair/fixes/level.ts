import type { Wording } from '../write-back/texts.js';

// Each function takes a row's options, and makes them alike in one respect. None knows which option is right.

export type Level = (texts: readonly string[], question?: string) => readonly string[];

/** In a question on how to write, the marks and capitals are the meaning. */
const ASKS_OF_WRITING =
  /punctuat|capitali[sz]|(?:upper|lower)[- ]?case|capital letter|white ?space|full stop|indent|标点/i;
const TRAILING_MARKS = /[.。!！;；,，]+$/;
/** An ellipsis, an abbreviation, a factorial or a statement of code, whose last mark has to stay. */
const NEEDS_ITS_MARK =
  /(?:\.\.|\.\p{L}\.|\b(?:\p{Lu}|etc|Inc|Ltd|Co|Jr|Sr|St|vs|al)\.|(?:\d|\b\p{L}|\))!|[=()].*;)$/u;
const IS_CLOSED = /(?:[?？…]|[.!?]["'”’)])$/;
/** A plain word. One such as "pH", "x" or "km/h" means something else with a capital. */
const PLAIN_WORD = /^\s*(?:\p{Ll}{2,}(?=[\s,.'’-]|$)|a(?= \p{L}))/u;
/** A unit or a command with no vowel, such as "mm", "kg" or "ls". */
const SYMBOL = /^\s*[b-df-hj-np-tv-xz]+(?![\p{L}\p{M}])/u;
/** In code, `int` and `Int` are two things. */
const ASKS_OF_CODE =
  /`|\w\(\)|\b(?:python|java(?:script)?|sql|bash|linux|keyword|data type)\b|\bc(?:\+\+|#)/i;

const differ = (values: readonly unknown[]): boolean => new Set(values).size > 1;

export const levelSpaces: Level = (texts) => {
  const edges = texts.map((text) => `${/^\s*/.exec(text)![0]}|${text.slice(text.trimEnd().length)}`);
  // The indent of a first line belongs with those of the lines below it.
  const trimmed = differ(edges)
    ? texts.map((text) => (/\n[ \t]/.test(text) ? text.trimEnd() : text.trim()))
    : texts;
  const gaps = /(?<=\S)(?:[ \t\u00A0]{2,}|[\t\u00A0])(?=\S)/g;
  return differ(trimmed.map((text) => text.search(gaps) >= 0))
    ? trimmed.map((text) => (text.includes('\n') ? text : text.replace(gaps, ' ')))
    : trimmed;
};

export const levelMarks: Level = (texts) => {
  const open = texts.map((text) => text.trimEnd()).filter((text) => text !== '' && !IS_CLOSED.test(text));
  const marks = open.map((text) => TRAILING_MARKS.exec(text.slice(-10))?.[0] ?? '');
  if (!differ(marks) || texts.some((text) => /\n[ \t]|```/.test(text))) return texts;
  const stops = marks.filter((mark) => mark === '.' || mark === '。');
  const mustStop = open.some((text) => NEEDS_ITS_MARK.test(text) && text.endsWith('.'));
  const ending = mustStop || 2 * stops.length > marks.length ? (stops[0] ?? '.') : '';
  return texts.map((text) => {
    const body = text.trimEnd();
    if (!open.includes(body) || NEEDS_ITS_MARK.test(body)) return text;
    return (body.replace(TRAILING_MARKS, '') || body) + ending + text.slice(body.length);
  });
};

/** Capitals are only ever added, since a name needs its own. */
export const levelCapitals: Level = (texts, question = '') => {
  if (!texts.some((text) => /^\s*\p{Lu}/u.test(text)) || ASKS_OF_CODE.test(question)) return texts;
  const raised = (text: string): string => text.replace(/\p{Ll}/u, (first) => first.toUpperCase());
  return texts.map((text) => (PLAIN_WORD.test(text) && !SYMBOL.test(text) ? raised(text) : text));
};

/** A row with its options levelled, unless nothing changes, or the difference is what the row asks about. */
export function levelled(wording: Wording, level: Level): Wording | undefined {
  const texts = level(wording.texts, wording.question);
  const isUnchanged = texts.every((text, place) => text === wording.texts[place]);
  if (isUnchanged || new Set(texts).size < new Set(wording.texts).size) return undefined;
  return ASKS_OF_WRITING.test(wording.question) ? undefined : { ...wording, texts };
}
