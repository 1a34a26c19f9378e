import { checkOptions, countOf, refuse, type Table, warningsFrom } from '@floor/core';
import { wordingResult } from '../channels/verdict.js';
import { figuresOf } from '../figures.js';
import type { Findings } from '../findings.js';
import { type FigureOptions, figureOptions } from '../options.js';
import { Subsets, usualDraws } from '../floor-test/subsets.js';
import { cellKey } from '../read/cells.js';
import { similarNames } from '../read/similar-names.js';
import type { CellResult, DriftAnalysis } from '../result.js';
import { DEFAULT_SEED, RESAMPLES } from '../settings.js';
import { coverageWarnings } from '../warnings.js';
import { readCells, readGapPairs } from './read.js';

const contradictsItself = ({ text: { moved, floor, drift } }: CellResult): boolean =>
  moved !== null && drift !== floor && moved !== drift! < floor!;

/**
 * Recomputes all that a release's cells table, its gap-pairs table or both allow. They hold no answers whose
 * labels could be shuffled, so the verdict is always UNTESTABLE.
 *
 * @example recomputeRelease({ cells: tableOf(rowsOfCellsCsv) }).result.moved // 3
 */
export function recomputeRelease(
  tables: { cells?: Table; gapPairs?: Table },
  given: FigureOptions = {},
): DriftAnalysis {
  const { options, warnings: optionWarnings } = checkOptions(figureOptions, given);
  const { seed = DEFAULT_SEED } = options;
  const cells = tables.cells ? readCells(tables.cells) : [];
  const rows = tables.gapPairs ? readGapPairs(tables.gapPairs) : [];
  if (cells.length + rows.length === 0)
    refuse('no_rows', 'There are no rows.', { file: (tables.cells ?? tables.gapPairs)?.file });
  const gapPairs = rows.filter((row) => row !== undefined);
  const draws = cells.flatMap(({ drawsEarly, drawsLate }) => [drawsEarly, drawsLate]);
  const subsets = new Subsets(options.drawTarget ?? usualDraws(draws));
  for (const cell of cells) subsets.add(cell);

  const result = {
    ...figuresOf(subsets, gapPairs, seed),
    ...(!tables.cells && { cells: new Set(gapPairs.map(cellKey)).size, cellsWithFloor: null, moved: null }),
    confirmed: null,
    tooFewDraws: null,
    drawsNeeded: null,
    changes: null,
    source: 'release' as const,
    leftOut: null,
    settings: { seed, permutations: null, resamples: RESAMPLES, stopwords: null },
    perCell: cells,
  };
  const [contradicting, incomplete] = [cells.filter(contradictsItself).length, rows.length - gapPairs.length];
  const warnings = [
    ...coverageWarnings(result),
    ...similarNames([...cells, ...gapPairs], ['questionId', 'engine']),
    ...warningsFrom({
      moved_contradicts_similarities:
        contradicting &&
        `In ${countOf(contradicting, 'cell')}, text_moved_beyond_noise contradicts the two similarities. The column was used.`,
      incomplete_gap_pairs:
        incomplete && `Left out ${countOf(incomplete, 'pair')} of waves with no gap or no similarity.`,
    }),
    ...optionWarnings,
  ];
  const findings: Findings = {
    on: ['wording'],
    eachWave: false,
    channels: { wording: wordingResult(result), facts: null, meaning: null },
    timeline: [],
    since: null,
    alarm: null,
    changed: [],
    coverage: null,
    models: [],
    publishedVerdict: result.verdict,
    waveOrder: null,
    mentions: null,
    embeddings: null,
  };
  return { result: { ...result, warnings, ...findings }, gapPairs };
}
