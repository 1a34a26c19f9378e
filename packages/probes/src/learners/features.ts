import type { TextRow } from '../features/extract.js';
import type { ItemFeatures } from '../features/feature-sink.js';
import { PairIds } from '../features/pair-ids.js';
import type { LabelledRows, Features } from './learner.js';
import { commonOnly, frequencies, SetBuilder } from './sets.js';
import { styleOf } from './style.js';
import { type Tokens, tokenize } from './tokens.js';

/** Rows cut into tokens. The texts come first, row by row, and then one question for each row. */
export interface TokenRows {
  tokens: Tokens;
  /** Row r has the texts from `textStarts[r]` up to `textStarts[r + 1]`. */
  textStarts: Uint32Array;
}

/** A linear model holds a weight for each feature and class, and this many keep it within a gigabyte. */
const MOST_WEIGHTS = 4_000_000;
const PIECES = { shortest: 2, longest: 4, ofFirst: 32 };

/** Where each row's texts start among all of them. @internal */
export function rowStartsOf(rows: readonly TextRow[]): Uint32Array {
  const starts = new Uint32Array(rows.length + 1);
  rows.forEach(({ texts }, row) => (starts[row + 1] = starts[row]! + texts.length));
  return starts;
}

/** Cuts rows into tokens, once for all that reads them. @internal */
export function tokenizeRows(rows: readonly TextRow[]): TokenRows {
  const texts = rows.flatMap((row) => row.texts).concat(rows.map(({ question = '' }) => question));
  return { tokens: tokenize(texts), textStarts: rowStartsOf(rows) };
}

/**
 * The terms of all fields, or of `only` one. Each field has its own, and its start and end count as terms in a pair.
 * A word that no other field of its row has is a further term.
 */
function termsOf(tokens: Tokens, itemCount: number, fields: number, only?: number): ItemFeatures {
  const { starts, types, termOf, termCount, isWord } = tokens;
  const isRelated = fields > 1 && only === undefined;
  const sets = new SetBuilder(
    itemCount,
    (isRelated ? 3 : 2) * starts[itemCount * fields]! + itemCount * fields,
  );
  const pairs = new PairIds();
  const singles = termCount * fields;
  // The first and the last text with each term, in the row at hand.
  const firstText = new Int32Array(isRelated ? termCount : 0).fill(-1);
  const lastText = firstText.slice();
  for (let text = only ?? 0; text < itemCount * fields; text += only === undefined ? 1 : fields) {
    const field = text % fields;
    for (let own = text; isRelated && field === 0 && own < text + fields; own++) {
      for (let at = starts[own]!; at < starts[own + 1]!; at++) {
        const term = termOf[types[at]!]!;
        if (lastText[term]! < text) firstText[term] = own;
        lastText[term] = own;
      }
    }
    let previous = ~field;
    for (let at = starts[text]!, end = starts[text + 1]!; at < end; at++) {
      const term = field * termCount + termOf[types[at]!]!;
      sets.add(term);
      sets.add(singles + pairs.idOf(previous, term));
      if (isRelated && isWord[types[at]!] && firstText[termOf[types[at]!]!] === lastText[termOf[types[at]!]!])
        sets.add(singles + pairs.idOf(term, -2));
      previous = term;
    }
    sets.add(singles + pairs.idOf(previous, -1));
    if (field === (only ?? fields - 1)) sets.endItem();
  }
  return sets.finish();
}

function typesOf({ starts, types, spellings }: Tokens, itemCount: number, fields: number): ItemFeatures {
  const sets = new SetBuilder(itemCount, starts[itemCount * fields]!);
  for (let item = 0; item < itemCount; item++) {
    for (let at = starts[item * fields]!, end = starts[(item + 1) * fields]!; at < end; at++)
      sets.add(types[at]!);
    sets.endItem();
  }
  return { ...sets.finish(), featureCount: spellings.length };
}

/** The pieces of each spelling that some item has, with a space at either end. */
function piecesOf(spellings: readonly string[], uses: Uint32Array): ItemFeatures {
  const { shortest, longest, ofFirst } = PIECES;
  const lengthOf = (type: number): number =>
    uses[type] ? Math.min(spellings[type]!.length, ofFirst) + 2 : 0;
  const most = uses.reduce((total, _, type) => total + (longest - shortest + 1) * lengthOf(type), 0);
  const sets = new SetBuilder(spellings.length, most);
  const ids = new PairIds();
  const units = new Int32Array(ofFirst + 2).fill(32);
  spellings.forEach((spelling, type) => {
    const length = lengthOf(type);
    for (let at = 1; at < length; at++) units[at] = at + 1 < length ? spelling.charCodeAt(at - 1) : 32;
    for (let start = 0; start + shortest <= length; start++) {
      let id = ~units[start]!;
      for (let at = start + 1, end = Math.min(length, start + longest); at < end; at++)
        sets.add((id = ids.idOf(id, units[at]!)));
    }
    sets.endItem();
  });
  return sets.finish();
}

/** Builds what the learners read. `showsPlaces` says whether an option's place in its row may be read. @internal */
export function featuresOf(
  rows: TokenRows,
  layout: Omit<LabelledRows, 'answers'>,
  showsPlaces: boolean,
): Features {
  const [{ tokens, textStarts }, { classCount, itemStarts }] = [rows, layout];
  const itemCount = itemStarts.at(-1)!;
  const fields = textStarts.at(-1)! / itemCount;
  const most = Math.floor(MOST_WEIGHTS / Math.max(1, classCount));
  const commonTerms = (only?: number): ItemFeatures => {
    const terms = termsOf(tokens, itemCount, fields, only);
    return commonOnly(terms, frequencies(terms), 2, most);
  };
  const ofItems = typesOf(tokens, itemCount, fields);
  const uses = frequencies(ofItems);
  const pieces = piecesOf(tokens.spellings, uses);
  return {
    terms: commonTerms(),
    termsByField: Array.from({ length: fields > 1 ? fields : 0 }, (_, field) => commonTerms(field)),
    spellings: {
      ofItems: { ...ofItems, features: ofItems.features.slice() },
      pieces: commonOnly(pieces, frequencies(pieces, uses), 3, most),
    },
    style: styleOf(tokens, classCount > 0 ? { itemCount, fields } : { itemStarts, showsPlaces }),
  };
}
