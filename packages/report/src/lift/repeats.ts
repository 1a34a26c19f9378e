import type { RepeatFigures } from '@floor/lift';
import { type Columns, details, folded, type Part, section, table } from '../blocks.js';
import { fixed, withInterval } from '../format.js';
import { PALETTE } from '../palette.js';
import type { PlotBlock, Section } from '../report.js';

type System = RepeatFigures & { name: string; score: number | null };

/** pass@k beside pass^k: at the largest k, and on the page at each. */
export function repeatsSection(systems: readonly System[]): Part<Section> {
  const rows = systems.flatMap((system) => system.passAt.map((any) => ({ ...system, any, k: any.k })));
  const columns: Columns<(typeof rows)[number]> = {
    System: ({ name }) => name,
    k: ({ k }) => k,
    'pass@k: one passes [95%]': ({ any }) => withInterval(any),
    'pass^k: all pass': ({ passK, k }) => fixed(passK[k - 1]!.value),
  };
  const largest = rows.filter(({ k, passAt }) => k === passAt.length);
  return section('In k tries', table(largest, columns), details('Every k', table(rows, columns)));
}

const BESIDE_DOT = {
  textAnchor: 'start',
  dx: 8,
  dy: 9,
  lineWidth: 11,
  textOverflow: 'ellipsis-start',
} as const;

/** Score against cost, or else against tokens, with the systems that no other beats on both. */
export function costSection(systems: readonly System[], lowerIsBetter = false): Part<Section> {
  const known = (key: 'cost' | 'tokens'): number => systems.filter((system) => system[key] !== null).length;
  const key = known('cost') >= known('tokens') ? 'cost' : 'tokens';
  const sign = lowerIsBetter ? -1 : 1;
  const all = systems.flatMap(({ name, score, [key]: spent }) =>
    score === null || spent === null ? [] : { name, score, spent },
  );
  const isBeaten = (own: (typeof all)[number]): boolean =>
    all.some(
      ({ score, spent }) =>
        sign * score >= sign * own.score && spent <= own.spent && (score !== own.score || spent < own.spent),
    );
  const frontier = all.filter((own) => !isBeaten(own)).sort((a, b) => a.spent - b.spent);
  const [title, label] = [`Score against ${key}`, key === 'cost' ? 'Cost of a try' : 'Tokens of a try'];
  const place = { x: 'spent', y: 'score' };
  const fill = all.map((own) => (isBeaten(own) ? PALETTE.muted : PALETTE.accent));
  const plot: PlotBlock = {
    kind: 'plot',
    title,
    caption: 'The line joins the systems that no other beats on both.',
    draw: (Plot) => ({
      height: 320,
      marginRight: 120,
      inset: 12,
      x: { label, grid: true, zero: true, ticks: 6 },
      y: { label: 'Score', grid: true },
      marks: [
        Plot.line(frontier, { ...place, stroke: PALETTE.accent }),
        Plot.dot(all, { ...place, r: 5.5, fill }),
        Plot.text(all.length > 12 ? frontier : all, { ...place, text: 'name', ...BESIDE_DOT }),
      ],
    }),
  };
  const figures = table(all, {
    System: ({ name }) => name,
    Score: ({ score }) => fixed(score),
    [label]: ({ spent }) => (key === 'cost' ? String(Number(spent.toPrecision(3))) : Math.round(spent)),
    'Beaten on both': (own) => (isBeaten(own) ? 'yes' : 'no'),
  });
  return figures && folded(section(title, plot, figures), all.length < 2);
}
