import { withThousands } from '@floor/core';
import type { RepeatFigures } from '@floor/lift';
import { fixed, withInterval } from '../format.js';
import { PALETTE } from '../palette.js';
import type { Section } from '../report.js';
import { table } from '../table.js';

type System = RepeatFigures & { name: string; score: number | null };

/** pass@k beside pass^k: at the largest k, and on the page at each. */
export function repeatsSection(systems: readonly System[]): Section {
  const rowsOf = (isShown: (k: number, most: number) => boolean): string[][] =>
    systems.flatMap(({ name, passAt, passK }) =>
      passAt
        .filter(({ k }) => isShown(k, passAt.length))
        .map((any) => [name, String(any.k), withInterval(any), fixed(passK[any.k - 1]!.value)]),
    );
  const titles = ['System', 'k', 'pass@k: one passes [95%]', 'pass^k: all pass'];
  const rows = rowsOf((k, most) => k === most);
  return {
    title: 'In k tries',
    blocks:
      rows.length > 0
        ? [
            table(titles, rows),
            {
              kind: 'details',
              summary: 'Every k',
              blocks: [
                table(
                  titles,
                  rowsOf(() => true),
                ),
              ],
            },
          ]
        : [],
  };
}

/** Score against cost, or else against tokens, with the systems that no other beats on both. */
export function costSection(systems: readonly System[], lowerIsBetter = false): Section {
  const known = (key: 'cost' | 'tokens'): number => systems.filter((system) => system[key] !== null).length;
  const key = known('cost') >= known('tokens') ? 'cost' : 'tokens';
  const sign = lowerIsBetter ? -1 : 1;
  const all = systems.flatMap(({ name, score, [key]: spent }) =>
    score === null || spent === null ? [] : { name, score, spent },
  );
  const points = all.map((own) => ({
    ...own,
    isEfficient: !all.some(
      ({ score, spent }) =>
        sign * score >= sign * own.score && spent <= own.spent && (score !== own.score || spent < own.spent),
    ),
  }));
  const label = key === 'cost' ? 'Cost of a try' : 'Tokens of a try';
  const rows = points.map(({ name, score, spent, isEfficient }) => [
    name,
    fixed(score),
    key === 'cost' ? String(Number(spent.toPrecision(3))) : withThousands(Math.round(spent)),
    isEfficient ? 'no' : 'yes',
  ]);
  const frontier = points.filter(({ isEfficient }) => isEfficient).sort((a, b) => a.spent - b.spent);
  return {
    title: `Score against ${key}`,
    pageOnly: rows.length < 2,
    blocks:
      rows.length === 0
        ? []
        : [
            {
              kind: 'plot',
              title: `Score against ${key}`,
              caption: 'The line joins the systems that no other beats on both.',
              draw: (Plot) => ({
                height: 320,
                marginRight: 120,
                marginBottom: 44,
                inset: 12,
                x: { label, grid: true, zero: true, ticks: 6 },
                y: { label: 'Score', grid: true },
                color: { type: 'identity' },
                marks: [
                  Plot.line(frontier, { x: 'spent', y: 'score', stroke: PALETTE.accent }),
                  Plot.dot(points, {
                    x: 'spent',
                    y: 'score',
                    r: 5.5,
                    fill: points.map(({ isEfficient }) => (isEfficient ? PALETTE.accent : PALETTE.muted)),
                  }),
                  Plot.text(points.length > 12 ? frontier : points, {
                    x: 'spent',
                    y: 'score',
                    text: 'name',
                    textAnchor: 'start',
                    dx: 8,
                    dy: 9,
                    lineWidth: 11,
                    textOverflow: 'ellipsis-start',
                  }),
                ],
              }),
            },
            table(['System', 'Score', label, 'Beaten on both'], rows),
          ],
  };
}
