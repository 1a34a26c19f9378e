import { present } from '@floor/core';
import type { LiftResult } from '@floor/lift';
import { note, type Part, section, table } from '../blocks.js';
import { DASHED, intervalMarks, linesFor, onLines } from '../forest-plot.js';
import { fixed, signed, withInterval } from '../format.js';
import { legendOf, PALETTE } from '../palette.js';
import type { PlotBlock, Section } from '../report.js';
import { takenOut } from './verdict.js';

/** Each solver's score before and after the weights. */
export function weightedSection({ solvers, floors, settings }: LiftResult): Part<Section> {
  const all = [...solvers, ...floors].map(
    ({ name, score, weighted }) => weighted && score !== null && { name, score, ...weighted },
  );
  const lines = onLines(present(all));
  const plot: PlotBlock = {
    kind: 'plot',
    title: 'Scores before and after the weights',
    caption: 'The ring is the plain score. The dot is the weighted score, with its 95% interval.',
    legend: legendOf({ plain: PALETTE.muted, weighted: PALETTE.accent }),
    draw: (Plot) => ({
      ...linesFor(lines),
      x: { label: 'Score', grid: true, nice: true, ticks: 6 },
      marks: [
        Plot.ruleY(lines, { y: 'line', x1: 'score', x2: 'value', stroke: PALETTE.muted, ...DASHED }),
        intervalMarks(Plot, lines, PALETTE.accent),
        Plot.dot(lines, { y: 'line', x: 'score', stroke: PALETTE.muted, strokeWidth: 2, r: 7 }),
      ],
    }),
  };
  const scores = table(lines, {
    Solver: ({ name }) => name,
    Score: ({ score }) => fixed(score),
    'Weighted [95%]': (solver) => withInterval(solver),
    Change: ({ value, score }) => signed(value - score),
    'Effective rows': ({ effectiveRows }) => Math.round(effectiveRows),
  });
  const level = settings.weights?.level;
  const cues = level ? takenOut(level) : 'The weights do not say which cues they take out.';
  return (
    scores && section('With the weights', plot, scores, note(cues, 'They set the lifts and the verdict.'))
  );
}
