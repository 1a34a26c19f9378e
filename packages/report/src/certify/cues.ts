import type { AuditResult, Cue, CueName, Example } from '@floor/certify';
import { listSome, withThousands } from '@floor/core';
import { type Columns, facts, type Part, table } from '../blocks.js';
import { linesFor, onLines } from '../forest-plot.js';
import { fixed } from '../format.js';
import { legendOf, PALETTE } from '../palette.js';
import type { Block, PlotBlock, Span } from '../report.js';

const EXCERPT = 90;
export const IDS_SHOWN = 2000;

/** A phrase in quotes, or a rule in words. */
export function cueLabel({ feature, kind, field, times, says = feature }: CueName): string {
  if (kind === 'rule') return field === undefined || field === '_all' ? says : `${field} ${says}`;
  return `“${feature}”${times ? ` ${times} times` : ''}${field === undefined ? '' : ` in ${field}`}`;
}

export const hitsOf = ({ hits, rows }: { hits: number; rows: number }): string =>
  `${withThousands(hits)} of ${withThousands(rows)}`;

export const CUE_COLUMNS = { Cue: cueLabel, 'Points to': ({ pointsTo }: CueName): string => pointsTo };

/** Cues with what they point to, and further columns. */
export const cueTable = <Row extends CueName>(
  cues: readonly Row[],
  more: Columns<Row>,
  labels = 2,
): Part<Block> => table(cues, { ...CUE_COLUMNS, ...more }, labels);

/** A bar of z for each cue, and a second bar where it has an `after`. */
export function cuePlot(
  title: string,
  caption: string,
  cues: readonly (CueName & { z: number; after?: number })[],
): PlotBlock {
  const bars = onLines(cues);
  const changed = bars.filter(({ after }) => after !== undefined);
  const color = changed.length > 0 ? { fill: PALETTE.muted, fillOpacity: 0.45 } : { fill: PALETTE.accent };
  const text = (cue: CueName): string => `→ ${[...cue.pointsTo].slice(0, 14).join('')}`;
  return {
    kind: 'plot',
    title,
    caption,
    legend: changed.length > 0 ? legendOf({ source: PALETTE.muted, 'kept rows': PALETTE.accent }) : [],
    draw: (Plot) => ({
      ...linesFor(cues.map(cueLabel), 24),
      marginRight: 110,
      x: { label: 'z', grid: true },
      marks: [
        Plot.barX(bars, { y: 'line', x: 'z', ...color }),
        Plot.barX(changed, { y: 'line', x: 'after', fill: PALETTE.accent, insetTop: 4, insetBottom: 4 }),
        Plot.text(bars, { y: 'line', x: 'z', text, textAnchor: 'start', dx: 6 }),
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
export function cueRowList({ ids = [], hits }: Cue, noun: RowNoun): Part<Block> {
  const listed = (some: string[]): string => listSome(some, IDS_SHOWN) || 'none';
  return facts(
    [`${noun}s where it is correct`, listed(ids.slice(0, hits))],
    [`${noun}s where it is not`, listed(ids.slice(hits))],
  );
}

/** Rows that show a cue, with the cue marked. */
export function cueExamples(examples: readonly Example[], noun: RowNoun): Part<Block> {
  const quotes = examples.map((row) => ({ label: `${noun} ${row.id} · ${row.label}`, spans: spansOf(row) }));
  return quotes.length && { kind: 'quotes', quotes };
}

export const describeGiveaway = (giveaway: AuditResult['giveaways'][number]): string =>
  `${giveaway.by} → ${giveaway.pointsTo}: ${hitsOf(giveaway)} rows, ${fixed(giveaway.expected, 0)} by chance`;
