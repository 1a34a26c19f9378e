import { compareText, type JobControls, sha256, type Table, withThousands } from '@floor/core';
import { WaveComparisons } from './compare-waves.js';
import { checkFigureOptions, type FigureOptions, figuresOf } from './figures.js';
import { usualDraws } from './floor-test/subsets.js';
import { countGapPairs, GapPairs, MOST_GAP_PAIRS } from './gap-pairs.js';
import { checkWaves, chooseWaves, groupCells, isReworded, type Wave, type WaveChoice } from './read/cells.js';
import type { ColumnKeys } from './read/columns.js';
import { readObservations } from './read/observations.js';
import type { DriftAnalysis } from './result.js';
import { DEFAULT_SEED, PERMUTATIONS, RESAMPLES } from './settings.js';
import { ENGLISH_STOPWORDS } from './similarity/stopwords.js';
import { foldWord, wordSet } from './similarity/words.js';
import { captureWarnings, coverageWarnings, warnOf } from './warnings.js';

// Roughly how many pairs of answers are compared between two chances to cancel.
const PAIRS_PER_TURN = 20_000;

/** The columns to read, the waves to compare and the settings of the tests. */
export interface DriftOptions extends ColumnKeys, WaveChoice, FigureOptions {
  /** Words to ignore; `ENGLISH_STOPWORDS` unless set. */
  stopwords?: readonly string[];
}

/** Splits each wave into words at most once. */
function wordCache(stopwords: ReadonlySet<string>): (wave: Wave) => Set<string>[] {
  const cache = new Map<Wave, Set<string>[]>();
  return (wave) => {
    const words = cache.get(wave) ?? wave.draws.map(({ text }) => wordSet(text, stopwords));
    cache.set(wave, words);
    return words;
  };
}

/**
 * Tests whether answers changed between two waves by more than their repeats differ: Denes Csaszar's floor
 * test, with a permutation null. Each row of the tables is one observation,
 * `{question_id, engine, wave, draw, text, timestamp?, urls?, run?, question?}`. Bad input throws `InputError`.
 */
export async function testDrift(
  tables: Table | readonly Table[],
  options: DriftOptions = {},
  { signal, onProgress }: JobControls = {},
): Promise<DriftAnalysis> {
  checkFigureOptions(options);
  const { seed = DEFAULT_SEED } = options;
  const stopwords = new Set(
    (options.stopwords ?? ENGLISH_STOPWORDS).map((word) => foldWord(word.normalize())),
  );
  const { observations, warnings, ...unread } = readObservations([tables].flat(), options);
  const cells = groupCells(observations);
  checkWaves(cells, options);

  const chosen = cells.map((cell) => chooseWaves(cell, options));
  const usable = chosen.map((waves) => (waves && !isReworded(...waves) ? waves : undefined));
  const compared = usable.filter((waves) => waves !== undefined);
  const drawTarget = options.drawTarget ?? usualDraws(compared.flat().map(({ draws }) => draws.length));
  const comparisons = new WaveComparisons(seed, drawTarget);
  const gapPairs = new GapPairs();
  const tooManyGaps = countGapPairs(cells) > MOST_GAP_PAIRS;

  let work = 0;
  for (const [index, cell] of cells.entries()) {
    signal?.throwIfAborted();
    const waves = usable[index];
    const wordsOf = wordCache(stopwords);
    const result = waves && comparisons.add(cell, waves, wordsOf);
    if (!tooManyGaps) gapPairs.add(cell, wordsOf, result);
    work += cell.waves.reduce((total, { draws }) => total + draws.length, 0) ** 2 / 2;
    if (work < PAIRS_PER_TURN) continue;
    work = 0;
    onProgress?.({ stage: 'Comparing cells', done: index + 1, total: cells.length });
    await new Promise((resolve) => setTimeout(resolve));
  }

  const unpairedCells = chosen.filter((waves) => !waves).length;
  const result = {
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
  const allWarnings = [
    ...captureWarnings(compared, comparisons.wordlessAnswers),
    ...comparisons.citations.warnings(),
    ...coverageWarnings(result),
    ...warnOf(
      Number(tooManyGaps),
      'gap_test_skipped',
      () =>
        `The gap test was not run: there are over ${withThousands(MOST_GAP_PAIRS)} pairs of waves in all cells.`,
    ),
    ...warnings,
  ];
  return { result: { ...result, warnings: allWarnings }, gapPairs: gapPairs.rows };
}
