import {
  checkOptions,
  compareText,
  type JobControls,
  type Records,
  sha256,
  sumOf,
  warningsFrom,
  withThousands,
} from '@floor/core';
import {
  importAll,
  LogImporter,
  type LogSource,
  observationImporter,
  readObservations,
} from '@floor/results';
import { describeChanges } from './changed.js';
import { factsSimilarity, factTerms } from './channels/facts.js';
import { meaningSimilarity } from './channels/meaning.js';
import { wordReader } from './channels/similarity.js';
import { TwoWaves } from './channels/two-waves.js';
import { channelsOn, wordingResult } from './channels/verdict.js';
import { WaveComparisons } from './compare-waves.js';
import { figuresOf } from './figures.js';
import type { Channel } from './findings.js';
import { usualDraws } from './floor-test/subsets.js';
import { countGapPairs, GapPairs, MOST_GAP_PAIRS } from './gap-pairs.js';
import { checkNames, countMentions } from './mentions.js';
import { Monitor } from './monitor/monitor.js';
import { driftOptions, type DriftOptions } from './options.js';
import { chooseWaves, groupCells, isReworded } from './read/cells.js';
import { coverageOf, designOf, modelChanges } from './read/design.js';
import { distinctObservations } from './read/observations.js';
import type { DriftAnalysis, DriftResult } from './result.js';
import { DEFAULT_SEED, PERMUTATIONS, RESAMPLES } from './settings.js';
import { ENGLISH_STOPWORDS } from './similarity/stopwords.js';
import { foldWord } from './similarity/words.js';
import { captureWarnings, channelWarnings, coverageWarnings } from './warnings.js';

// Roughly how many pairs of answers are compared between two chances to cancel.
const PAIRS_PER_TURN = 20_000;

/**
 * Tests whether answers changed by more than their repeats differ, in wording, in facts and, given vectors, in
 * meaning. Two waves get Denes Csaszar's floor test, and more are monitored. Each record is one observation,
 * `{question_id, engine, wave, draw, text, timestamp?, urls?, run?, question?}`; a tool's parsed logs will do too. Bad input throws `InputError`.
 *
 * @example
 * const { result } = await testDrift(records, { on: ['facts'] });
 * [result.verdict, result.since]; // ['DRIFT', 'week-4']
 */
export async function testDrift(
  records: Records | readonly LogSource[] | LogImporter,
  given: DriftOptions = {},
  { signal, onProgress }: JobControls = {},
): Promise<DriftAnalysis> {
  const others = ['stopwords', 'track', 'embed', 'unordered'];
  const { options, warnings: optionWarnings } = checkOptions(driftOptions, given, others);
  const { seed = DEFAULT_SEED } = options;
  const on = channelsOn(options.on, given.embed !== undefined);
  const names = given.track && checkNames(given.track);
  const stopwords = new Set((given.stopwords ?? ENGLISH_STOPWORDS).map((word) => foldWord(word.normalize())));
  const importer =
    records instanceof LogImporter ? records : importAll(observationImporter(options), records);
  const logs = readObservations(importer, options, optionWarnings);
  const { observations: every, attempts: everyAttempt, warnings, ...unread } = distinctObservations(logs);
  const order = options.waves?.flatMap((names) =>
    everyAttempt.some(({ wave }) => wave === names) ? names : names.split(',').map((name) => name.trim()),
  );
  const design = designOf(everyAttempt, { ...options, waves: order, unordered: given.unordered });
  const inDesign = new Set(design.waves);
  const observations = every.filter(({ wave }) => inDesign.has(wave));
  const attempts = everyAttempt.filter(({ wave }) => inDesign.has(wave));
  const cells = groupCells(observations, order);
  const chosen = cells.map((cell) => chooseWaves(cell, options));
  const usable = chosen.map((waves) => (waves && !isReworded(...waves) ? waves : undefined));
  const compared = usable.filter((waves) => waves !== undefined);
  const drawTarget = options.drawTarget ?? usualDraws(compared.flat().map(({ draws }) => draws.length));
  const comparisons = new WaveComparisons(seed, drawTarget);
  const answered = new Set(observations.map(({ wave }) => wave));
  const waveNames = design.waves.filter((wave) => answered.has(wave));
  const monitor =
    design.kind === 'monitor' && waveNames.length > 2 ? new Monitor(waveNames, on, seed) : undefined;
  const twoWaves = new TwoWaves(on, seed);
  const gapPairs = new GapPairs();
  const tooManyGaps = countGapPairs(cells) > MOST_GAP_PAIRS;
  const meaning = on.includes('meaning') ? await meaningSimilarity(observations, given.embed!) : undefined;

  let work = 0;
  for (const [index, cell] of cells.entries()) {
    signal?.throwIfAborted();
    const waves = usable[index];
    const wordsOf = wordReader(stopwords);
    const result = waves && comparisons.add(cell, waves, wordsOf);
    if (!tooManyGaps) gapPairs.add(cell, wordsOf, result);
    if (monitor)
      monitor.add(cell, { wording: (own) => own.map(wordsOf), facts: factTerms, meaning: meaning?.topics });
    else if (waves)
      twoWaves.add(cell, waves, { facts: factsSimilarity(), meaning: meaning?.similarity }, wordsOf);
    work += sumOf(cell.waves, ({ draws }) => draws.length) ** 2 / 2;
    if (work < PAIRS_PER_TURN) continue;
    work = 0;
    onProgress?.({ stage: 'Comparing cells', done: index + 1, total: cells.length });
    await new Promise((resolve) => setTimeout(resolve));
  }

  const unpairedCells = chosen.filter((waves) => !waves).length;
  const figures = {
    ...figuresOf(comparisons.subsets, gapPairs.rows, seed),
    ...comparisons.finish(),
    source: 'observations' as const,
    leftOut: {
      ...unread,
      unpairedCells,
      rewordedCells: cells.length - unpairedCells - compared.length,
      rewordedGapPairs: gapPairs.rewordedGapPairs,
      unusableGapPairs: gapPairs.unusableGapPairs,
    },
    settings: {
      seed,
      permutations: PERMUTATIONS,
      resamples: RESAMPLES,
      stopwords: { words: stopwords.size, sha256: sha256([...stopwords].sort(compareText).join('\n')) },
    },
    perCell: comparisons.subsets.all.cells,
  };
  const skipped = `The gap test was not run: there are over ${withThousands(MOST_GAP_PAIRS)} pairs of waves in all cells.`;

  const { suspects, empty, verdict, ...tested } = monitor
    ? { empty: [] as Channel[], ...monitor.finish() }
    : twoWaves.finish(wordingResult(figures), figures.perCell);
  const coverage = coverageOf(attempts, cells, design, options);
  const isCovered = coverage.of > 0 && 5 * coverage.compared >= 4 * coverage.of;
  const last = waveNames.at(-1)!;
  const result: DriftResult = {
    ...figures,
    warnings: [
      ...channelWarnings(
        cells,
        on,
        design.kind === 'pair' && empty.includes('facts'),
        given.embed !== undefined,
      ),
      ...captureWarnings(compared, comparisons.wordlessAnswers),
      ...comparisons.citations.warnings(),
      ...(design.kind === 'baseline' ? [] : coverageWarnings(figures)),
      ...warningsFrom({ gap_test_skipped: tooManyGaps && skipped }),
      ...warnings,
      ...optionWarnings,
    ],
    since: verdict === 'DRIFT' ? last : null,
    alarm: null,
    timeline: waveNames.length > 1 ? [{ wave: last, verdict, channels: tested.channels }] : [],
    ...tested,
    verdict:
      verdict !== 'DRIFT' && !isCovered ? 'UNTESTABLE' : design.kind === 'baseline' ? 'BASELINE' : verdict,
    on,
    eachWave: monitor !== undefined,
    changed: describeChanges(suspects, stopwords),
    coverage,
    models: modelChanges(attempts, design),
    publishedVerdict: figures.verdict,
    waveOrder: design.by,
    mentions: names ? countMentions(cells, waveNames, names) : null,
    embeddings: null,
  };
  return { result, gapPairs: gapPairs.rows };
}
