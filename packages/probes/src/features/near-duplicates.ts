import { UNICODE } from '../probes/passage.js';
import type { FittedProbe } from '../probes/probe.js';
import { extractFeatures } from './extract.js';

/** Texts are compared only if they share a word or word pair that at most this many texts have. */
const RARE = 20;
/** What more than this share of the texts have is template. */
const TEMPLATE_SHARE = 0.02;
/** Each text is checked against its likeliest few partners only, which keeps the work linear. */
const PARTNERS = 8;

/** What two texts must share to be near copies: a Jaccard index and a count, of all features and of those outside the template. */
interface Resemblance {
  features: FittedProbe['features'];
  all: { jaccard: number; count: number };
  distinctive: { jaccard: number; count: number };
}

/** Below five shared features, which is three words in a row, similarity is chance. */
const BY_PHRASING: Resemblance = {
  features: ({ text, dialect }, sink) => sink.addWordsAndPairs(text.toLowerCase().match(dialect.word) ?? []),
  all: { jaccard: 0.6, count: 5 },
  distinctive: { jaccard: 0.6, count: 0 },
};

/** For a row of many short options, where a small edit to each breaks nearly every word pair. */
const BY_VOCABULARY: Resemblance = {
  features: ({ lowerTokens }, sink) => lowerTokens.forEach((token) => sink.addWord(token)),
  all: { jaccard: 0.5, count: 3 },
  distinctive: { jaccard: 0.75, count: 3 },
};

/** A short claim and its false twin: one changed word breaks too many word pairs, and leaves two rare words in four. */
const AS_MINIMAL_PAIR: Resemblance = {
  features: BY_VOCABULARY.features,
  all: { jaccard: 0.6, count: 2 },
  distinctive: { jaccard: 0.5, count: 2 },
};

const RESEMBLANCES = { phrasing: BY_PHRASING, vocabulary: BY_VOCABULARY, minimalPair: AS_MINIMAL_PAIR };
/** A way in which two texts can be near copies. */
export type ResemblanceName = keyof typeof RESEMBLANCES;

const reaches = ({ jaccard, count }: Resemblance['all'], shared: number, sizes: number): boolean =>
  shared >= count && shared >= jaccard * (sizes - shared);

/**
 * Pairs of texts that resemble each other, both in all and with the template left out.
 * Candidates come from an index of rare features, so not all pairs are compared. @internal
 */
export function nearDuplicates(texts: readonly string[], name: ResemblanceName): [number, number][] {
  const resemblance = RESEMBLANCES[name];
  const rows = texts.map((text) => ({ texts: [text] }));
  const { featureCount, starts, features } = extractFeatures(
    { model: 'presence', features: resemblance.features },
    rows,
    UNICODE,
  );
  const frequency = new Uint32Array(featureCount);
  for (let entry = 0; entry < features.length; entry++) frequency[features[entry]!]!++;
  const template = Math.max(RARE, TEMPLATE_SHARE * texts.length);

  const markedBy = new Int32Array(featureCount).fill(-1);
  const isAlike = (text: number, other: number, distinctive: number): boolean => {
    const sizes = starts[text + 1]! - starts[text]! + starts[other + 1]! - starts[other]!;
    let shared = 0;
    let sharedDistinctive = 0;
    let otherDistinctive = 0;
    for (let entry = starts[other]!, end = starts[other + 1]!; entry < end; entry++) {
      const isShared = Number(markedBy[features[entry]!] === text);
      const isDistinctive = Number(frequency[features[entry]!]! <= template);
      shared += isShared;
      otherDistinctive += isDistinctive;
      sharedDistinctive += isShared * isDistinctive;
    }
    return (
      reaches(resemblance.all, shared, sizes) &&
      reaches(resemblance.distinctive, sharedDistinctive, distinctive + otherDistinctive)
    );
  };

  // Each rare feature's earlier texts lie side by side, from its first place up to its next free one.
  const firsts = new Uint32Array(featureCount + 1);
  for (let feature = 0; feature < featureCount; feature++)
    firsts[feature + 1] = firsts[feature]! + (frequency[feature]! > RARE ? 0 : frequency[feature]!);
  const [holders, next] = [new Uint32Array(firsts[featureCount]!), firsts.slice()];
  const [overlap, met] = [new Uint32Array(texts.length), new Uint32Array(texts.length)];
  const pairs: [number, number][] = [];
  for (let text = 0; text < texts.length; text++) {
    let [metCount, most, rare, distinctive] = [0, 0, 0, 0];
    for (let entry = starts[text]!; entry < starts[text + 1]!; entry++) {
      const feature = features[entry]!;
      markedBy[feature] = text;
      if (frequency[feature]! <= template) distinctive++;
      if (frequency[feature]! > RARE) continue;
      rare++;
      for (let at = firsts[feature]!, end = next[feature]!; at < end; at++) {
        const count = ++overlap[holders[at]!]!;
        if (count === 1) met[metCount++] = holders[at]!;
        if (count > most) most = count;
      }
      holders[next[feature]!++] = text;
    }
    // A partner lacks the rare features that it does not share, so most texts can have none, and need no check.
    const likely: number[] = [];
    const canMatch = distinctive - rare + most >= resemblance.distinctive.jaccard * distinctive - 1e-9;
    for (let each = 0; canMatch && each < metCount; each++)
      if (2 * overlap[met[each]!]! >= most) likely.push(met[each]!);
    for (const other of likely.sort((a, b) => overlap[b]! - overlap[a]! || a - b).slice(0, PARTNERS))
      if (isAlike(text, other, distinctive)) pairs.push([other, text]);
    for (let each = 0; each < metCount; each++) overlap[met[each]!] = 0;
  }
  return pairs;
}
