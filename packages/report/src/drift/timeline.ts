import { countOf, groupBy } from '@floor/core';
import type { Channel, ChannelResult, DriftResult } from '@floor/drift';
import { pValue } from '../format.js';
import { marginFor } from '../name-axis.js';
import { PALETTE } from '../palette.js';
import type { Block, PlotBlock, Section } from '../report.js';
import { table } from '../table.js';
import { shortened, waveAxis } from './axes.js';
import { cellNamer, changedCells, CHANNELS, describeChange } from './findings.js';

const MOST_CELLS = 30;
const BRIEF_WAVES = 16;
const COLORS: Record<Channel, string> = {
  facts: PALETTE.bad,
  meaning: PALETTE.second,
  wording: PALETTE.accent,
};

interface Mark {
  cell: string;
  wave: string;
  channel: Channel;
  /** Whether the cell is confirmed, or its wave drifted and no cell could be. */
  firm: boolean;
  title: string;
}

/** One mark for each cell and wave that stands out: a firm one if there is any, and facts before wording. */
function marksOf(result: DriftResult): Mark[] {
  const nameOf = cellNamer(result);
  const all = result.timeline.flatMap(({ wave, channels }) =>
    CHANNELS.flatMap((channel) =>
      changedCells(channel, channels[channel]).map((cell) => ({
        cell: nameOf(cell),
        wave,
        channel,
        firm: cell.confirmed || (channels[channel]!.verdict === 'DRIFT' && !channels[channel]!.confirmed),
        title: `${nameOf(cell)}, ${wave}: ${cell.facts.map(describeChange).join('; ') || channel}`,
      })),
    ),
  );
  return [...groupBy(all, ({ cell, wave }) => JSON.stringify([cell, wave])).values()].map(
    (marks) => marks.find(({ firm }) => firm) ?? marks[0]!,
  );
}

function cellsByWaves(result: DriftResult): PlotBlock {
  const marks = marksOf(result);
  const weights = groupBy(marks, ({ cell }) => cell);
  const weightOf = (cell: string): number =>
    (weights.get(cell) ?? []).reduce(
      (total, { firm, channel }) => total + (firm ? (channel === 'wording' ? 1 : 2) : 0.01),
      0,
    );
  const all = [...new Set([...weights.keys(), ...result.perCell.map(cellNamer(result))])];
  const cells = all.sort((a, b) => weightOf(b) - weightOf(a)).slice(0, MOST_CELLS);
  const waves = result.timeline.map(({ wave }) => wave);
  const drawn = marks.filter(({ cell }) => cells.includes(cell));
  const some =
    cells.length < all.length
      ? ` The ${MOST_CELLS} of ${countOf(all.length, 'cell')} that changed most are drawn.`
      : '';
  return {
    kind: 'plot',
    title: 'Cells by waves',
    caption: `A cell is coloured in each wave where it stands out from its early wave. A pale mark may well be chance.${some}`,
    legend: CHANNELS.filter((channel) => result.on.includes(channel)).map((label) => ({
      label,
      color: COLORS[label],
    })),
    draw: (plot) => ({
      height: 70 + 20 * cells.length,
      marginLeft: marginFor(cells.map(shortened)),
      marginBottom: 64,
      x: { ...waveAxis(waves), type: 'band', padding: 0.08 },
      y: { type: 'band', domain: cells, label: null, tickSize: 0, tickFormat: shortened },
      marks: [
        plot.cell(
          cells.flatMap((cell) => waves.map((wave) => ({ cell, wave }))),
          { x: 'wave', y: 'cell', fill: PALETTE.faint },
        ),
        ...CHANNELS.flatMap((channel) =>
          [true, false].map((firm) =>
            plot.cell(
              drawn.filter((mark) => mark.channel === channel && mark.firm === firm),
              {
                x: 'wave',
                y: 'cell',
                title: 'title',
                fill: COLORS[channel],
                fillOpacity: firm ? 1 : 0.25,
              },
            ),
          ),
        ),
      ],
    }),
  };
}

function describeChannel(own: ChannelResult | null): string {
  if (!own || own.verdict === 'UNTESTABLE') return 'n/a';
  return `${own.verdict === 'DRIFT' ? 'changed, ' : ''}${pValue(own.adjP)}`;
}

export function timelineSection(result: DriftResult): Section[] {
  const { timeline, on } = result;
  if (timeline.length < 2) return [];
  const shown = CHANNELS.filter((channel) => on.includes(channel));
  const tableOf = (waves: typeof timeline): Block =>
    table(
      ['Wave', 'Verdict', ...shown.map((channel) => `p, ${channel}`)],
      waves.map(({ wave, verdict, channels }) => [
        wave,
        verdict,
        ...shown.map((channel) => describeChannel(channels[channel])),
      ]),
      2,
    );
  const isLong = timeline.length > BRIEF_WAVES;
  const notable = isLong ? timeline.filter(({ verdict }) => verdict !== 'NO_DRIFT') : timeline;
  const unlisted = isLong
    ? ` Not listed: ${countOf(timeline.length - notable.length, 'wave')} with no drift.`
    : '';
  const blocks: Block[] = [
    ...(notable.length > 0 ? [tableOf(notable)] : []),
    {
      kind: 'note',
      text: `Each wave is tested against the early one, and p allows for the number of waves.${unlisted}`,
    },
    ...(isLong ? [{ kind: 'details' as const, summary: 'Show all waves', blocks: [tableOf(timeline)] }] : []),
    ...(result.perCell.length > 0 ? [cellsByWaves(result)] : []),
  ];
  return [{ title: 'Timeline', blocks }];
}
