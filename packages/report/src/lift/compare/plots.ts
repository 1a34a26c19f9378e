import { sentences } from '@floor/core';
import type { CompareResult } from '@floor/lift';
import { DASHED, intervalMarks, linesFor, onLines } from '../../forest-plot.js';
import { signed } from '../../format.js';
import { legendOf, PALETTE } from '../../palette.js';
import type { PlotBlock } from '../../report.js';

const MOST_LINES = 100;
const COLORS = { better: PALETTE.good, worse: PALETTE.bad, open: PALETTE.unsure, mean: PALETTE.accent };
const LEGEND = {
  'shown to be better': COLORS.better,
  'shown to be worse': COLORS.worse,
  'not shown to be either': COLORS.open,
  mean: COLORS.mean,
};

/** Each benchmark's difference, and under them the means. Unlike scales are drawn as floor-adjusted shares. */
export function forestPlot(result: CompareResult): PlotBlock {
  const { baseline, candidate, margin, leads, lowerIsBetter } = result.settings;
  const adjusted = leads === 'floorAdjusted';
  const compared = result.benchmarks.filter(({ difference }) => difference);
  const each = compared.slice(0, MOST_LINES).map(({ name, difference, shown, floor, scale, ...row }) => {
    const unit = adjusted ? (row.lowerIsBetter ? scale.low : scale.high) - floor! : 1;
    const { value, low, high } = difference!;
    const label = row.lowerIsBetter && !adjusted && !lowerIsBetter ? `${name} ↓` : name;
    const color = COLORS[shown ?? 'open'];
    return { name: label, value: value / unit, low: low / unit, high: high / unit, color };
  });
  const means = Object.entries(
    adjusted ? { 'Floor-adjusted': result.floorAdjusted } : { Macro: result.macro, Pooled: result.pooled },
  )
    .filter(() => compared.length > 1)
    .map(([name, mean]) => ({ name, ...mean!, color: COLORS.mean }));
  const lines = onLines([...each, ...means]);
  const tickFormat = (value: number): string =>
    signed(value, Math.abs(value * 100 - Math.round(value * 100)) > 1e-6 ? 3 : 2);
  const falls = lowerIsBetter && !adjusted;
  return {
    kind: 'plot',
    title: `${candidate} less ${baseline}`,
    caption: sentences(
      `The ${adjusted ? 'floor-adjusted ' : ''}difference in each benchmark, with its interval. To the ${falls ? 'left' : 'right'} is better.`,
      each.some(({ name }) => name.endsWith('↓')) && 'In those marked ↓, lower is better.',
      margin > 0 && 'The dashed line is the margin.',
      compared.length > MOST_LINES && `Only the first ${MOST_LINES} benchmarks are drawn.`,
    ),
    legend: legendOf(LEGEND, lines),
    draw: (Plot) => ({
      ...linesFor(lines),
      x: { label: 'Difference', grid: true, nice: true, ticks: 6, tickFormat },
      marks: [
        Plot.ruleX([0], { stroke: PALETTE.muted, strokeWidth: 1.5 }),
        Plot.ruleX(margin > 0 ? [falls ? margin : -margin] : [], { stroke: PALETTE.muted, ...DASHED }),
        intervalMarks(Plot, lines.slice(0, each.length)),
        intervalMarks(Plot, lines.slice(each.length), 'color', { r: 7, symbol: 'diamond2' }),
      ],
    }),
  };
}

export function rankPlot({ leaderboard }: CompareResult): PlotBlock {
  const lines = leaderboard.slice(0, MOST_LINES).map(({ rank }, line) => ({ ...rank, line }));
  const last = Math.max(...lines.map(({ high }) => high));
  const step = Math.ceil(last / 10);
  const ticks = Array.from({ length: Math.ceil(last / step) }, (_, i) => 1 + i * step);
  const cut = leaderboard.length > MOST_LINES ? ` Only the first ${MOST_LINES} are drawn.` : '';
  return {
    kind: 'plot',
    title: 'Ranks',
    caption: `Each system's rank, and the ranks that it could truly have.${cut}`,
    draw: (Plot) => ({
      ...linesFor(leaderboard.slice(0, MOST_LINES)),
      x: { label: 'Rank', grid: true, domain: [0.5, last + 0.5], ticks, tickFormat: 'd' },
      marks: [intervalMarks(Plot, lines, PALETTE.accent)],
    }),
  };
}
