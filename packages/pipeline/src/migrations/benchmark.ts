import { asFirstRead, type Certificate, releaseOf, withPositionsAsIds } from '@floor/certify';
import { loadBenchmark } from '../certify/load-benchmark.js';

/** Reads a benchmark as the first release did, which knew no class names, found no passage and skipped no pictures. */
export const loadAsFirstRead: typeof loadBenchmark = async (file, labels, options) => {
  const passageKey = options.passageKey ?? (options.textKey ? undefined : 'none');
  const asThen = { ...options, passageKey, skipMedia: false };
  const loaded = await loadBenchmark(file, labels, asThen, { namesClasses: false });
  return { ...loaded, benchmark: asFirstRead(loaded.benchmark, loaded.table) };
};

const loadByPositions: typeof loadBenchmark = async (...given) => {
  const loaded = await loadBenchmark(...given);
  return { ...loaded, benchmark: withPositionsAsIds(loaded.benchmark) };
};

/** How to read the rows that a stored certificate was made from. */
export const loaderFor = (certificate: object): typeof loadBenchmark =>
  ({ first: loadAsFirstRead, second: loadByPositions, later: loadBenchmark })[releaseOf(certificate)];

/** The first two releases worded their warnings otherwise. */
export const leftOutOfReplay = (certificate: Certificate): string[] =>
  releaseOf(certificate) !== 'later' && certificate.warnings.length > 0 ? ["its warnings' wording"] : [];
