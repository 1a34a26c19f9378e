import { foldAnswer } from '@floor/results';
import type { Task } from './pack.js';
import { labelledLines, statementsIn, unstyled } from './stated-answer.js';

type Options = NonNullable<Task['options']>;

export const LETTERS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZ';

export const listOptions = (options: Options): string =>
  options.map(({ text }, place) => `${LETTERS[place]!}. ${text}`).join('\n');

// "A" and "I" are words too, as in "Answer: A metal is needed" and "Answer: I cannot tell".
const NO_ARTICLE = String.raw`(?!(?<!(?:[Oo]ption|[Cc]hoice|choose|pick) )[AI] (?!(?:because|since|as|is|and|or|but|seems|fits|would be|must be)\b)[\p{Ll}\d])`;
const LETTER = String.raw`(?<![\p{Lu}\p{Ll}\p{N}°'’-])${NO_ARTICLE}([A-Z])(?![\p{Lu}\p{Ll}\p{N}'’]|[-.][\p{Lu}\p{Ll}])`;
const OPEN = String.raw`[\s*_$([{"'“（]*(?:(?:[Oo]ptions?|[Cc]hoices?|[Ll]etter|[Bb]oth|[Ee]ither) \(?)?`;
const pattern = (source: string, flags = ''): RegExp => new RegExp(source, `u${flags}`);

const ALONE = /^[\s*_$([{"']*(?:option )?([a-z])[\s*_$)\]}"'.:]*$/i;
const FIRST = pattern(`^${OPEN}${LETTER}`);
const LEADING = pattern(
  String.raw`^${OPEN}([A-Z])[*_]*(?:[).:\]](?:\s|$|\*)|,? (?:because|since)\b|\s*\n| [-–—] )`,
);
const JOINED = pattern(
  String.raw`^[\s*_$)\]"'.]*[(,]?\s*(?:[,/&|+]|and/or|and|or|[Oo]r|but also|as well as)(?: (?:maybe|perhaps|possibly|also|even))?${OPEN}${LETTER}(?!\)? (?:is|are) (?:not|wrong|incorrect|false))`,
);
const BUT_NOT = String.raw`(?<!(?:\bnot|n't|\bnor|rather than|instead of) (?:be |option |choice )?\(?)`;
const ENDORSED = pattern(
  String.raw`${BUT_NOT}${LETTER}\)? (?:is|are|seems|would be|must be) (?:the |clearly |most )*(?:correct|right|best|true|answer)\b` +
    String.raw`|\b(?:[Ss]o|[Tt]hus|[Hh]ence|[Tt]herefore|choose|pick|select|go with|say|[Ii]t is|[Ii]t's|it must be),? ${OPEN}${LETTER}(?=[)*$]*(?:[.!,:]|\s*$|\s+(?:because|since|here|or|and)\b))`,
  'g',
);
const MENTIONED = pattern(String.raw`${BUT_NOT}(?:\b(?:[Oo]ption|[Cc]hoice) \(?([A-Z])\b|\(([A-Z])\))`, 'g');
const ENDS_A_PICK = /^["'”*$]*(?:[.!,;]|$| because| since| is (?:the )?(?:correct|right|answer))/;
const REJECTED = /^\)? (?:is|are|seems) (?:not|wrong|incorrect|false)|^\)? (?:isn't|cannot|can't)/;

/** The places of the options that a text picks. It is empty where the text says nothing of them. */
type Picks = number[];

const bare = (text: string): string =>
  foldAnswer(text).replace(/^["'“*_$ ]+|(?<!["'”*_$.! ])["'”*_$.! ]+$/g, '');

class OptionReader {
  private readonly texts: string[];

  constructor(options: Options) {
    this.texts = options.map(({ text }) => bare(unstyled(text)));
  }

  /** A letter alone, or an option's whole text. */
  whole(text: string): Picks {
    const byLetter = this.places(ALONE.exec(text)?.[1]);
    return byLetter.length > 0 || bare(text) === ''
      ? byLetter
      : [this.texts.indexOf(bare(text))].filter((at) => at >= 0);
  }

  /** The letter that a text opens with, and any that "or", "and" or a new line sets beside it. */
  opening(text: string, opener = FIRST): Picks {
    const match = opener.exec(text);
    const [place] = this.places(match?.[1]);
    if (place === undefined) return [];
    let rest = text.slice(text.indexOf(match![1]!, match![0].lastIndexOf(match![1]!)) + 1);
    if (REJECTED.test(rest)) return [];
    const label = rest.replace(/^[\s*_$).:\]–—(-]+/, '');
    if (label.toLowerCase().startsWith(this.texts[place]!)) rest = label.slice(this.texts[place]!.length);
    const next = /^[^\n]*\n\s*([^\n]*)/.exec(rest)?.[1] ?? '';
    const below = /wrong|incorrect|\bnot\b/.test(next) ? undefined : LEADING.exec(`${next}\n`)?.[1];
    return [place, ...this.places(JOINED.exec(rest)?.[1]), ...this.places(below)];
  }

  /** Letters that are called right, or that end an argument: "B is correct", "so D". */
  endorsed(text: string): Picks {
    return [...text.matchAll(ENDORSED)].flatMap((match) => {
      const letter = match[1] ?? match[2]!;
      const at = match.index + (match[1] ? 0 : match[0].length - 1);
      const before = /\b([A-Z])\)?(?:,| and| or) \(?$/.exec(text.slice(Math.max(0, at - 9), at))?.[1];
      return [...this.places(letter), ...this.opening(text.slice(at, at + 500)), ...this.places(before)];
    });
  }

  /** What lines such as "Lösung: B" pick. A label's last line counts, and labels that disagree leave no one pick. */
  labelled(reply: string): Picks {
    const byLabel = new Map<string, Picks>();
    for (const { label, value } of labelledLines(reply)) {
      const [, letter = '', rest = value] = /^\(?([A-Z])[).] ?(.+)/.exec(value) ?? [];
      const picks = this.whole(rest.replace(/。$/, ''));
      if (picks.length > 0 && !byLabel.has(label))
        byLabel.set(label, [...picks, ...this.places(letter || undefined)]);
    }
    return [...byLabel.values()].flat();
  }

  mentioned(text: string): Picks {
    return [...text.matchAll(MENTIONED)]
      .filter((match) => !REJECTED.test(text.slice(match.index + match[0].length, match.index + 40)))
      .flatMap((match) => this.opening(text.slice(match.index, match.index + 500)));
  }

  /** Options named by their text. One in passing, as "no" in "I have no idea", is no pick unless it has a rival. */
  named(text: string): Picks {
    let rest = foldAnswer(text);
    const found: { place: number; isPlain: boolean }[] = [];
    // The longest first, so that "dark blue" is not also "blue".
    for (const [place, option] of [...this.texts.entries()].sort(([, a], [, b]) => b.length - a.length)) {
      if (option === '' || this.texts.indexOf(option) < place) continue;
      const escaped = option.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&');
      const named = pattern(String.raw`(?<![\p{Ll}\p{N}-]|\d[.,/])${escaped}(?![\p{Ll}\p{N}]|[.,/]\d)`, 'g');
      rest = rest.replace(named, (_, at: number, all: string) => {
        const before = all.slice(Math.max(0, at - 16), at);
        const after = all.slice(at + option.length, at + option.length + 24);
        if (/(?:\bnot|n't|\bnor|than|instead of) (?:be |the |an? )?$/.test(before) || REJECTED.test(after))
          return '_';
        found.push({ place, isPlain: ENDS_A_PICK.test(after) });
        return '_';
      });
    }
    const places = found.map(({ place }) => place);
    return new Set(places).size > 1 || found.some(({ isPlain }) => isPlain) ? places : [];
  }

  private places(letter: string | undefined): Picks {
    const place = letter === undefined ? -1 : LETTERS.indexOf(letter.toUpperCase());
    return place >= 0 && place < this.texts.length ? [place] : [];
  }
}

/** The ways to read a reply, surest first. The first that finds any option decides. */
function* readings(reply: string, reader: OptionReader): Generator<Picks> {
  const text = unstyled(reply);
  yield reader.whole(text);
  for (const { said, onwards } of statementsIn(reply)) {
    yield reader.whole(said);
    yield reader.opening(onwards);
    yield reader.endorsed(said);
    yield reader.mentioned(said);
    yield reader.named(said);
  }
  const [first = ''] = text.split('\n');
  const labelled = reader.labelled(reply);
  // After a bare letter, a label in an unknown language may as well mean "wrong".
  if (labelled.length > 0) yield [...labelled, ...reader.whole(first)];
  const opening = reader.opening(text, LEADING);
  if (new Set(opening).size === 1) yield opening;
  yield reader.endorsed(text);
  const [last = '', beforeLast = ''] = text.split(/\n\s*/).reverse();
  if (reader.whole(beforeLast).length === 0 && /^\W*[A-Z]\W*$/.test(last)) yield reader.whole(last);
  yield opening;
  if (new Set(reader.opening(text)).size > 1) yield reader.opening(text);
  yield reader.mentioned(text);
  yield reader.named(text);
}

/** The place of the option that a reply picks, by its letter or its text; undefined if it picks none or several. */
export function pickedOption(reply: string, options: Options): number | undefined {
  // Options may differ in nothing but case or marks, which the reader overlooks.
  const verbatim = options.findIndex(({ text }) => text.trim() === reply.trim());
  if (verbatim >= 0 && reply.trim() !== '' && !ALONE.test(reply)) return verbatim;
  for (const picks of readings(reply, new OptionReader(options)))
    if (picks.length > 0) return new Set(picks).size === 1 ? picks[0] : undefined;
  return undefined;
}
