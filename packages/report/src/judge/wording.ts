import type { BestFloor, JudgeResult, Metric, SystemResult } from '@floor/judge-metrics';
import type { Columns } from '../blocks.js';
import { fixed } from '../format.js';

export const METRIC_NAMES: Record<Metric, string> = {
  floorAdjusted: 'floor-adjusted',
  raw: 'raw',
  aboveDecline: 'above-decline',
  mean: 'mean score',
  winRate: 'win rate',
};

/** The honest scale first, and the flattering one beside it. */
export const RATIOS = ['floorAdjusted', 'raw', 'aboveDecline'] as const;

export const METRICS = [...RATIOS, 'mean', 'winRate'] as const;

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

/** The columns of some metrics, each under its title. */
export const metricColumns = <Row, Own extends Metric>(
  metrics: readonly Own[],
  cell: (row: Row, metric: Own) => string,
  suffix = '',
): Columns<Row> =>
  Object.fromEntries(metrics.map((metric) => [titleOf(metric) + suffix, (row: Row) => cell(row, metric)]));

export const titleOf = (metric: Metric): string =>
  METRIC_NAMES[metric].replace(/^./, (first) => first.toUpperCase());

export const countsText = ({ wins, ties, losses }: Pick<SystemResult, 'wins' | 'ties' | 'losses'>): string =>
  wins === null ? 'n/a' : [wins, ties, losses].join('/');

export const columnsText = (columns: readonly (readonly [role: string, column: string])[]): string =>
  columns
    .map(([role, column]) => (role === column ? role : `${role} from ${JSON.stringify(column)}`))
    .join(', ');

export function floorText({ system, mean, floorAdjusted, winRate }: BestFloor): string {
  if (floorAdjusted) return `${system} earns ${fixed(floorAdjusted.value)} floor-adjusted`;
  return mean === null
    ? `${system} has a win rate of ${fixed(winRate?.value)}`
    : `${system} averages ${fixed(mean)}`;
}

/** The least and the greatest of some figures, or the one figure if they print alike. */
export function spanOf(values: readonly number[], format = fixed): string {
  const sorted = values.toSorted((a, b) => a - b);
  return [...new Set([sorted[0], sorted.at(-1)].map((value) => format(value)))].join(' to ');
}
