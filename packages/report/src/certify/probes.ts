import type { ProbeResult } from '@floor/certify';
import { present, withThousands } from '@floor/core';
import { type Columns, type Part, table } from '../blocks.js';
import { DASHED, linesFor, onLines } from '../forest-plot.js';
import { fixed, pValue } from '../format.js';
import { legendOf, PALETTE } from '../palette.js';
import type { Block, PlotBlock } from '../report.js';

export const probeNamed = (probes: readonly ProbeResult[], name: string): ProbeResult | undefined =>
  probes.find((probe) => probe.name === name);

export const worstFirst = <Probe extends ProbeResult>(probes: readonly Probe[]): Probe[] =>
  probes.toSorted((a, b) => a.adjP - b.adjP || b.astar - a.astar);

/** Where a probe's worst cell lies, if the test has several. */
function placeOf({ field, stratum, class: tested }: ProbeResult): string {
  return present([
    field === '_all' ? 'all fields' : field,
    stratum !== undefined && stratum !== '_all' && `stratum ${stratum}`,
    tested !== undefined && `class ${tested}`,
  ]).join(', ');
}

/** A probe's figures on one line: "words, A* 0.681, p 0.0067". */
export function describeProbe(probe: ProbeResult | null): string {
  if (!probe) return 'no probe could be scored';
  const place = placeOf(probe);
  return `${probe.name}${place && ` (${place})`}: A* ${fixed(probe.astar)}, p ${pValue(probe.adjP)}`;
}

export function probeTable(probes: readonly (ProbeResult & { description?: string })[]): Part<Block> {
  const columns: Columns<(typeof probes)[number]> = {
    Probe: ({ name }) => name,
    Reads: ({ description }) => description,
    Where: (probe) => placeOf(probe) + (probe.weak ? ` (only ${withThousands(probe.n)} rows)` : ''),
    'A*': ({ astar }) => fixed(astar),
    'Adjusted p': ({ adjP }) => pValue(adjP),
  };
  return table(probes, columns, 3);
}

/** Each probe's A* over the spread of its own null. `before` adds where each stood on the source. */
export function probePlot(
  title: string,
  probes: readonly ProbeResult[],
  level: number,
  before: readonly ProbeResult[] = [],
): Part<PlotBlock> {
  if (probes.length === 0) return false;
  const lines = onLines(probes).map((probe) => ({
    ...probe,
    ...probe.null,
    from: probeNamed(before, probe.name)?.astar,
  }));
  const earlier = lines.filter(({ from }) => from !== undefined);
  const largest = Math.max(0.56, ...lines.flatMap(({ astar, q99, from = 0 }) => [astar, q99, from]));
  const [found, others] = [
    lines.filter(({ adjP }) => adjP < level),
    lines.filter(({ adjP }) => adjP >= level),
  ];
  return {
    kind: 'plot',
    title,
    caption:
      "A* is 0.5 when a probe cannot rank the labels, and 1 when it always can. The bands, from dark to light, hold 50, 80, 95 and 99% of the probe's A* with random labels." +
      (earlier.length > 0 ? ' Rings show the source, and dots the kept rows.' : ''),
    legend: legendOf({
      [`adjusted p below ${level}`]: PALETTE.bad,
      'within chance': PALETTE.accent,
      'random labels': PALETTE.muted,
    }),
    draw: (Plot) => ({
      ...linesFor(probes, 24),
      x: { domain: [0.5, Math.min(1, largest + 0.01)], label: 'A*', grid: true },
      marks: [
        ['q99', 'q95', 'q80', 'q50'].map((x2) =>
          Plot.barX(lines, { y: 'line', x1: 0.5, x2, fill: PALETTE.muted, fillOpacity: 0.17 }),
        ),
        Plot.ruleY(earlier, { y: 'line', x1: 'from', x2: 'astar', stroke: PALETTE.muted, ...DASHED }),
        Plot.dot(earlier, { y: 'line', x: 'from', r: 4.5, stroke: 'currentColor', strokeWidth: 1.2 }),
        Plot.dot(found, { y: 'line', x: 'astar', r: 5, fill: PALETTE.bad, symbol: 'diamond2' }),
        Plot.dot(others, { y: 'line', x: 'astar', r: 4.5, fill: PALETTE.accent }),
      ],
    }),
  };
}

export const A_STAR = 'A* is how well a probe ranks the labels: 0.5 is chance, and 1 is perfect.';
