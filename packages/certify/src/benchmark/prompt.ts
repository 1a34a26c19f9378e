import { groupBy } from '@floor/core';
import { mostly } from './cells.js';
import { placeOf } from './own-letters.js';
import { unpack, type Unpacked } from './packed.js';

/** An option's line, with what may dress its letter: "- A) ", "**B.** ", "Option C: ", "D - ". */
const OPTION_LINE =
  /^[ \t]*(?:[-*•][ \t]+)?(?:\*\*)?(?:(?:Option|Choice|Answer) )?[([]?([A-Z])(?:\*\*)?(?:[)\]][.:]?|[.:]|[ \t]+[-–—=][ \t]|\t)(?:\*\*)?/gm;
/** What asks for the reply, at the very end of a prompt. */
const ANSWER_CUE =
  /(?:\n\s*A|\s+(?:(?:The|Your) )?(?:(?:[Cc]orrect|[Ff]inal) )?(?:[Aa]nswer|ANSWER)(?: is)?|\s*答案)\s*[:：]\s*$/;
const SPEAKS_OF_ANSWERING = /answer|respond|reply|choose|select|step by step|答案|选择/i;
/** Fewer prompts than this may end alike by chance. */
const FEWEST_FOR_TEMPLATE = 3;

/** The last of the longest runs of lines that begin with A, B, C… */
function byLines(text: string): Unpacked | undefined {
  let [best, run]: [RegExpExecArray[], RegExpExecArray[]] = [[], []];
  for (const line of text.matchAll(OPTION_LINE)) {
    const place = placeOf(line[1]!);
    if (place === 0) run = [line];
    else if (place === run.length) run.push(line);
    if (run.length >= best.length) best = run;
  }
  if (best.length < 2) return undefined;
  return {
    stem: text.slice(0, best[0]!.index).trim(),
    texts: best.map((line, at) => text.slice(line.index + line[0].length, best[at + 1]?.index).trim()),
    keys: best.map((line) => line[1]!),
    uncertain: false,
  };
}

/** As `unpack`, and also for options on lines of their own whose letters are dressed up. */
export function unpackPrompt(text: string): Unpacked | undefined {
  const [packed, lined] = [unpack(text), text.includes('\n') ? byLines(text) : undefined];
  if (!packed || !lined) return packed ?? lined;
  const gain = lined.texts.length - packed.texts.length;
  return gain > 0 || (gain === 0 && lined.stem !== packed.stem) ? lined : packed;
}

/** The instruction that all of these last options end in, or nothing. */
function sharedClosing(lasts: readonly string[]): string {
  if (lasts.length < FEWEST_FOR_TEMPLATE) return '';
  let shared = lasts[0]!.slice(-500);
  for (const last of lasts) while (!last.endsWith(shared)) shared = shared.slice(1);
  const start = shared.search(shared.includes('\n') ? /\n/ : /\s\p{Lu}|答案/u);
  return start >= 0 && SPEAKS_OF_ANSWERING.test(shared.slice(start)) ? shared.slice(start) : '';
}

/** What follows the last option's line, where every other option has one line. */
function tailOf({ texts }: Unpacked): string {
  const [last, lineEnd] = [texts.at(-1)!, texts.at(-1)!.indexOf('\n')];
  return lineEnd > 0 && !texts.slice(0, -1).some((text) => text.includes('\n')) ? last.slice(lineEnd) : '';
}

/**
 * How to cut prompts like these into a question and options. What a template puts after the last option, such as
 * "Answer:", is no part of it. Where that differs from row to row, it belongs to the question.
 */
export function promptCutter(sample: readonly string[]): (text: string) => Unpacked | undefined {
  const cuts = sample.flatMap((text) => unpackPrompt(text) ?? []);
  const closing = sharedClosing(cuts.map(({ texts }) => texts.at(-1)!));
  const hasTails = mostly(cuts, (cut) => tailOf(cut) !== '');
  const tails = groupBy(cuts, tailOf);
  const isStock = (tail: string): boolean =>
    SPEAKS_OF_ANSWERING.test(tail) && (tails.get(tail)?.length ?? 0) > 1;

  return (text) => {
    const cut = unpackPrompt(text);
    if (!cut) return undefined;
    const tail = hasTails ? tailOf(cut) : '';
    const withoutClosing = (part: string): string =>
      (closing && part.endsWith(closing) ? part.slice(0, -closing.length) : part)
        .replace(ANSWER_CUE, '')
        .trim();
    const last = cut.texts.at(-1)!;
    const option = withoutClosing(last.slice(0, last.length - tail.length)) || last;
    const rest = isStock(tail) ? '' : withoutClosing(tail);
    return { ...cut, stem: [cut.stem, rest].filter(Boolean).join('\n'), texts: cut.texts.with(-1, option) };
  };
}
