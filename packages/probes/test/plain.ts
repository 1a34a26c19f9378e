// The method as it is written, with no tuning: the oracle for the features and the kernel.

const pieces = (text, sizes) =>
  sizes.flatMap((size) =>
    [...text].flatMap((_, at, all) => (at + size <= all.length ? [all.slice(at, at + size).join('')] : [])),
  );

/** Each fitted probe's features, for lower-case texts of ASCII words and single spaces. */
export const FEATURES = {
  lexicality: (text) => [...new Set(pieces(` ${text} `, [3, 4, 5]))],
  words: (text) => [
    ...new Set(
      text.split(' ').flatMap((word, at, all) => (at > 0 ? [word, `${all[at - 1]} ${word}`] : [word])),
    ),
  ],
  char_ngram: (text) => text.split(' ').flatMap((word) => pieces(`<${word}>`, [3, 4, 5])),
  characters: (text) => [...new Set(pieces(text, [1, 2]))],
};

function weigher(model, features, labels, training) {
  const counts = new Map();
  const [items, totals] = [
    [0, 0],
    [0, 0],
  ];
  for (const item of training) {
    items[labels[item]]++;
    for (const feature of features[item]) {
      if (!counts.has(feature)) counts.set(feature, [0, 0]);
      counts.get(feature)[labels[item]]++;
      totals[labels[item]]++;
    }
  }
  return (feature) => {
    const [c0, c1] = counts.get(feature) ?? [0, 0];
    if (model === 'count')
      return (
        Math.log((c1 + 1) / (totals[1] + Math.max(1, counts.size))) -
        Math.log((c0 + 1) / (totals[0] + Math.max(1, counts.size)))
      );
    if (c0 + c1 < 2 || items.includes(0)) return 0;
    return Math.log((c1 + 0.5) / (items[1] + 1)) - Math.log((c0 + 0.5) / (items[0] + 1));
  };
}

/** Each item's score from a fit to the other folds. */
export function plainScores(model, features, labels, folds) {
  const weighers = [0, 1, 2, 3, 4].map((fold) =>
    weigher(
      model,
      features,
      labels,
      [...labels.keys()].filter((item) => folds[item] !== fold),
    ),
  );
  return features.map(
    (own, item) =>
      Math.round(1e9 * own.reduce((sum, feature) => sum + weighers[folds[item]](feature), 0)) / 1e9,
  );
}

/** The share of (label 1, label 0) pairs within each group that are ranked correctly, with ties as half. */
export function plainShare(scores, labels, groups) {
  let [wins, pairs] = [0, 0];
  for (const group of groups) {
    for (const one of group.filter((item) => labels[item] === 1)) {
      for (const zero of group.filter((item) => labels[item] !== 1)) {
        wins += (1 + Math.sign(scores[one] - scores[zero])) / 2;
        pairs++;
      }
    }
  }
  return wins / pairs;
}
