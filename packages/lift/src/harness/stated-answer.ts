import { expandLiteral, toText } from '@floor/core';

/** Only the end of a longer reply is searched, so that no pattern meets megabytes. */
const LONGEST = 20_000;

const BRACED = String.raw`\{((?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*)\}`;
const STYLED = new RegExp(
  String.raw`\\(?:text(?:bf|it|rm|normal)?|math(?:rm|bf|it|sf)|mbox|bf|boldsymbol)\s?${BRACED}`,
  'g',
);
const FENCED = new RegExp(String.raw`\\(?:boxed|fbox)\s?${BRACED}|<(?:final_)?answer>([^<]*)</`, 'gi');
const ANNOUNCED =
  /(?:\b(?:answer|ans)(?: to [^.\n:]{1,60}?)?|\b(?:correct|right|best|final) (?:option|choice|one|letter|result)|\bmy (?:choice|pick))(?: here)?(?:[ \t]*[:=]|[ \t]+(?:is|would be|should be|must be|will be)\b(?:,? (?:therefore|thus|then|clearly|probably|most likely|likely)\b,?)?:?|[ \t]*\n)|^####(?= *[-−$\d])|(?:答案|答え)[是为為は:]+/gim;
/** "Answer" in other languages, as the label that opens a line or a sentence. */
const ANSWER_WORDS =
  'antwort|respuesta|réponse|resposta|risposta|antwoord|svar|vastaus|odpowiedź|odpověď|răspuns|válasz|ответ|відповідь|απάντηση|cevap|yanıt|jawaban|jawapan|đáp án|câu trả lời|jibu|उत्तर|উত্তর|సమాధానం|الإجابة|الجواب|پاسخ|جواب|תשובה|คำตอบ|정답|답변?|回答|解答|正解|答';
const TRANSLATED = new RegExp(
  String.raw`(?<=^[-#> ]*|[.!?:] |[。:])(?:${ANSWER_WORDS})(?: finale?)? ?:`,
  'gimu',
);
/** A few words, a colon and the rest of the line. A letter before the colon, as in "Option A:", makes it a heading. */
const LABELLED =
  /(?<=^[-#> ]*|[.!?] |。)(\p{L}[\p{L}\p{M}'’ ]{0,40}?)(?<!(?<!\p{L})[A-Z]|\p{Lo}[A-Z]) ?:\s*([^\n:]+)$/gmu;
const DISOWNED =
  /\b(?:wrong|incorrect|mistaken|tempting|common|popular|naive|previous|other|another|if|whether|unless|(?:might|may|could|people|some|many) (?:think|say|assume))\b[^.,;!?\n]{0,24}$/i;
const SENTENCE = /^[^]*?(?:(?<!\b[A-Z]|\b(?:St|Mr|Mrs|Dr|Mt|Jr|vs))[.!?。](?=\s|$)|\n|$)/;

/** A text without the Markdown and LaTeX that only style it. */
export const unstyled = (text: string): string =>
  text
    .slice(-LONGEST)
    // Wide, circled and mathematical letters. A wide comma stays, since it never groups digits.
    .replace(/[！-＋－-～Ⓐ-ⓩ\u3000\u{1D400}-\u{1D7FF}]/gu, (wide) => wide.normalize('NFKC'))
    .replace(STYLED, ' $1')
    .replace(/\*\*|__|`+|\\[()[\]]|\\(?:left|right|displaystyle|!)|\\(?=[$%])/g, '')
    .replace(/\\[ ;:]|\\q?quad|[ \t]+/g, ' ')
    .trim();

function answerInJson(reply: string): string | undefined {
  const object = expandLiteral(reply.replace(/^```\w*|```$/g, ''));
  if (typeof object !== 'object' || object === null) return undefined;
  const value: unknown = Object.entries(object).findLast(([key]) => /^(final.?)?answer$/i.test(key))?.[1];
  return Array.isArray(value) ? value.map(toText).join(' or ') : toText(value);
}

/** One place where a reply gives its answer. */
export interface Statement {
  /** To the end of its box or sentence. */
  said: string;
  /** To the end of the reply, for a box the same as `said`. */
  onwards: string;
}

/**
 * What a reply declares to be its answer, last first: in JSON, a box or a tag, or after words such as "the answer is".
 * Boxes side by side are one statement, so that hedging shows. An answer that the reply disowns is left out.
 */
export function statementsIn(reply: string): Statement[] {
  const inJson = answerInJson(reply);
  if (inJson !== undefined) return [{ said: inJson, onwards: inJson }];
  const text = unstyled(reply);
  const found: (Statement & { at: number })[] = [];

  let end = -Infinity;
  for (const box of text.matchAll(FENCED)) {
    const joined = box.index - end < 12 && /^[\s$]*(?:,|or|and)[\s$]*$/.test(text.slice(end, box.index));
    const said = (joined ? `${found.pop()!.said} or ` : '') + (box[1] ?? box[2]!).trim();
    found.push({ at: box.index, said, onwards: said });
    end = box.index + box[0].length;
  }
  for (const { 0: words, index } of [...text.matchAll(ANNOUNCED), ...text.matchAll(TRANSLATED)]) {
    if (DISOWNED.test(text.slice(Math.max(0, index - 60), index))) continue;
    const onwards = text.slice(index + words.length, index + 2000).trimStart();
    if (!/^(?:not|never)\b/i.test(onwards))
      found.push({ at: index, said: SENTENCE.exec(onwards)![0].trim(), onwards });
  }
  return found.filter(({ said }) => said !== '').sort((a, b) => b.at - a.at);
}

/** The lines that have the form of a stated answer in any language, "Label: value", last first. */
export function labelledLines(reply: string): { label: string; value: string; isLast: boolean }[] {
  const text = unstyled(reply);
  return [...text.matchAll(LABELLED)]
    .filter(([, label]) => !DISOWNED.test(label!) && !/\bnot?\b/i.test(label!))
    .map(({ 0: line, 1: label, 2: value, index }) => ({
      label: label!.toLowerCase(),
      value: value!.trim(),
      isLast: index + line.length === text.length,
    }))
    .reverse();
}
