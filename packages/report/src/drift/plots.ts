import type { CellResult, DriftResult, GapTest } from '@floor/drift';
import { PALETTE } from '../palette.js';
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
  return {
    kind: 'plot',
    title: 'Floor against drift, per cell',
    caption:
      'A cell below the line moved: its answers are less alike across waves than within them. ' +
      `Chance alone puts up to half of the cells just below it.${sampled}`,
    legend: Object.values(KINDS).filter((kind) => cells.some((cell) => kindOf(cell) === kind)),
    draw: (plot) => ({
      height: 420,
      marginBottom: 42,
      grid: true,
      x: { domain: [0, 1], label: 'Floor: similarity of repeats' },
      y: { domain: [0, 1], label: 'Similarity across waves' },
      marks: [
        plot.line([0, 1], { x: (end: number) => end, y: (end: number) => end, stroke: PALETTE.muted }),
        ...Object.values(KINDS).map((kind) =>
          plot.dot(
            cells.filter((cell) => kindOf(cell) === kind),
            {
              x: (cell: CellResult) => cell.text.floor,
              y: (cell: CellResult) => cell.text.drift,
              title: (cell: CellResult) => `${cell.questionId}, ${cell.engine}`,
              fill: kind.color,
              fillOpacity: 0.75,
              r: 3.5,
            },
          ),
        ),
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
    legend: [
      { label: 'shuffled labels', color: PALETTE.muted },
      { label: 'observed', color: PALETTE.accent },
    ],
    draw: (plot) => ({
      height: 240,
      marginBottom: 42,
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
      marginBottom: 42,
      x: { label: 'Days between waves', inset: 12 },
      y: { label: 'Similarity across waves', domain: [0, 1], grid: true },
      marks: [
        plot.ruleX(byGap, { x: 'gapDays', y1: 'low', y2: 'high', stroke: PALETTE.muted, strokeWidth: 2 }),
        plot.dot(byGap, { x: 'gapDays', y: 'median', fill: PALETTE.accent, r: 4 }),
      ],
    }),
  };
}
