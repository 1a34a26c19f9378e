import type { LiftResult } from '@floor/lift';
import { signed } from '../format.js';
import { nameAxis } from '../name-axis.js';
import { PALETTE } from '../palette.js';
import type { PlotBlock } from '../report.js';
import { leadOf } from './verdict.js';

export const linesFor = (names: readonly string[]): object => ({
  ...nameAxis(names),
  height: 56 + 30 * names.length,
  marginRight: 24,
  marginTop: 8,
  marginBottom: 44,
});

export function liftPlot(result: LiftResult): PlotBlock[] {
  const lifted = result.solvers.filter(({ tier }) => tier === 'lift');
  if (lifted.length === 0) return [];
  const { bar, floor } = result.settings;
  const lines = lifted.map((solver, line) => ({
    line,
    ...leadOf(solver, result)!,
    color: solver.meetsBar ? PALETTE.good : solver.direction === 'below' ? PALETTE.bad : PALETTE.unsure,
  }));
  const legend = [
    { label: 'meets the bar', color: PALETTE.good },
    { label: 'not shown to meet the bar', color: PALETTE.unsure },
    { label: 'below the floor', color: PALETTE.bad },
  ];
  const plot: PlotBlock = {
    kind: 'plot',
    title: `Lift over the ${floor === 'per-task' ? 'per-task' : 'best single'} floor`,
    caption: `Each candidate's lift with its 95% interval. The solid line is the floor${bar === 0 ? '' : ', and the dashed one the bar'}.`,
    legend: legend.filter(({ color }) => lines.some((line) => line.color === color)),
    draw: (Plot) => ({
      ...linesFor(lifted.map(({ name }) => name)),
      x: { label: 'Lift', grid: true, nice: true, ticks: 6, tickFormat: (value: number) => signed(value, 2) },
      color: { type: 'identity' },
      marks: [
        Plot.ruleX([0], { stroke: PALETTE.muted, strokeWidth: 1.5 }),
        Plot.ruleX(bar === 0 ? [] : [bar], { stroke: PALETTE.accent, strokeDasharray: '4 3' }),
        Plot.ruleY(lines, { y: 'line', x1: 'low', x2: 'high', stroke: 'color', strokeWidth: 3 }),
        Plot.dot(lines, { y: 'line', x: 'value', fill: 'color', r: 5.5 }),
      ],
    }),
  };
  return [plot];
}

export function scorePlot({ solvers, floors, settings }: LiftResult): PlotBlock[] {
  const scored = [...solvers, ...floors].filter(({ score }) => score !== null);
  if (scored.length < 2) return [];
  const bars = scored.map((solver, line) => ({
    line,
    score: solver.score,
    color: 'tier' in solver ? PALETTE.accent : PALETTE.muted,
  }));
  const { low, high } = settings.range;
  const plot: PlotBlock = {
    kind: 'plot',
    title: 'Scores',
    caption: 'The mean score of each candidate and each floor, on its own scored tasks.',
    legend: [
      { label: 'candidate', color: PALETTE.accent },
      { label: 'floor', color: PALETTE.muted },
    ],
    draw: (Plot) => ({
      ...linesFor(scored.map(({ name }) => name)),
      x: { label: 'Score', grid: true, domain: [low, high] },
      color: { type: 'identity' },
      marks: [
        Plot.barX(bars, { y: 'line', x1: low, x2: 'score', fill: 'color', insetTop: 4, insetBottom: 4 }),
      ],
    }),
  };
  return [plot];
}
