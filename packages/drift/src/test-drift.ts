import {
  checkOptions,
  compareText,
  type JobControls,
  type Records,
  sha256,
  withThousands,
} from '@floor/core';
import {
  importAll,
  LogImporter,
  type LogSource,
  observationImporter,
  readObservations,
} from '@floor/results';
import { Channels, channelsOn } from './channels/channels.js';
import { factsSimilarity } from './channels/facts.js';
import { meaningSimilarity } from './channels/meaning.js';
import { wordingResult } from './channels/verdict.js';
import { channelWarnings } from './channels/warnings.js';
import { wordingSimilarity, wordReader } from './channels/wording.js';
import { WaveComparisons } from './compare-waves.js';
import { figuresOf } from './figures.js';
import { usualDraws } from './floor-test/subsets.js';
import { countGapPairs, GapPairs, MOST_GAP_PAIRS } from './gap-pairs.js';
import { checkNames, countMentions } from './mentions.js';
import { driftOptions, type DriftOptions } from './options.js';
import { checkWaves, chooseWaves, groupCells, isReworded, orderWaves } from './read/cells.js';
import { failedWaves } from './read/failed-waves.js';
import { distinctObservations } from './read/observations.js';
import type { DriftAnalysis } from './result.js';
import { DEFAULT_SEED, PERMUTATIONS, RESAMPLES } from './settings.js';
import { ENGLISH_STOPWORDS } from './similarity/stopwords.js';
import { foldWord } from './similarity/words.js';
import { captureWarnings, coverageWarnings, warnIf } from './warnings.js';

// Roughly how many pairs of answers are compared between two chances to cancel.
const PAIRS_PER_TURN = 20_000;

/**
 * Tests whether answers changed by more than their repeats differ, in wording, in facts and, given vectors, in
 * meaning: Denes Csaszar's floor test, with a permutation null. Each record is one observation,
 * `{question_id, engine, wave, draw, text, timestamp?, urls?, run?, question?}`; a tool's parsed logs will do too. Bad input throws `InputError`.
 *
 * @example
 * const { result } = await testDrift(records, { on: ['facts'], eachWave: true });
 * result.timeline.filter(({ verdict }) => verdict === 'DRIFT').map(({ wave }) => wave); // ['week-4']
 */
export async function testDrift(
  records: Records | readonly LogSource[] | LogImporter,
  given: DriftOptions = {},
  { signal, onProgress }: JobControls = {},
): Promise<DriftAnalysis> {
  const { options, warnings: optionWarnings } = checkOptions(driftOptions, given, [
    'stopwords',
    'track',
    'embed',
  ]);
  const { seed = DEFAULT_SEED, eachWave = false } = options;
  const on = channelsOn(options.on, given.embed !== undefined);
  const names = given.track && checkNames(given.track);
  const stopwords = new Set((given.stopwords ?? ENGLISH_STOPWORDS).map((word) => foldWord(word.normalize())));
  const importer =
    records instanceof LogImporter ? records : importAll(observationImporter(options), records);
  const { observations, attempts, warnings, ...unread } = distinctObservations(
    readObservations(importer, options, optionWarnings),
  );
  const cells = groupCells(observations);
  checkWaves(cells, options);

  const chosen = cells.map((cell) => chooseWaves(cell, options));
  const usable = chosen.map((waves) => (waves && !isReworded(...waves) ? waves : undefined));
  const compared = usable.filter((waves) => waves !== undefined);
  const drawTarget = options.drawTarget ?? usualDraws(compared.flat().map(({ draws }) => draws.length));
  const comparisons = new WaveComparisons(seed, drawTarget);
  const order = orderWaves(observations);
  const waveNames = [...order.waves.keys()];
  const failed = failedWaves(attempts, options, eachWave);
  const channels = new Channels(cells, waveNames, { ...options, on, eachWave, seed, failed });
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
    channels.add(cell, waves, { wording: wordingSimilarity(wordsOf), facts: factsSimilarity(), meaning });
    work += cell.waves.reduce((total, { draws }) => total + draws.length, 0) ** 2 / 2;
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
  const published = {
    ...figures,
    warnings: [
      ...captureWarnings(compared, comparisons.wordlessAnswers),
      ...comparisons.citations.warnings(),
      ...coverageWarnings(figures),
      ...warnIf(
        tooManyGaps,
        'gap_test_skipped',
        `The gap test was not run: there are over ${withThousands(MOST_GAP_PAIRS)} pairs of waves in all cells.`,
      ),
      ...warnings,
      ...optionWarnings,
    ],
  };

  const { atEnds, empty, ...findings } = channels.finish(wordingResult(published));
  const result = {
    ...published,
    ...findings,
    publishedVerdict: published.verdict,
    waveOrder: order.by,
    mentions: names ? countMentions(cells, waveNames, names) : null,
    embeddings: null,
    warnings: [
      ...channelWarnings(findings, {
        cells,
        atEnds,
        empty,
        failed,
        tooManyWaves: channels.tooManyWaves,
        hasVectors: given.embed !== undefined,
      }),
      ...published.warnings,
    ],
  };
  return { result, gapPairs: gapPairs.rows };
}
