import { extractFeatures, type FittedProbe, UNICODE } from '@floor/probes';

/** Texts are compared only if they share a word or word pair that at most this many texts have. */
const RARE = 20;
/** What more than this share of the texts have is template. */
const TEMPLATE_SHARE = 0.02;
/** Each text is checked against its likeliest few partners only, which keeps the work linear. */
const PARTNERS = 8;

/** What two texts must share to be near copies: a Jaccard index and a count, of all features and of those outside the template. */
export interface Resemblance {
  features: FittedProbe['features'];
  all: { jaccard: number; count: number };
  distinctive: { jaccard: number; count: number };
}

/** Below five shared features, which is three words in a row, a likeness is chance. */
export const BY_PHRASING: Resemblance = {
  features: ({ text, dialect }, sink) => sink.addWordsAndPairs(text.toLowerCase().match(dialect.word) ?? []),
  all: { jaccard: 0.6, count: 5 },
  distinctive: { jaccard: 0.6, count: 0 },
};

/** For a row of many short options, where a small edit to each breaks nearly every word pair. */
export const BY_VOCABULARY: Resemblance = {
  features: ({ lowerTokens }, sink) => lowerTokens.forEach((token) => sink.addWord(token)),
  all: { jaccard: 0.5, count: 3 },
  distinctive: { jaccard: 0.75, count: 3 },
};

const reaches = ({ jaccard, count }: Resemblance['all'], shared: number, sizes: number): boolean =>
  shared >= count && shared >= jaccard * (sizes - shared);

/**
 * Pairs of texts that resemble each other, both in all and with the template left out.
 * Candidates come from an index of rare features, so not all pairs are compared.
 */
export function nearDuplicates(texts: readonly string[], resemblance: Resemblance): [number, number][] {
  const rows = texts.map((text) => ({ texts: [text] }));
  const { featureCount, starts, features } = extractFeatures(
    { model: 'presence', features: resemblance.features },
    rows,
    UNICODE,
  );
  const featuresOf = (text: number): Uint32Array => features.subarray(starts[text], starts[text + 1]);
  const frequency = new Uint32Array(featureCount);
  for (const feature of features) frequency[feature]!++;
  const template = Math.max(RARE, TEMPLATE_SHARE * texts.length);

  const markedBy = new Int32Array(featureCount).fill(-1);
  const isAlike = (text: number, other: number, distinctive: number): boolean => {
    let [shared, sharedDistinctive, otherDistinctive] = [0, 0, 0];
    for (const feature of featuresOf(other)) {
      const [isShared, isDistinctive] = [
        Number(markedBy[feature] === text),
        Number(frequency[feature]! <= template),
      ];
      shared += isShared;
      otherDistinctive += isDistinctive;
      sharedDistinctive += isShared * isDistinctive;
    }
    return (
      reaches(resemblance.all, shared, featuresOf(text).length + featuresOf(other).length) &&
      reaches(resemblance.distinctive, sharedDistinctive, distinctive + otherDistinctive)
    );
  };

  // Each rare feature's earlier texts, as a chain through the entries.
  const latest = new Int32Array(featureCount).fill(-1);
  const earlier = new Int32Array(features.length);
  const textOf = new Uint32Array(features.length);
  const overlap = new Uint32Array(texts.length);
  const pairs: [number, number][] = [];
  for (let text = 0; text < texts.length; text++) {
    const met: number[] = [];
    let distinctive = 0;
    for (let entry = starts[text]!; entry < starts[text + 1]!; entry++) {
      const feature = features[entry]!;
      markedBy[feature] = text;
      if (frequency[feature]! <= template) distinctive++;
      if (frequency[feature]! > RARE) continue;
      for (let at = latest[feature]!; at >= 0; at = earlier[at]!)
        if (overlap[textOf[at]!]!++ === 0) met.push(textOf[at]!);
      earlier[entry] = latest[feature]!;
      textOf[entry] = text;
      latest[feature] = entry;
    }
    const most = met.reduce((a, other) => Math.max(a, overlap[other]!), 0);
    const likely = met
      .filter((other) => 2 * overlap[other]! >= most)
      .sort((a, b) => overlap[b]! - overlap[a]! || a - b);
    for (const other of likely.slice(0, PARTNERS))
      if (isAlike(text, other, distinctive)) pairs.push([other, text]);
    for (const other of met) overlap[other] = 0;
  }
  return pairs;
}
