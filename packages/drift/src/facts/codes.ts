// Values that the wording test cannot tell apart, being too short or present anyway. Each counts only where another
// answer has a different one in the same place.

import { leadIn, restOfClause } from './context.js';
import type { Fact } from './fact.js';

/** "AD", "40°N", "UK", "Answer: K", "(ii)", or the sign in "x < y". "A" and "I" before a word are English. */
const CODE =
  /[A-Z](?<!\w.)(?:[A-Z]|(?<![AI])|(?![ '-]))\b|\((?:i{1,3}|iv|vi?)\)|[<>≤≥](?<=\w .)=?(?= [a-z])/g;
/** `"refundable": true` in JSON, or "Refundable: no" in a list of fields. */
const FIELD = /(?:true|false|yes|no)(?<=([\w-]{1,40})["']? ?[:=] ?["']?\w+)(?=["']? ?(?:[,;.}\n]|$))/g;
const CONTEXT = 24;

export function readCodes(text: string): Fact[] {
  return Array.from(text.matchAll(CODE), ({ 0: code, index }) => {
    const topic = `${text.slice(Math.max(0, index - CONTEXT), index)}#${restOfClause(text, index + code.length)}`;
    return { kind: 'option', key: code, label: code, lead: leadIn(text, index), topic };
  });
}

export function readFields(lowerCase: string): Fact[] {
  return Array.from(lowerCase.matchAll(FIELD), ({ 0: label, 1: name }) => {
    const key = label === 'true' || label === 'yes' ? 'yes' : 'no';
    return { kind: 'yes-no', key, label, lead: name!, topic: `field ${name!}` };
  });
}
