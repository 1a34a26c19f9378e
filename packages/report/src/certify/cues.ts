import type { AuditResult, Cue, CueName, Example, Leaning } from '@floor/certify';
import { listSome, truncate, withThousands } from '@floor/core';
import { fixed, percent } from '../format.js';
import { PALETTE } from '../palette.js';
import type { Block, PlotBlock, Span } from '../report.js';
import { table } from '../table.js';

const LONGEST_LABEL = 30;
const EXCERPT = 90;
const IDS_SHOWN = 2000;

/** A phrase in quotes, or a rule in words. */
export function cueLabel({ feature, kind, field, times, says = feature }: CueName): string {
  if (kind === 'rule') return field === undefined || field === '_all' ? says : `${field} ${says}`;
  return `“${feature}”${times ? ` ${times} times` : ''}${field === undefined ? '' : ` in ${field}`}`;
}

export const hitsOf = ({ hits, rows }: Leaning): string => `${withThousands(hits)} of ${withThousands(rows)}`;

export function cueTable(cues: readonly Cue[]): Block {
  const hasAccuracy = cues.some(({ accuracy }) => accuracy !== undefined);
  const figures = ['Correct in', 'By chance', 'z', ...(hasAccuracy ? ['Scores alone'] : [])];
  const rows = cues.map((cue) => [
    cueLabel(cue),
    cue.pointsTo,
    `${hitsOf(cue)} (${percent(cue.hits / cue.rows)})`,
    percent(cue.expected / cue.rows),
    fixed(cue.z, 1),
    ...(hasAccuracy ? [cue.accuracy === undefined ? '' : fixed(cue.accuracy)] : []),
  ]);
  return table(['Cue', 'Points to', ...figures], rows, 2);
}

/** A bar of z for each cue, and a second bar where it has an `after`. */
export function cuePlot(
  title: string,
  caption: string,
  cues: readonly (CueName & { z: number; after?: number })[],
): PlotBlock {
  const bars = cues.map((cue, index) => ({ ...cue, index }));
  const tick = (index: number): string => truncate(cueLabel(cues[index]!), LONGEST_LABEL);
  const changed = bars.filter(({ after }) => after !== undefined);
  return {
    kind: 'plot',
    title,
    caption,
    ...(changed.length > 0 && {
      legend: [
        { label: 'source', color: PALETTE.muted },
        { label: 'kept rows', color: PALETTE.accent },
      ],
    }),
    draw: (Plot) => ({
      height: 56 + 24 * cues.length,
      marginLeft: 190,
      marginRight: 110,
      marginBottom: 40,
      x: { label: 'z', grid: true },
      y: { domain: [...cues.keys()], tickFormat: tick, label: null, tickSize: 0, padding: 0.25 },
      marks: [
        Plot.barX(bars, {
          y: 'index',
          x: 'z',
          ...(changed.length > 0 ? { fill: PALETTE.muted, fillOpacity: 0.45 } : { fill: PALETTE.accent }),
        }),
        Plot.barX(changed, { y: 'index', x: 'after', fill: PALETTE.accent, insetTop: 4, insetBottom: 4 }),
        Plot.text(bars, {
          y: 'index',
          x: 'z',
          text: (cue: CueName) => `→ ${[...cue.pointsTo].slice(0, 14).join('')}`,
          textAnchor: 'start',
          dx: 6,
        }),
        Plot.ruleX([0]),
      ],
    }),
  };
}

function spansOf({ text, marks }: Example): Span[] {
  const spans: Span[] = [];
  let at = 0;
  for (const [start, end] of marks) {
    if (start < at) continue;
    spans.push({ text: text.slice(at, start) }, { text: text.slice(start, end), mark: 'cue' });
    at = end;
  }
  return [...spans, { text: text.slice(at) }];
}

/** An example cut to a line or so around its first mark. */
export function nearCue<Shown extends Example>(example: Shown): Shown {
  const { marks } = example;
  const text = example.text.replace(/\s/g, ' ');
  const start = text.lastIndexOf(' ', Math.max(0, (marks[0]?.[0] ?? 0) - EXCERPT / 3)) + 1;
  const kept = [...text.slice(start)].slice(0, EXCERPT).join('');
  const [before, after] = [start > 0 ? '…' : '', start + kept.length < text.length ? '…' : ''];
  const shift = before.length - start;
  return {
    ...example,
    text: before + kept + after,
    marks: marks
      .filter(([from, to]) => from >= start && to <= start + kept.length)
      .map(([from, to]) => [from + shift, to + shift]),
  };
}

/** What a report calls the name of a row, so that a position is never taken for an id. */
type RowNoun = 'id' | 'position';

export const rowNoun = ({ idColumn }: { idColumn?: string | null }): RowNoun =>
  idColumn ? 'id' : 'position';

/** All of a cue's rows, by whether it points correctly in them. */
export function cueRowList({ ids = [], hits }: Cue, noun: RowNoun): Block {
  const listed = (some: string[]): string => listSome(some, IDS_SHOWN) || 'none';
  const facts: [string, string][] = [
    [`${noun}s where it is correct`, listed(ids.slice(0, hits))],
    [`${noun}s where it is not`, listed(ids.slice(hits))],
  ];
  return { kind: 'facts', facts };
}

/** Rows that show a cue, with the cue marked. */
export function cueExamples({ examples }: Pick<Cue, 'examples'>, noun: RowNoun): Block {
  return {
    kind: 'quotes',
    quotes: examples.map((example) => ({
      label: `${noun} ${example.id} · ${example.label}`,
      spans: spansOf(example),
    })),
  };
}

export const describeGiveaway = ({
  by,
  pointsTo,
  hits,
  rows,
  expected,
}: AuditResult['giveaways'][number]): string =>
  `${by} → ${pointsTo}: ${withThousands(hits)} of ${withThousands(rows)} rows, ${fixed(expected, 0)} by chance`;
