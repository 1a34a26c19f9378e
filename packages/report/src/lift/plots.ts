import type { LiftResult } from '@floor/lift';
import type { Part } from '../blocks.js';
import { DASHED, intervalMarks, linesFor, onLines } from '../forest-plot.js';
import { signed } from '../format.js';
import { legendOf, PALETTE } from '../palette.js';
import type { PlotBlock } from '../report.js';
import { leadOf } from './verdict.js';

export function liftPlot(result: LiftResult): Part<PlotBlock> {
  const lifted = result.solvers.filter(({ tier }) => tier === 'lift');
  if (lifted.length === 0) return false;
  const { bar, floor } = result.settings;
  const { good, unsure, bad } = PALETTE;
  const lines = lifted.map((solver, line) => {
    const color = solver.meetsBar ? good : solver.direction === 'below' ? bad : unsure;
    return { line, color, ...leadOf(solver, result)! };
  });
  const legend = { 'meets the bar': good, 'not shown to meet the bar': unsure, 'below the floor': bad };
  return {
    kind: 'plot',
    title: `Lift over the ${floor === 'per-task' ? 'per-task' : 'best single'} floor`,
    caption: `Each candidate's lift with its 95% interval. The solid line is the floor${bar === 0 ? '' : ', and the dashed one the bar'}.`,
    legend: legendOf(legend, lines),
    draw: (Plot) => ({
      ...linesFor(lifted),
      x: { label: 'Lift', grid: true, nice: true, ticks: 6, tickFormat: (value: number) => signed(value, 2) },
      marks: [
        Plot.ruleX([0], { stroke: PALETTE.muted, strokeWidth: 1.5 }),
        Plot.ruleX(bar === 0 ? [] : [bar], { stroke: PALETTE.accent, ...DASHED }),
        intervalMarks(Plot, lines),
      ],
    }),
  };
}

export function scorePlot({ solvers, floors, settings }: LiftResult): Part<PlotBlock> {
  const bars = onLines([...solvers, ...floors].filter(({ score }) => score !== null));
  if (bars.length < 2) return false;
  const fill = bars.map((solver) => ('tier' in solver ? PALETTE.accent : PALETTE.muted));
  const { low, high } = settings.range;
  return {
    kind: 'plot',
    title: 'Scores',
    caption: 'The mean score of each candidate and each floor, on its own scored tasks.',
    legend: legendOf({ candidate: PALETTE.accent, floor: PALETTE.muted }),
    draw: (Plot) => ({
      ...linesFor(bars),
      x: { label: 'Score', grid: true, domain: [low, high] },
      marks: [Plot.barX(bars, { y: 'line', x1: low, x2: 'score', fill })],
    }),
  };
}
