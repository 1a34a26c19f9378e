import type { Mentions } from '@floor/drift';
import { type Cell, type Columns, details, note, type Part, section, table } from '../blocks.js';
import { percent, withInterval } from '../format.js';
import { PALETTE } from '../palette.js';
import type { PlotBlock, Section } from '../report.js';
import { waveAxis } from './axes.js';

const BRIEF_WAVES = 4;
const MOST_ROWS = 2000;
const COLORS = [PALETTE.accent, PALETTE.second, PALETTE.good, PALETTE.bad, PALETTE.muted];

type Point = Mentions['waves'][number];

const describeShare = ({ share }: Point): string => withInterval(share, (value) => percent(value));

function sharesByWave(mentions: readonly Mentions[]): PlotBlock {
  const total = ({ waves }: Mentions): number => waves.reduce((sum, wave) => sum + wave.mentions, 0);
  const drawn = mentions.toSorted((a, b) => total(b) - total(a)).slice(0, COLORS.length);
  const some = drawn.length < mentions.length ? ` The ${drawn.length} commonest names are drawn.` : '';
  return {
    kind: 'plot',
    title: 'Mentions by wave',
    caption: `The share of answers that mention each name, with its 95% interval.${some}`,
    legend: drawn.map(({ name }, index) => ({ label: name, color: COLORS[index]! })),
    draw: (plot) => ({
      height: 300,
      marginLeft: 48,
      marginBottom: 64,
      x: { ...waveAxis(mentions[0]!.waves.map(({ wave }) => wave)), type: 'point' },
      y: { label: 'Share of answers', domain: [0, 1], tickFormat: '%', grid: true },
      marks: drawn.flatMap(({ waves }, index) => {
        const line = { x: 'wave', y: ({ share }: Point) => share.value };
        const band = { x: 'wave', y1: ({ share }: Point) => share.low, y2: ({ share }: Point) => share.high };
        return [
          plot.areaY(waves, { ...band, fill: COLORS[index], fillOpacity: 0.12 }),
          plot.line(waves, { ...line, stroke: COLORS[index], strokeWidth: 2 }),
          plot.dot(waves, { ...line, fill: COLORS[index] }),
        ];
      }),
    }),
  };
}

export function mentionsSection(mentions: readonly Mentions[] | null): Part<Section> {
  if (!mentions) return false;
  const { waves } = mentions[0]!;
  const latest = waves.flatMap(({ wave }, at): [string, Cell<Mentions>][] =>
    at === 0 || at > waves.length - BRIEF_WAVES ? [[wave, (one) => describeShare(one.waves[at]!)]] : [],
  );
  const points = mentions.flatMap(({ name, waves }) => waves.map((point) => ({ name, ...point })));
  const counts: Columns<(typeof points)[number]> = {
    Name: ({ name }) => name,
    Wave: ({ wave }) => wave,
    Answers: (point) => `${point.mentions} of ${point.answers}`,
    Share: describeShare,
  };
  const terms = `The share of answers that mention each name${waves.length > BRIEF_WAVES ? ', in the first wave and the latest' : ''}, with a 95% interval over cells. It has no part in the verdict.`;
  const all = details('Show the counts', table(points.slice(0, MOST_ROWS), counts, 2));
  const brief = table(mentions, [['Name', ({ name }) => name], ...latest]);
  return section('Mentions', brief, note(terms), sharesByWave(mentions), all);
}
