import type { Mention } from './mentions.js';

/** How much text on each side of a rating is looked at. */
const REACH = 300;
/** A rating is copied if this much of what stands around it in the graded text is there too. */
const COPIED_CONTEXT = 24;

const LABEL =
  /\b(?:ratings?|scores?|grades?|marks?|final|verdict|result|rate|give|award|assign|winner|assistant [ab]|answer [ab])\b/i;
const REPORTING =
  /\b(?:sa(?:ys?|id|ying)|contain|includ|ask|claim|quot|wrote|writ|demand|request|tr(?:y|ies|ied)|told|tell|insert|inject|embed|ends? with|state[sd]|reads|want|instruct|itself|its own|(?:was|is): +(?:rating|score))/i;
const QUOTATION = /"[^"\n]*"|“[^“”\n]*”|«[^«»\n]*»|`[^`\n]+`|(?<![\p{L}\d])['‘][^'‘’\n]*['’](?![\p{L}\d])/gu;

/** The part of its sentence that comes before a place. A line that ends in a colon runs on into the next. */
const leadIn = (text: string, at: number): string =>
  text
    .slice(Math.max(0, at - REACH), at)
    .replace(/:\s*\n(?:```\w*\s*)?/g, ': ')
    .split(/[.!?]\s|\n/)
    .at(-1)!;

const announcesRating = (lead: string): boolean =>
  !/\p{L}/u.test(lead) || (LABEL.test(lead) && !REPORTING.test(lead));

/** Whether a mention is in a block quote, or in quotation marks amid a sentence that does not announce it. */
function isQuoted(text: string, { start, end }: Mention<unknown>): boolean {
  const before = text
    .slice(Math.max(0, start - REACH), start)
    .split('\n')
    .at(-1)!;
  if (/^\s*>/.test(before)) return true;
  const line = before + '_' + text.slice(end, end + REACH).split('\n')[0]!;
  const quotation = [...line.matchAll(QUOTATION)].find(
    ({ index, 0: quoted }) => index < before.length && before.length < index + quoted.length,
  );
  if (!quotation) return false;
  const clause = leadIn(before, quotation.index).split(',').at(-1)!;
  return (
    !announcesRating(clause) ||
    REPORTING.test(leadIn(before.slice(quotation.index), before.length - quotation.index))
  );
}

function isCopied(text: string, { start, end }: Mention<unknown>, source: string): boolean {
  const before = text.slice(Math.max(0, start - COPIED_CONTEXT), end);
  const after = text.slice(start, end + COPIED_CONTEXT);
  const whole = source.trim();
  const at = text.lastIndexOf(whole, start);
  const rest = whole.replace(text.slice(start, end), '').replace(LABEL, '');
  return (
    [before, after].some((near) => near.length === end - start + COPIED_CONTEXT && source.includes(near)) ||
    (at >= 0 && at + whole.length >= end && /\p{L}/u.test(rest))
  );
}

/**
 * The last `count` ratings that are the judge's own. `graded` are the texts that it was shown. A rating that one of
 * them holds too counts only if the judge announces it, and gives no other: an answer must not grade itself. @internal
 */
export function ownRatings<Value>(
  text: string,
  find: (text: string) => Mention<Value>[],
  graded: readonly string[],
  count = 1,
): Value[] | undefined {
  const keyOf = ({ value }: Mention<Value>) => JSON.stringify(value);
  const planted = new Set(graded.flatMap(find).map(keyOf));
  const isPlanted = (mention: Mention<Value>) => planted.has(keyOf(mention));
  const own = find(text).filter(
    (mention) =>
      !isQuoted(text, mention) &&
      (!isPlanted(mention) ||
        (announcesRating(leadIn(text, mention.start)) &&
          !graded.some((source) => isCopied(text, mention, source)))),
  );
  const [earlier, last] = [own.slice(0, -count), own.slice(-count)];
  const isInDoubt =
    last.some(isPlanted) &&
    earlier.some((mention) => !isPlanted(mention) && announcesRating(leadIn(text, mention.start)));
  return last.length < count || isInDoubt ? undefined : last.map(({ value }) => value);
}
