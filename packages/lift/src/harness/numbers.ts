import { statementsIn, unstyled } from './stated-answer.js';

/** A number as it was written. */
export interface Quantity {
  value: number;
  isPercent: boolean;
}

const WORDS = [
  ...'zero one two three four five six seven eight nine ten eleven twelve'.split(' '),
  ...'thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty'.split(' '),
];
const POWERS = new Map([
  ['thousand', 3],
  ['million', 6],
  ['billion', 9],
  ['trillion', 12],
]);
const SUPERSCRIPTS = '⁰¹²³⁴⁵⁶⁷⁸⁹⁻';

const GROUPED = String.raw`[1-9]\d{0,2}(?:(?:,\d\d)*(?:,\d{3})+|(?:['’_\u00a0\u2009\u202f]\d{3})+)(?!\d)(?:\.\d+)?`;
const CONTINENTAL = String.raw`[1-9]\d{0,2}(?:(?:\.\d{3})+,\d+|(?:\.\d{3}){2,}(?!\d))|(?<!\d,)\d+,(?:\d\d?|(?<=\b0,)\d+)(?!\d|,\d)`;
const PLAIN = String.raw`(?:\d+(?:\.\d+)?|(?<![\p{L}.])\.\d+)(?:e[-+]?\d+)?`;
const NUMBER = new RegExp(
  String.raw`(?<minus>(?<![\p{L}\d)])[-−–]\p{Sc}?|(?<=\p{L}{3})-(?=\p{Sc})\p{Sc}|\bnegative \p{Sc}?|(?<![\d%] )\bminus \p{Sc}?)?` +
    String.raw`(?<![\d^]|[\p{Lu}\p{Ll}]\^?-?|\^-)(?:(?<whole>\d+) (?=\d+/\d))?(?:(?<grouped>${GROUPED})|(?<continental>${CONTINENTAL})|(?<plain>${PLAIN}))` +
    String.raw`(?:\^(?<power>-?\d+))?(?: ?/ ?(?<divisor>-?\d+(?:\.\d+)?))?(?: ?[×x*·] ?10\^(?<exponent>[-+]?\d+))?` +
    String.raw`(?: (?<word>${[...POWERS.keys()].join('|')})\b)?(?<percent> ?%| percent\b)?(?<symbolic> ?(?:\\pi|π|\\sqrt|√))?`,
  'giu',
);

/** Fractions, powers and separators of LaTeX and Unicode, as they would be typed. */
const typed = (text: string): string =>
  unstyled(text)
    .replace(/\{,\}|(?<=\d)\\,(?=\d{3})/g, ',')
    .replace(/\\,|\^\{?\\circ\}?/g, ' ')
    .replace(/\\times|\\cdot/g, '×')
    .replace(
      /(\d)? ?\\[dt]?frac(?:\{(-?[\d.]+)\}|(\d))(?:\{(-?[\d.]+)\}|(\d))/g,
      (all, whole?: string, ...parts: (string | undefined)[]) =>
        `${whole ?? ''}${whole || all.startsWith(' ') ? ' ' : ''}${parts[0] ?? parts[1]!}/${parts[2] ?? parts[3]!}`,
    )
    .replace(
      /(\d ?)?([¼-¾⅐-⅞])/g,
      (_, whole: string | undefined, part: string) =>
        `${whole ? `${whole.trim()} ` : ''}${part.normalize('NFKD')}`,
    )
    .replaceAll('⁄', '/')
    .replace(
      new RegExp(`[${SUPERSCRIPTS}]+`, 'g'),
      (raised) => `^${raised.normalize('NFKC').replace('−', '-')}`,
    )
    .replace(/\^\{([-+]?\d+)\}/g, '^$1')
    // A space groups digits only where the next group could not be a number of its own, or there is nothing else.
    .replace(
      /(?<![\d.,])\d{1,3}(?: \d{3})*(?: 0\d\d)(?: \d{3})*(?!\d)|^\W*\d{1,3}(?: \d{3})+(?!\d)/g,
      (digits) => digits.replace(/(?<=\d) /g, ','),
    );

/** Its value is NaN if it is part of an expression that is not worked out, such as 2π. */
function quantityOf(match: RegExpExecArray, text: string): Quantity {
  const { minus, whole, grouped, continental, plain, power, divisor, exponent, word, percent, symbolic } =
    match.groups as Partial<Record<string, string>>;
  const digits =
    plain ?? grouped?.replace(/[^\d.]/g, '') ?? continental!.replaceAll('.', '').replace(',', '.');
  const tens = Number(exponent ?? 0) + (POWERS.get(word?.toLowerCase() ?? '') ?? 0);
  const base = tens === 0 || /e/i.test(digits) ? Number(digits) * 10 ** tens : Number(`${digits}e${tens}`);
  const size = Number(whole ?? 0) + base ** Number(power ?? 1) / Number(divisor ?? 1);
  const isInside = /(?:sqrt|√|frac|\}|\\pi ?\/|π ?\/)[{(]?$/.test(
    text.slice(Math.max(0, match.index - 6), match.index),
  );
  return { value: symbolic || isInside ? NaN : minus ? -size : size, isPercent: percent !== undefined };
}

const OR = /^(?: \p{L}+)?[$, (]* or(?: maybe| perhaps| possibly)? \p{Sc}?$/u;
const LIST_WITH_OR = /^(?:, \p{Sc}?[-\d.]{1,20}){1,9},? or \p{Sc}?[-\d]/u;
const DENIAL =
  /(?:(?:\b(?:can)?not|n['’]t|\bnever)(?: be| exactly| quite| equals?(?: to)?)? |(?:rather than|instead of) |(?:≠|!=|\\neq?) ?)\p{Sc}?$/iu;
/** "Less than 18" rules 18 out, where "at least 18" and "no more than 18" often give it as the answer. */
const STRICT_BOUND = /(?<!\bnot? |\d )\b(?:less|fewer|more|greater) than \p{Sc}?$/iu;
const RANGE = /^(?: to | [-–—~] )\p{Sc}?$/u;
/** With no spaces it is a range or a sum that is not worked out, whatever leads to it. */
const DASHED = /^[-‐‑–—−~〜]\p{Sc}?$/u;
/** Other words make a change or a sum of it, as in "from 17 to 18" and "add 2 to 18". */
const BEFORE_RANGE = /(?:^|(?:\b(?:is|are|be|about|around|roughly|approximately)|[:=]) )\p{Sc}?$/iu;
const NO_NUMBER: Quantity = { value: NaN, isPercent: false };

/** The first or the last number that a text does not deny. Its value is NaN if it is only a bound, or one of several on offer. */
function numberAt(end: 'first' | 'last', text: string): Quantity | undefined {
  const before = ({ index }: RegExpExecArray): string => text.slice(Math.max(0, index - 20), index);
  const matches = [...text.matchAll(NUMBER)].filter((match) => !DENIAL.test(before(match)));
  const pair = end === 'first' ? matches.slice(0, 2) : matches.slice(-2);
  const [one, other] = pair.map((match) => quantityOf(match, text));
  const chosen = pair.at(end === 'first' ? 0 : -1);
  if (chosen && STRICT_BOUND.test(before(chosen))) return NO_NUMBER;
  if (!other) return one;
  const firstEnd = pair[0]!.index + pair[0]![0].length;
  const between = text.slice(firstEnd, pair[1]!.index);
  const hedges =
    OR.test(between) ||
    DASHED.test(between) ||
    LIST_WITH_OR.test(text.slice(firstEnd)) ||
    (RANGE.test(between) && one!.value < other.value && BEFORE_RANGE.test(before(pair[0]!))) ||
    (/^ and \p{Sc}?$/u.test(between) && /\bbetween \p{Sc}?$/iu.test(before(pair[0]!)));
  if (hedges && !isSameNumber(one!, other)) return NO_NUMBER;
  return end === 'first' ? one : other;
}

function wordIn(text: string): Quantity | undefined {
  const value = WORDS.indexOf(/^\W*(\w+)\W*$/.exec(text)?.[1]?.toLowerCase() ?? '');
  return value < 0 ? undefined : { value, isPercent: false };
}

/** The last number of a text as it is written there, whatever the text says of it. */
export const lastNumeralIn = (text: string): string | undefined =>
  [...typed(text).matchAll(NUMBER)].at(-1)?.[0];

/** The number that a text gives as its answer: the one that it states, or sets in bold at its end, or else its last. */
export function numberIn(reply: string): Quantity | undefined {
  // A remark in brackets, such as a check of the sum, is not the answer.
  const withoutAside = (text: string): string =>
    typed(text).replace(/(?<=\d[^\d(\n]{0,24}) \([^()]*\)(?=\.?$)/, '');
  const stated = statementsIn(reply)
    .map(
      ({ said }) =>
        numberAt('first', withoutAside(said).replace(/^[^a-z]*(?:[a-z] ?)?=(?![^\d]*$)/i, '')) ??
        wordIn(said),
    )
    .find(Boolean);
  const bold = [...reply.slice(reply.lastIndexOf('\n') + 1).matchAll(/\*\*([^*:=]{1,40})\*\*(?!:)/g)].flatMap(
    ([, text]) => numberAt('first', typed(text!)) ?? [],
  );
  const found =
    stated ??
    (bold.length === 1 ? bold[0] : undefined) ??
    numberAt('last', withoutAside(reply)) ??
    wordIn(reply);
  return found && Number.isFinite(found.value) ? found : undefined;
}

/** Equal, where 50% is both 50 and 0.5. Whole numbers must be equal to the last digit. */
export function isSameNumber(a: Quantity, b: Quantity): boolean {
  const isClose = (x: number, y: number): boolean =>
    Number.isInteger(x) && Number.isInteger(y) ? x === y : Math.abs(x - y) <= 1e-12 * Math.abs(y);
  if (isClose(a.value, b.value)) return true;
  return (
    a.isPercent !== b.isPercent &&
    (a.isPercent ? isClose(a.value / 100, b.value) : isClose(a.value, b.value / 100))
  );
}

/** Whether a text is nothing but several numbers, as "[1, 3, 4]" and "3; 4" are. */
export function isListOfNumbers(text: string): boolean {
  const plain = typed(text);
  return [...plain.matchAll(NUMBER)].length > 1 && /^[\s,;|()[\]{}'"]*$/.test(plain.replace(NUMBER, ''));
}
