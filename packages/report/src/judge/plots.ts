import type { JudgeResult } from '@floor/judge-metrics';
import type { Part } from '../blocks.js';
import { DASHED, intervalMarks, linesFor } from '../forest-plot.js';
import { legendOf, PALETTE } from '../palette.js';
import type { PlotBlock } from '../report.js';
import { type Labeller, RATIOS, titleOf } from './wording.js';

/** Each system on the three scales, with its intervals, what declining earns, and the bar. */
export function scalesPlot(result: JudgeResult, label: Labeller): Part<PlotBlock> {
  const systems = result.systems.filter(
    ({ raw, floorAdjusted, role }) => (raw ?? floorAdjusted) && role !== 'reference',
  );
  const points = RATIOS.flatMap((ratio) =>
    systems.flatMap(({ decline, commonMode, role, [ratio]: figure }, line) => {
      const floor =
        decline && { raw: decline.raw.value, floorAdjusted: decline.floorAdjusted, aboveDecline: 0 }[ratio];
      const color = role === 'floor' ? PALETTE.muted : ratio === 'raw' ? PALETTE.second : PALETTE.accent;
      return figure
        ? { scale: titleOf(ratio), line, color, floor, ...figure, wide: commonMode?.[ratio] }
        : [];
    }),
  );
  if (points.length === 0) return false;
  const scales = [...new Set(points.map(({ scale }) => scale))];
  const bars = result.bar ? [{ scale: titleOf(result.bar.metric), value: result.bar.value }] : [];
  const floors = points.filter(({ floor }) => floor !== null);
  const widened = points.flatMap((point) => (point.wide ? { ...point, ...point.wide } : []));
  const place = { y: 'line', fy: 'scale' };
  const panel = 26 * systems.length + 30;
  return {
    kind: 'plot',
    title: 'The same judgments on each scale',
    caption: `Each dot is a system's share of the reference's score, and 1 is the reference. The thick line is the 95% item interval${widened.length > 0 ? ', and the thin line the common-mode interval' : ''}.`,
    legend: legendOf({
      'Free points removed': PALETTE.accent,
      'Free points included': PALETTE.second,
      'What declining earns': floors.length > 0 && PALETTE.faint,
      'The bar': result.bar && PALETTE.bad,
    }),
    draw: (Plot) => ({
      ...linesFor(systems.map(label)),
      height: 60 + scales.length * panel,
      marginTop: 26,
      x: { label: "Share of the reference's score", grid: true, nice: true },
      fy: { domain: scales, axis: null, paddingInner: 30 / panel, paddingOuter: 0 },
      marks: [
        Plot.barX(floors, { ...place, x1: 0, x2: 'floor', fill: PALETTE.faint }),
        Plot.ruleX([0, 1], { stroke: PALETTE.muted }),
        Plot.ruleX(bars, { fy: 'scale', x: 'value', stroke: PALETTE.bad, strokeWidth: 2, ...DASHED }),
        Plot.ruleY(widened, { ...place, x1: 'low', x2: 'high', stroke: 'color' }),
        intervalMarks(Plot, points, 'color', { fy: 'scale' }),
        Plot.text(scales, { fy: Plot.identity, frameAnchor: 'top-left', dy: -16, fontWeight: 600 }),
      ],
    }),
  };
}

const OUTCOMES = [
  { key: 'wins', label: 'Wins', color: PALETTE.good },
  { key: 'ties', label: 'Ties', color: PALETTE.faint },
  { key: 'losses', label: 'Losses', color: PALETTE.bad },
] as const;

/** Each system's wins, ties and losses as shares of one bar. */
export function verdictsPlot(result: JudgeResult, label: Labeller): Part<PlotBlock> {
  const systems = result.systems.filter(({ winRate, role }) => winRate && role !== 'reference');
  if (systems.length === 0) return false;
  const parts = systems.flatMap((system, line) => {
    const total = system.wins! + system.ties! + system.losses!;
    return OUTCOMES.map(({ key, color }) => ({ line, color, share: system[key]! / total }));
  });
  return {
    kind: 'plot',
    title: 'Wins, ties and losses against the reference',
    caption:
      "The share of each system's verdicts that it won, tied and lost. Orders that disagree make a tie.",
    legend: [...OUTCOMES],
    draw: (Plot) => ({
      ...linesFor(systems.map(label)),
      x: { domain: [0, 1], tickFormat: '%', label: null },
      marks: [Plot.barX(parts, { y: 'line', x: 'share', fill: 'color', inset: 1 })],
    }),
  };
}

/** Mean scores, for systems that have no reference. The axis starts at the scale's minimum, which is free. */
export function meansPlot({ systems: all, scale }: JudgeResult, label: Labeller): Part<PlotBlock> {
  const systems = all.filter(({ mean, referenceMean }) => mean !== null && referenceMean === null);
  if (systems.length === 0 || !scale) return false;
  const points = systems.map(({ mean, meanInterval }, line) => ({ line, value: mean, ...meanInterval }));
  return {
    kind: 'plot',
    title: 'Mean scores',
    caption: "Each system's mean score, with its 95% item interval, on the whole of the scale.",
    draw: (Plot) => ({
      ...linesFor(systems.map(label)),
      x: { domain: [scale.min, scale.max], grid: true, label: null },
      marks: [intervalMarks(Plot, points, PALETTE.accent)],
    }),
  };
}
