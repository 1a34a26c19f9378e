import type { CellResult, DriftAnalysis, GapPair } from '../result.js';
import { roundToFour } from '../settings.js';

/** A table ready to be written as CSV. A missing value is the empty text. */
export interface ReleaseTable {
  columns: string[];
  rows: string[][];
}

type Layout<Entry> = Record<string, (entry: Entry) => string | number | null>;

const fourPlaces = (value: number | null): string | null =>
  value === null ? null : roundToFour(value).toFixed(4);

const CELLS: Layout<CellResult> = {
  intent_id: (cell) => cell.questionId,
  engine: (cell) => cell.engine,
  early_wave: (cell) => cell.earlyWave,
  late_wave: (cell) => cell.lateWave,
  early_date: (cell) => cell.earlyDate,
  late_date: (cell) => cell.lateDate,
  gap_days: (cell) => cell.gapDays,
  draws_early: (cell) => cell.drawsEarly,
  draws_late: (cell) => cell.drawsLate,
  within_pairs: (cell) => cell.withinPairs,
  between_pairs: (cell) => cell.betweenPairs,
  noise_sim_text: ({ text }) => fourPlaces(text.floor),
  drift_sim_text: ({ text }) => fourPlaces(text.drift),
  noise_sim_domains: ({ domains }) => fourPlaces(domains.floor),
  drift_sim_domains: ({ domains }) => fourPlaces(domains.drift),
  delta_text: ({ text }) => fourPlaces(text.delta),
  text_moved_beyond_noise: ({ text }) => (text.moved === null ? null : Number(text.moved)),
};

const GAP_PAIRS: Layout<GapPair> = {
  intent_id: (pair) => pair.questionId,
  engine: (pair) => pair.engine,
  wave_a: (pair) => pair.waveA,
  date_a: (pair) => pair.dateA,
  wave_b: (pair) => pair.waveB,
  date_b: (pair) => pair.dateB,
  gap_days: (pair) => pair.gapDays,
  pairs: (pair) => pair.pairs,
  across_wave_sim_text: (pair) => fourPlaces(pair.similarity),
};

function layOut<Entry>(layout: Layout<Entry>, entries: readonly Entry[]): ReleaseTable {
  const getters = Object.values(layout);
  return {
    columns: Object.keys(layout),
    rows: entries.map((entry) => getters.map((get) => String(get(entry) ?? ''))),
  };
}

/**
 * The two tables that can be published without any answer's text, in the columns of Csaszar's release.
 *
 * @example releaseTables(await testDrift(records)).cells.columns[0] // 'intent_id'
 */
export function releaseTables(analysis: DriftAnalysis): Record<'cells' | 'gapPairs', ReleaseTable> {
  return { cells: layOut(CELLS, analysis.result.perCell), gapPairs: layOut(GAP_PAIRS, analysis.gapPairs) };
}
