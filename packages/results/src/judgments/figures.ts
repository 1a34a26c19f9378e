import { groupBy } from '@floor/core';
import { mean } from '@floor/stats';
import type { Statement, SystemFigure } from './judgment.js';
import type { Winner } from '../row.js';

type Whose = Pick<Statement, 'solver' | 'reference' | 'judge'>;
type Figure = Omit<SystemFigure, 'system' | keyof Whose>;

/** @internal */
export const POINTS: Record<Winner, number> = { system: 1, tie: 0.5, reference: 0 };

/** @internal */
export const seriesKey = ({ solver: system, reference, judge }: Whose): string =>
  `${system}\0${reference ?? ''}\0${judge ?? ''}`;

/** Applies a tool's own rule to each system's rows. */
export function figuresBySystem<Entry extends Whose>(
  entries: readonly Entry[],
  rule: (entries: Entry[]) => Figure[],
): SystemFigure[] {
  return [...groupBy(entries, seriesKey).values()].flatMap((group) => {
    const { solver: system, reference, judge } = group[0]!;
    return rule(group).map((figure) => ({ ...figure, system, reference, judge }));
  });
}

/** A figure that is the mean of some values; `times` 100 makes it a percentage. */
export function meanFigure(name: string, values: readonly number[], times = 1): Figure {
  return { name, value: values.length > 0 ? times * mean(values) : null, n: values.length };
}

/** The mean score of each statement that has one. */
export const scoresOf = (statements: readonly Statement[]): number[] =>
  statements.flatMap(({ axes }) => (axes ? [mean(axes)] : []));
