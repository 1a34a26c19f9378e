import { FaultList, findColumn, quote, type Table, toBoolean } from '@floor/core';
import { recordsOf, type TableRecord } from '@floor/results';
import { cellKey } from '../read/cells.js';
import type { CellName } from '../findings.js';
import type { CellResult, GapPair, Movement } from '../result.js';
import { roundToFour } from '../settings.js';

/**
 * Which of the release's tables this is, by its columns; undefined for any other table.
 *
 * @example releaseKind(tableOf([{ wave_a: 'one', wave_b: 'two' }])) // 'gapPairs'
 */
export function releaseKind(table: Table): 'cells' | 'gapPairs' | undefined {
  if (findColumn(table, 'text_moved_beyond_noise', 'noise_sim_text')) return 'cells';
  const hasWaves = findColumn(table, 'wave_a') && findColumn(table, 'wave_b');
  return hasWaves || findColumn(table, 'across_wave_sim_text') ? 'gapPairs' : undefined;
}

const nameOf = (row: TableRecord): CellName => ({
  questionId: row.required('intent_id'),
  engine: row.required('engine'),
});

const dateIn = (row: TableRecord, column: string): string | null =>
  row.timestamp(column)?.iso.slice(0, 'YYYY-MM-DD'.length) ?? null;

const countIn = (row: TableRecord, column: string): number | null =>
  row.number(column, 'a whole number from 0', (value) => Number.isInteger(value) && value >= 0) ?? null;

const upToOne = (row: TableRecord, column: string, least = 0): number | null =>
  row.number(column, `a number from ${least} to 1`, (value) => value >= least && value <= 1) ?? null;

function readRows<Entry>(table: Table, required: string[], read: (row: TableRecord) => Entry): Entry[] {
  const faults = new FaultList();
  for (const name of ['intent_id', 'engine', ...required].filter((name) => !findColumn(table, name)))
    faults.add({ code: 'missing_column', file: table.file, message: `There is no column ${quote(name)}.` });
  faults.throwIfAny();
  const entries = recordsOf(table, faults).map(read);
  faults.throwIfAny();
  return entries;
}

/** Whether the cell moved comes from its column: rounding can make two similarities look equal. */
function readText(row: TableRecord): Movement {
  const convert = (value: unknown) =>
    toBoolean(typeof value === 'string' ? value.replace(/\.0+$/, '') : value);
  const moved = row.read('text_moved_beyond_noise', '1, 0 or nothing', convert) ?? null;
  if (moved !== null) row.require('noise_sim_text').require('drift_sim_text');
  const [floor, drift] = [upToOne(row, 'noise_sim_text'), upToOne(row, 'drift_sim_text')];
  const delta = upToOne(row, 'delta_text', -1) ?? difference(drift, floor);
  return { floor, drift, delta: moved === null ? null : delta, moved, chanceMoved: null };
}

const difference = (drift: number | null, floor: number | null): number | null =>
  drift === null || floor === null ? null : roundToFour(drift - floor);

function readDomains(row: TableRecord): Movement {
  const [floor, drift] = [upToOne(row, 'noise_sim_domains'), upToOne(row, 'drift_sim_domains')];
  const delta = difference(drift, floor);
  return { floor, drift, delta, moved: delta === null ? null : delta < 0, chanceMoved: null };
}

const COUNTS = ['draws_early', 'draws_late', 'within_pairs', 'between_pairs'];

export function readCells(table: Table): CellResult[] {
  const seen = new Set<string>();
  const required = [...COUNTS, 'noise_sim_text', 'drift_sim_text', 'text_moved_beyond_noise'];
  return readRows(table, required, (row) => {
    const name = nameOf(row);
    if (seen.has(cellKey(name))) {
      const message = `The cell ${quote(name.questionId)} on ${quote(name.engine)} is already in an earlier row.`;
      row.fault('duplicate_cell', undefined, message);
    }
    seen.add(cellKey(name));
    const count = (column: string): number => countIn(row.require(column), column) ?? 0;
    return {
      ...name,
      earlyWave: row.label('early_wave') ?? null,
      lateWave: row.label('late_wave') ?? null,
      earlyDate: dateIn(row, 'early_date'),
      lateDate: dateIn(row, 'late_date'),
      gapDays: countIn(row, 'gap_days'),
      drawsEarly: count('draws_early'),
      drawsLate: count('draws_late'),
      withinPairs: count('within_pairs'),
      betweenPairs: count('between_pairs'),
      text: readText(row),
      domains: readDomains(row),
      confirmation: null,
      changes: null,
    };
  });
}

/** The rows in file order, with undefined for each that lacks a gap or a similarity. */
export function readGapPairs(table: Table): (GapPair | undefined)[] {
  return readRows(table, ['gap_days', 'across_wave_sim_text'], (row) => {
    const [gapDays, similarity] = [countIn(row, 'gap_days'), upToOne(row, 'across_wave_sim_text')];
    const pair = {
      ...nameOf(row),
      waveA: row.label('wave_a') ?? null,
      dateA: dateIn(row, 'date_a'),
      waveB: row.label('wave_b') ?? null,
      dateB: dateIn(row, 'date_b'),
      pairs: countIn(row, 'pairs'),
    };
    if (gapDays === null || similarity === null) return undefined;
    return { ...pair, gapDays, similarity: roundToFour(similarity) };
  });
}
