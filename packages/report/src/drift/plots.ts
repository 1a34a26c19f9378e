import type { CellResult, DriftResult, GapTest } from '@floor/drift';
import { legendOf, PALETTE } from '../palette.js';
import type { PlotBlock } from '../report.js';

// More dots than this add weight to the page and nothing to the picture.
const MOST_DOTS = 3000;

const KINDS = {
  still: { label: 'did not move', color: PALETTE.muted },
  moved: { label: 'moved', color: PALETTE.accent },
  confirmed: { label: 'confirmed', color: PALETTE.bad },
};

const kindOf = ({ confirmation, text }: CellResult) =>
  confirmation?.status === 'confirmed' ? KINDS.confirmed : text.moved ? KINDS.moved : KINDS.still;

/** Every cell, or the largest falls and an even sample of the rest. */
function cellsToDraw(cells: readonly CellResult[]): readonly CellResult[] {
  const step = Math.ceil(cells.length / MOST_DOTS);
  return cells.toSorted((a, b) => a.text.delta! - b.text.delta!).filter((_, i) => i < 300 || i % step === 0);
}

export function floorAgainstDrift(result: DriftResult): PlotBlock {
  const all = result.perCell.filter(({ text }) => text.moved !== null);
  const cells = cellsToDraw(all);
  const sampled =
    cells.length < all.length ? ' The 300 largest falls and a sample of the rest are drawn.' : '';
  const kinds = Object.values(KINDS);
  const dots = cells
    .map((cell) => ({ ...cell.text, kind: kindOf(cell), name: `${cell.questionId}, ${cell.engine}` }))
    .sort((a, b) => kinds.indexOf(a.kind) - kinds.indexOf(b.kind));
  const fill = dots.map(({ kind }) => kind.color);
  return {
    kind: 'plot',
    title: 'Floor against drift, per cell',
    caption:
      'A cell below the line moved: its answers are less alike across waves than within them. ' +
      `Chance alone puts up to half of the cells just below it.${sampled}`,
    legend: kinds.filter(({ color }) => fill.includes(color)),
    draw: (plot) => ({
      height: 420,
      grid: true,
      x: { domain: [0, 1], label: 'Floor: similarity of repeats' },
      y: { domain: [0, 1], label: 'Similarity across waves' },
      marks: [
        plot.line([0, 1], { x: (end: number) => end, y: (end: number) => end, stroke: PALETTE.muted }),
        plot.dot(dots, { x: 'floor', y: 'drift', title: 'name', fill, fillOpacity: 0.75, r: 3.5 }),
      ],
    }),
  };
}

export function movedAgainstNull({ nullMoved, moved }: DriftResult): PlotBlock {
  return {
    kind: 'plot',
    title: 'The moved count against chance',
    caption:
      'How many cells move when the wave labels of each cell are shuffled, and how many moved in fact.',
    legend: legendOf({ 'shuffled labels': PALETTE.muted, observed: PALETTE.accent }),
    draw: (plot) => ({
      height: 240,
      x: { label: 'Cells moved', inset: 12, tickFormat: (count: number) => (count % 1 ? '' : String(count)) },
      y: { label: 'Shuffles', grid: true },
      marks: [
        plot.rectY(nullMoved, {
          x1: (bar: { moved: number }) => bar.moved - 0.45,
          x2: (bar: { moved: number }) => bar.moved + 0.45,
          y: 'draws',
          fill: PALETTE.muted,
        }),
        plot.ruleX([moved], { stroke: PALETTE.accent, strokeWidth: 3 }),
      ],
    }),
  };
}

export function similarityByGap({ byGap }: GapTest): PlotBlock {
  return {
    kind: 'plot',
    title: 'Similarity by gap',
    caption:
      'The median similarity of two waves, with its quartiles, by the days between them. ' +
      'Different gaps may hold different cells; the test compares each cell with itself.',
    draw: (plot) => ({
      height: 260,
      x: { label: 'Days between waves', inset: 12 },
      y: { label: 'Similarity across waves', domain: [0, 1], grid: true },
      marks: [
        plot.ruleX(byGap, { x: 'gapDays', y1: 'low', y2: 'high', stroke: PALETTE.muted, strokeWidth: 2 }),
        plot.dot(byGap, { x: 'gapDays', y: 'median', fill: PALETTE.accent, r: 4 }),
      ],
    }),
  };
}
