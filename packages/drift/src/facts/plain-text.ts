import { URL_IN_TEXT } from '../similarity/urls.js';

const isDigit = (code: number): boolean => /\p{Nd}/u.test(String.fromCodePoint(code));

/** Unicode keeps each script's digits in runs of ten, from zero. */
function asciiDigit(digit: string): string {
  const code = digit.codePointAt(0)!;
  if (!isDigit(code)) return digit;
  let zero = code;
  while (isDigit(zero - 1)) zero--;
  return String((code - zero) % 10);
}

const SUPERSCRIPTS = /[⁻⁰¹²³⁴-⁹]+/g;

function foldCharacters(text: string): string {
  return (
    text
      // After a digit a superscript is a power, and after "m" an area. Elsewhere it is a footnote.
      .replace(SUPERSCRIPTS, (raised, at: number) =>
        /\d/.test(text[at - 1] ?? '') ? `^${raised}` : text[at - 1] === 'm' ? raised : '',
      )
      .replace(/[①-⑳]|\d\ufe0f?\u20e3/g, '')
      .replace(/(\d)([¼-¾⅐-⅞])/g, '$1 $2')
      // A full-width comma divides a sentence, and never a number.
      .replace(/，(?!\d{3}(?!\d))/g, ', ')
      .normalize('NFKC')
      .replace(/[\u0660-\u1c59]/g, asciiDigit)
      .replace(/[−‐‑–]/g, '-')
      .replace(/[‘’]/g, "'")
      // The one letter whose lower case is longer, which would shift every later place.
      .replaceAll('İ', 'I')
      .replaceAll('⁄', '/')
      .replaceAll('٫', '.')
      .replaceAll('٬', ',')
  );
}

const INDEXES = '\\d{1,3}(?:[,; -]{1,2}\\d{1,3}){0,20}';
const CITATION = new RegExp(
  `\\[\\^?${INDEXES}\\]|【\\d[^】]{0,40}】|[[(](?:source|ref|doc|cite|citation)s?[.: ]{0,2}${INDEXES}[\\])]`,
  'gi',
);

const BEFORE_A_VALUE = /(?:\b(?:is|are|returns|equals)|=|(?:answer|rating|score|result|output):) ?\[?$/i;

/** "The result is [3]" and "[[7]]" are values, and so is a bracket that is the whole answer. */
function dropCitations(text: string): string {
  return text.replace(CITATION, (found, at: number) => {
    const isDoubled = text[at - 1] === '[' && text[at + found.length + 1] !== '(';
    const isWhole = text.trim().length <= found.length + 1;
    return isDoubled || isWhole || BEFORE_A_VALUE.test(text.slice(Math.max(0, at - 12), at)) ? found : '';
  });
}

const MARKER = /(\d(?<![\w.,$/:-].)\d{0,2})(?:[.):]|(?= - )|、)(?=[ \t]*[^\s\d]|[ \t]+\d)/g;
const NAMED_MARKER = /\b(?:[Ss]tep|STEP) #?\d{1,2}\b|#(?<=(?:^|\n)#)\d{1,2} (?=\S)/g;
const LINE_START = /(?:^|\n)[ \t>#*+(-]*(?:([A-Z][a-z]+) #?)?$/;

interface Marker {
  number: number;
  at: number;
  end: number;
  place: 'line' | 'heading' | 'sentence' | 'colon' | 'within';
}

function placeOf(before: string, mark: string): Marker['place'] {
  const line = LINE_START.exec(before);
  if (line) return line[1] === undefined && /[.)、]$/.test(mark) ? 'line' : 'heading';
  if (/[.!?。;] ?\(?$/.test(before) || (before.endsWith('(') && mark.endsWith(')'))) return 'sentence';
  return /: ?$/.test(before) ? 'colon' : 'within';
}

/** Whether three or more markers are a run of numbers, in any order. */
function countsOff(markers: readonly Marker[]): boolean {
  const numbers = markers.map(({ number }) => number).sort((a, b) => a - b);
  const isRun = numbers.length > 2 && numbers.every((number, index) => number === numbers[0]! + index);
  return isRun && markers[0]!.place !== 'within' && markers.slice(1).every(({ place }) => place !== 'colon');
}

/** Numbers that count off items: at the starts of lines, or running 1, 2, 3 through a paragraph. */
function listMarkers(text: string): Marker[] {
  const markers = [...text.matchAll(MARKER)].map(({ 0: mark, 1: number, index: at }): Marker => {
    const before = at > 24 ? `x${text.slice(at - 24, at)}` : text.slice(0, at);
    return { number: Number(number), at, end: at + mark.length, place: placeOf(before, mark) };
  });
  if (markers.length === 0) return markers;
  const opening = markers.filter(({ place }) => place === 'line' || place === 'sentence');
  const isList = opening.length > 1 || (opening[0]?.place === 'line' && opening[0].number === 1);
  const found = new Set(isList ? opening : []);
  if (countsOff(markers)) return markers;
  let last: Marker | undefined;
  for (const marker of markers) {
    const { number, place } = marker;
    const fits = place === 'within' ? last?.place !== 'sentence' : place !== 'colon';
    if (last && number === last.number + 1 && fits) {
      found.add(last).add(marker);
      last = marker;
    } else if (place !== 'within' && (place !== 'colon' || number === 1 || opening.length > 0)) last = marker;
  }
  return markers.filter((marker) => found.has(marker));
}

function dropNumbering(text: string): string {
  let [kept, done] = ['', 0];
  for (const { at, end } of listMarkers(text)) {
    kept += `${text.slice(done, at)};`;
    done = end;
  }
  return (kept + text.slice(done)).replace(NAMED_MARKER, '');
}

/** An answer without what is only form: emphasis, URLs, citation indexes, list numbering and variant characters. */
export function plainText(answer: string): string {
  let text = /[\u0080-\uffff]/.test(answer) ? foldCharacters(answer) : answer;
  if (text.includes('://') || text.includes('www.')) text = text.replace(URL_IN_TEXT, ' ');
  text = text.replace(/[*`]+|__|\\(?=[$%])/g, '');
  return /\d/.test(text) ? dropNumbering(dropCitations(text)) : text;
}
