import type { JudgeResult } from '@floor/judge-metrics';
import { nameAxis } from '../name-axis.js';
import { PALETTE } from '../palette.js';
import type { PlotBlock } from '../report.js';
import { type Labeller, RATIOS, titleOf } from './wording.js';

/** Each system on the three scales, with its intervals, what declining earns, and the bar. */
export function scalesPlot(result: JudgeResult, label: Labeller): PlotBlock[] {
  const systems = result.systems.filter(
    ({ raw, floorAdjusted, role }) => (raw ?? floorAdjusted) && role !== 'reference',
  );
  const points = RATIOS.flatMap((ratio) =>
    systems.flatMap((system, row) => {
      const { decline, commonMode } = system;
      const figure = system[ratio];
      const floor =
        decline && { raw: decline.raw.value, floorAdjusted: decline.floorAdjusted, aboveDecline: 0 }[ratio];
      const color =
        system.role === 'floor' ? PALETTE.muted : ratio === 'raw' ? PALETTE.second : PALETTE.accent;
      const scale = titleOf(ratio);
      return figure ? [{ scale, row, color, floor, ...figure, wide: commonMode?.[ratio] }] : [];
    }),
  );
  if (points.length === 0) return [];
  type Point = (typeof points)[number];
  const scales = [...new Set(points.map(({ scale }) => scale))];
  const bars = result.bar ? [{ scale: titleOf(result.bar.metric), value: result.bar.value }] : [];
  const floors = points.filter(({ floor }) => floor !== null);
  const widened = points.filter(({ wide }) => wide);
  const place = { y: 'row', fy: 'scale' };
  const { marginLeft, y } = nameAxis(systems.map(label));
  return [
    {
      kind: 'plot',
      title: 'The same judgments on each scale',
      caption: `Each dot is a system's share of the reference's score, and 1 is the reference. The thick line is the 95% item interval${widened.length > 0 ? ', and the thin line the common-mode interval' : ''}.`,
      legend: [
        { label: 'Free points removed', color: PALETTE.accent },
        { label: 'Free points included', color: PALETTE.second },
        ...(floors.length > 0 ? [{ label: 'What declining earns', color: PALETTE.faint }] : []),
        ...(bars.length > 0 ? [{ label: 'The bar', color: PALETTE.bad }] : []),
      ],
      draw: (Plot) => ({
        height: 60 + scales.length * (26 * systems.length + 30),
        marginLeft,
        marginTop: 26,
        marginBottom: 40,
        x: {
          label: "Share of the reference's score",
          labelAnchor: 'center',
          labelArrow: false,
          grid: true,
          nice: true,
        },
        y,
        fy: { domain: scales, axis: null, paddingInner: 30 / (26 * systems.length + 30), paddingOuter: 0 },
        color: { type: 'identity' },
        marks: [
          Plot.barX(floors, { ...place, x1: 0, x2: 'floor', fill: PALETTE.faint }),
          Plot.ruleX([0, 1], { stroke: PALETTE.muted }),
          Plot.ruleX(bars, {
            fy: 'scale',
            x: 'value',
            stroke: PALETTE.bad,
            strokeWidth: 2,
            strokeDasharray: '4 3',
          }),
          Plot.ruleY(widened, {
            ...place,
            x1: ({ wide }: Point) => wide!.low,
            x2: ({ wide }: Point) => wide!.high,
            stroke: 'color',
          }),
          Plot.ruleY(points, { ...place, x1: 'low', x2: 'high', stroke: 'color', strokeWidth: 4 }),
          Plot.dot(points, { ...place, x: 'value', fill: 'color', r: 5 }),
          Plot.text(scales, {
            fy: (scale: string) => scale,
            frameAnchor: 'top-left',
            dy: -16,
            fontWeight: 600,
          }),
        ],
      }),
    },
  ];
}

const OUTCOMES = [
  { key: 'wins', label: 'Wins', color: PALETTE.good },
  { key: 'ties', label: 'Ties', color: PALETTE.faint },
  { key: 'losses', label: 'Losses', color: PALETTE.bad },
] as const;

/** Each system's wins, ties and losses as shares of one bar. */
export function verdictsPlot(result: JudgeResult, label: Labeller): PlotBlock[] {
  const systems = result.systems.filter(({ winRate, role }) => winRate && role !== 'reference');
  if (systems.length === 0) return [];
  const parts = systems.flatMap((system, row) => {
    const total = system.wins! + system.ties! + system.losses!;
    return OUTCOMES.map(({ key, color }) => ({ row, color, share: system[key]! / total }));
  });
  return [
    {
      kind: 'plot',
      title: 'Wins, ties and losses against the reference',
      caption:
        "The share of each system's verdicts that it won, tied and lost. Orders that disagree make a tie.",
      legend: OUTCOMES.map(({ label, color }) => ({ label, color })),
      draw: (Plot) => ({
        ...nameAxis(systems.map(label)),
        height: 40 + 30 * systems.length,
        x: { domain: [0, 1], tickFormat: '%', label: null },
        color: { type: 'identity' },
        marks: [Plot.barX(parts, { y: 'row', x: 'share', fill: 'color', inset: 1 })],
      }),
    },
  ];
}

/** Mean scores, for systems that have no reference. The axis starts at the scale's minimum, which is free. */
export function meansPlot({ systems: all, scale }: JudgeResult, label: Labeller): PlotBlock[] {
  const systems = all.filter(({ mean, referenceMean }) => mean !== null && referenceMean === null);
  if (systems.length === 0 || !scale) return [];
  const points = systems.map(({ mean, meanInterval }, row) => ({ row, mean, ...meanInterval }));
  return [
    {
      kind: 'plot',
      title: 'Mean scores',
      caption: "Each system's mean score, with its 95% item interval, on the whole of the scale.",
      draw: (Plot) => ({
        ...nameAxis(systems.map(label)),
        height: 40 + 30 * systems.length,
        x: { domain: [scale.min, scale.max], grid: true, label: null },
        marks: [
          Plot.ruleY(points, { y: 'row', x1: 'low', x2: 'high', stroke: PALETTE.accent, strokeWidth: 4 }),
          Plot.dot(points, { y: 'row', x: 'mean', fill: PALETTE.accent, r: 5 }),
        ],
      }),
    },
  ];
}
