import type { ProbeResult } from '@floor/certify';
import { withThousands } from '@floor/core';
import { fixed, pValue } from '../format.js';
import { marginFor } from '../name-axis.js';
import { PALETTE } from '../palette.js';
import type { Block, PlotBlock } from '../report.js';

const ROW_HEIGHT = 24;

export const worstFirst = <Probe extends ProbeResult>(probes: readonly Probe[]): Probe[] =>
  probes.toSorted((a, b) => a.adjP - b.adjP || b.astar - a.astar);

/** Where a probe's worst cell lies, if the test has several. */
function placeOf({ field, stratum, class: tested }: ProbeResult): string {
  return [
    field !== undefined && (field === '_all' ? 'all fields' : field),
    stratum !== undefined && stratum !== '_all' && `stratum ${stratum}`,
    tested !== undefined && `class ${tested}`,
  ]
    .filter(Boolean)
    .join(', ');
}

/** A probe's figures on one line: "words, A* 0.681, p 0.0067". */
export function describeProbe(probe: ProbeResult | null): string {
  if (!probe) return 'no probe could be scored';
  const place = placeOf(probe);
  return `${probe.name}${place && ` (${place})`}: A* ${fixed(probe.astar)}, p ${pValue(probe.adjP)}`;
}

export function probeTable(probes: readonly (ProbeResult & { description?: string })[]): Block {
  const columns = [
    { title: 'Probe', cell: (probe) => probe.name },
    {
      title: 'Where',
      cell: (probe) => placeOf(probe) + (probe.weak ? ` (only ${withThousands(probe.n)} rows)` : ''),
    },
    { title: 'A*', align: 'right', cell: (probe) => fixed(probe.astar) },
    { title: 'Adjusted p', align: 'right', cell: (probe) => pValue(probe.adjP) },
    { title: 'Reads', cell: (probe) => probe.description ?? '' },
  ] satisfies { title: string; align?: 'right'; cell: (probe: (typeof probes)[number]) => string }[];
  const shown = columns.filter(({ cell }) => probes.some((probe) => cell(probe) !== ''));
  return {
    kind: 'table',
    columns: shown.map(({ title, align }) => ({ title, ...(align && { align }) })),
    rows: probes.map((probe) => shown.map(({ cell }) => cell(probe))),
  };
}

/** Each probe's A* over the spread of its own null. `before` adds where each stood on the source. */
export function probePlot(
  title: string,
  probes: readonly ProbeResult[],
  level: number,
  before: readonly ProbeResult[] = [],
): PlotBlock {
  const names = probes.map(({ name }) => name);
  const earlier = before.filter(({ name }) => names.includes(name));
  const moves = earlier.map(({ name, astar }) => ({
    name,
    from: astar,
    to: probes.find((probe) => probe.name === name)!.astar,
  }));
  const largest = Math.max(
    0.56,
    ...[...probes, ...earlier].flatMap((probe) => [probe.astar, probe.null.q99]),
  );
  return {
    kind: 'plot',
    title,
    caption:
      "A* is 0.5 when a probe cannot rank the labels, and 1 when it always can. The bands, from dark to light, hold 50, 80, 95 and 99% of the probe's A* with random labels." +
      (earlier.length > 0 ? ' Rings show the source, and dots the kept rows.' : ''),
    legend: [
      { label: `adjusted p below ${level}`, color: PALETTE.bad },
      { label: 'within chance', color: PALETTE.accent },
      { label: 'random labels', color: PALETTE.muted },
    ],
    draw: (Plot) => ({
      height: 56 + ROW_HEIGHT * probes.length,
      marginLeft: marginFor(names),
      marginRight: 24,
      marginBottom: 40,
      x: { domain: [0.5, Math.min(1, largest + 0.01)], label: 'A*', grid: true },
      y: { domain: names, label: null, tickSize: 0, padding: 0.35 },
      marks: [
        ...(['q99', 'q95', 'q80', 'q50'] as const).map((quantile) =>
          Plot.barX(probes, {
            y: 'name',
            x1: 0.5,
            x2: (probe: ProbeResult) => probe.null[quantile],
            fill: PALETTE.muted,
            fillOpacity: 0.17,
          }),
        ),
        Plot.ruleY(moves, { y: 'name', x1: 'from', x2: 'to', stroke: PALETTE.muted, strokeDasharray: '2,3' }),
        Plot.dot(earlier, { y: 'name', x: 'astar', r: 4.5, stroke: 'currentColor', strokeWidth: 1.2 }),
        Plot.dot(
          probes.filter(({ adjP }) => adjP < level),
          { y: 'name', x: 'astar', r: 5, fill: PALETTE.bad, symbol: 'diamond2' },
        ),
        Plot.dot(
          probes.filter(({ adjP }) => adjP >= level),
          { y: 'name', x: 'astar', r: 4.5, fill: PALETTE.accent },
        ),
      ],
    }),
  };
}

export const A_STAR = 'A* is how well a probe ranks the labels: 0.5 is chance, and 1 is perfect.';
