import { withThousands } from '@floor/core';
import type { LiftResult } from '@floor/lift';
import { fixed, signed, withInterval } from '../format.js';
import { PALETTE } from '../palette.js';
import type { PlotBlock, Section } from '../report.js';
import { table } from '../table.js';
import { linesFor } from './plots.js';
import { takenOut } from './verdict.js';

/** Each solver's score before and after the weights. */
export function weightedSection({ solvers, floors, settings }: LiftResult): Section {
  const title = 'With the weights';
  const lines = [...solvers, ...floors]
    .flatMap(({ name, score, weighted }) =>
      weighted && score !== null ? [{ name, score, ...weighted }] : [],
    )
    .map((solver, line) => ({ ...solver, line }));
  if (lines.length === 0) return { title, blocks: [] };
  const plot: PlotBlock = {
    kind: 'plot',
    title: 'Scores before and after the weights',
    caption: 'The ring is the plain score. The dot is the weighted score, with its 95% interval.',
    legend: [
      { label: 'plain', color: PALETTE.muted },
      { label: 'weighted', color: PALETTE.accent },
    ],
    draw: (Plot) => ({
      ...linesFor(lines.map(({ name }) => name)),
      x: { label: 'Score', grid: true, nice: true, ticks: 6 },
      marks: [
        Plot.ruleY(lines, {
          y: 'line',
          x1: 'score',
          x2: 'value',
          stroke: PALETTE.muted,
          strokeDasharray: '2 3',
        }),
        Plot.ruleY(lines, { y: 'line', x1: 'low', x2: 'high', stroke: PALETTE.accent, strokeWidth: 3 }),
        Plot.dot(lines, { y: 'line', x: 'value', fill: PALETTE.accent, r: 5 }),
        Plot.dot(lines, { y: 'line', x: 'score', stroke: PALETTE.muted, strokeWidth: 2, r: 7 }),
      ],
    }),
  };
  const rows = lines.map((solver) => [
    solver.name,
    fixed(solver.score),
    withInterval(solver),
    signed(solver.value - solver.score),
    withThousands(Math.round(solver.effectiveRows)),
  ]);
  const text = `${settings.weights?.level ? takenOut(settings.weights.level) : 'The weights do not say which cues they take out.'} They set the lifts and the verdict.`;
  return {
    title,
    blocks: [
      plot,
      table(['Solver', 'Score', 'Weighted [95%]', 'Change', 'Effective rows'], rows),
      { kind: 'note', text },
    ],
  };
}
