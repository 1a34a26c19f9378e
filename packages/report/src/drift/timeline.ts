import type { ChannelResult, DriftResult } from '@floor/drift';
import { type Cell, note, type Part, section, table } from '../blocks.js';
import { pValue } from '../format.js';
import { PALETTE } from '../palette.js';
import type { PlotBlock, Section } from '../report.js';
import { waveAxis } from './axes.js';
import { CHANNELS } from './findings.js';

const VERDICTS = {
  NO_DRIFT: { label: 'no change found', color: PALETTE.faint },
  DRIFT: { label: 'changed', color: PALETTE.bad },
  UNTESTABLE: { label: 'too few draws', color: PALETTE.unsure },
};

const describeChannel = (own: ChannelResult | null): string =>
  !own || own.verdict === 'UNTESTABLE' ? 'n/a' : pValue(own.adjP);

export function timelineSection({ timeline, on }: DriftResult): Part<Section> {
  if (timeline.length < 2) return false;
  const shown = CHANNELS.filter((channel) => on.includes(channel));
  const marks = timeline.flatMap(({ wave, channels }) =>
    shown.map((channel) => ({ wave, channel, ...VERDICTS[channels[channel]!.verdict] })),
  );
  const plot: PlotBlock = {
    kind: 'plot',
    title: 'Waves',
    caption: 'Each wave against all the earlier ones, in each channel.',
    legend: Object.values(VERDICTS).filter(({ color }) => marks.some((mark) => mark.color === color)),
    draw: (Plot) => ({
      height: 80 + 26 * shown.length,
      marginLeft: 90,
      marginBottom: 70,
      x: { ...waveAxis(timeline.map(({ wave }) => wave)), type: 'band', padding: 0.08 },
      y: { type: 'band', domain: shown, label: null, tickSize: 0 },
      marks: [Plot.cell(marks, { x: 'wave', y: 'channel', fill: 'color', title: 'wave' })],
    }),
  };
  const columns: [string, Cell<DriftResult['timeline'][number]>][] = [
    ['Wave', ({ wave }) => wave],
    ['Verdict', ({ verdict }) => verdict],
  ];
  for (const channel of shown)
    columns.push([`p, ${channel}`, (own) => describeChannel(own.channels[channel])]);
  const text =
    'Each p allows for all the looks of a year. Those of the first five waves cannot allow for noise between waves, and count only until the sixth.';
  return section(
    'Timeline',
    plot,
    table(
      timeline,
      columns,
      2,
      columns.map(([title]) => title),
    ),
    note(text),
  );
}
