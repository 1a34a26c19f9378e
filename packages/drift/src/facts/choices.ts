import type { Fact } from './fact.js';

// An "A" before a noun is the article.
const ANY_LETTER =
  /\b(?:[B-HJ]|A(?! (?!(?:is|was|and|or|because|since|as|seems|looks|would|fits)\b)[\w$]))\b(?![+#/'&-]|\.\w)(?<![°/'&.-].)/g;
const CHOSEN_BEFORE =
  /(?:(?:answer|choice|option)(?: here)?(?: is| would be|:)|answer|choose|pick|select|go with|boxed|答案[是为為]?|答えは|正解は|选|選)[:\s]{0,3}(?:option |choice )?[([{"']{0,2}$/i;
const CHOSEN_AFTER = /^[)\]]? is (?:the )?(?:correct|right|best|answer)/;
const FURTHER = /^(?:(?:, ?|,? and )[A-HJ])+(?=[.\n]|$)/;
const OPENS = /^\W{0,4}(?:(?:option|choice) \(?)?$/i;
const LOWER_CASE =
  /^\W{0,4}([a-j])\W{0,4}$|(?:[Aa]nswer|[Oo]ption|[Cc]hoice|choose|pick|select|go with)(?: is)?:? \(?([a-hj])(?:[).,]|$)/;

function option(letter: string): Fact {
  return {
    kind: 'option',
    key: `option ${letter.toUpperCase()}`,
    label: letter.toUpperCase(),
    lead: 'option',
  };
}

function readLowerCase(text: string): Fact[] {
  const match = LOWER_CASE.exec(text.slice(-100).trim());
  return match ? [option(match[1] ?? match[2]!)] : [];
}

/** The option that an answer settles on, or else every capital letter that stands alone, as in "plan B". */
export function readOptions(text: string): Fact[] {
  if (text.search(ANY_LETTER) < 0) return readLowerCase(text);
  const letters = [...text.matchAll(ANY_LETTER)].map(({ 0: letter, index }) => ({
    letter,
    before: text.slice(Math.max(0, index - 30), index),
    after: text.slice(index + 1, index + 20),
  }));
  const chosen = letters.findLast((each) => CHOSEN_BEFORE.test(each.before) || CHOSEN_AFTER.test(each.after));
  if (chosen) return [chosen.letter, ...(FURTHER.exec(chosen.after)?.[0].match(/[A-J]/g) ?? [])].map(option);

  const marks = letters.filter(
    ({ before, after }) => /(?:^|[\n.:;,])[\s(-]*$/.test(before) && /^[.)] /.test(after),
  );
  const isList = marks[0]?.letter === 'A' && marks[1]?.letter === 'B';
  const stated = isList ? letters.filter((letter) => !marks.includes(letter)) : letters;
  const [first] = stated;
  if (first && OPENS.test(first.before) && /^[.,:)](?! ?(?:and |or )?[A-J]\b)/.test(first.after))
    return [option(first.letter)];
  return stated.length > 0 ? stated.map(({ letter }) => option(letter)) : readLowerCase(text);
}

const STANCES = {
  yes: 'yes|yeah|yep|true|correct|ja|oui|sí|sim|да|是的?|对|はい',
  no: 'no|nope|false|incorrect|nein|non|não|нет|否|不是|いいえ',
  maybe: 'maybe|perhaps|unsure|unknown|it depends',
};
export const STANCE_KEYS = Object.keys(STANCES);
export const STANCE_TOPIC = 'yes or no';
const STANCE = `(?:${Object.values(STANCES)
  .map((words) => `(${words})`)
  .join('|')})(?= ?(?:[.,!:;)\\]}"\\n。、—]|- |$)(?! ?\\d)| (?:it|i|you|we|they|there|because)\\b)`;
const OPENING_STANCE = new RegExp(`^[\\s[("'#>]{0,6}${STANCE}`, 'i');
const LATER_STANCE = new RegExp(
  `(?:[.!?:,[{\\n]|\\b(?:answer is|statement is|claim is|that is|this is|that's|say|so))[ "]{0,2}${STANCE}`,
  'i',
);
const ENDS = 150;
const BARE = 12;

/** A yes or no at the start of an answer or near its end. A mere "Yes, …" may be dropped without changing the answer. */
export function readStance(text: string): Fact[] {
  const match =
    OPENING_STANCE.exec(text) ??
    LATER_STANCE.exec(text.length > 2 * ENDS ? `${text.slice(0, ENDS)}_ ${text.slice(-ENDS)}` : text);
  if (!match) return [];
  const group = match.slice(1).findIndex(Boolean);
  const key = STANCE_KEYS[group]!;
  const topic = text.trim().length > BARE ? STANCE_TOPIC : undefined;
  return [{ kind: 'yes-no', key, label: match[group + 1]!.toLowerCase(), lead: 'answer', topic }];
}
