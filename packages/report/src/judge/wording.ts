import type { JudgeResult, Metric, SystemResult } from '@floor/judge-metrics';
import type { Block } from '../report.js';

export const METRIC_NAMES: Record<Metric, string> = {
  floorAdjusted: 'floor-adjusted',
  raw: 'raw',
  aboveDecline: 'above-decline',
  mean: 'mean score',
  winRate: 'win rate',
};

/** The honest scale first, and the flattering one beside it. */
export const RATIOS = ['floorAdjusted', 'raw', 'aboveDecline'] as const;

export type Labeller = (system: Pick<SystemResult, 'name' | 'reference' | 'judge'>) => string;

/** Names each system, with its reference and its judge only where the systems differ in them. */
export function labeller({ systems }: JudgeResult): Labeller {
  const varies = (key: 'reference' | 'judge') => new Set(systems.map((system) => system[key])).size > 1;
  const [withReference, withJudge] = [varies('reference'), varies('judge')];
  return ({ name, reference, judge }) =>
    name +
    (name === reference ? ' (reference)' : withReference && reference !== null ? ` vs ${reference}` : '') +
    (withJudge && judge !== null ? ` (${judge})` : '');
}

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

export const countsText = ({ wins, ties, losses }: Pick<SystemResult, 'wins' | 'ties' | 'losses'>): string =>
  wins === null ? 'n/a' : [wins, ties, losses].join('/');

/** A column's title and each row's text. `keep` shows it even when no row has a value. */
export type Column<Row> = readonly [title: string, text: (row: Row) => string, keep?: boolean];

/** A table whose first `labels` columns are text and the rest figures. Columns with no value are left out. */
export function table<Row>(rows: readonly Row[], columns: readonly Column<Row>[], labels = 1): Block[] {
  const isEmpty = (text: string) => text === 'n/a' || text === '';
  const shown = columns
    .map(([title, text, keep], index) => ({ title, text, keep, isFigure: index >= labels }))
    .filter(({ text, keep }) => keep === true || !rows.every((row) => isEmpty(text(row))));
  if (rows.length === 0 || !shown.some(({ isFigure }) => isFigure)) return [];
  return [
    {
      kind: 'table',
      columns: shown.map(({ title, isFigure }) => (isFigure ? { title, align: 'right' } : { title })),
      rows: rows.map((row) => shown.map(({ text }) => text(row))),
    },
  ];
}

/** A note that is shown only with the blocks that it explains. */
export const noted = (blocks: Block[], text: string): Block[] =>
  blocks.length > 0 ? [...blocks, { kind: 'note', text }] : [];

/** The least and the greatest of some figures, or the one figure if they print alike. */
export function spanOf(values: readonly number[], format: (value: number | undefined) => string): string {
  const sorted = values.toSorted((a, b) => a - b);
  return [...new Set([sorted[0], sorted.at(-1)].map((value) => format(value)))].join(' to ');
}
