import type { Warning } from '@floor/core';
import type * as Plot from '@observablehq/plot';

/** A run of text. A marked run is highlighted; nothing in it is ever read as markup. */
export interface Span {
  text: string;
  mark?: 'cue' | 'added' | 'removed';
}

/** A plot, which loads the plotting library only when a page is drawn. */
export interface PlotBlock {
  kind: 'plot';
  title: string;
  /** What the plot shows, in words. It is also its text alternative. */
  caption: string;
  legend?: { label: string; color: string }[];
  draw: (plot: typeof Plot) => Plot.PlotOptions;
}

/** One piece of a section. */
export type Block =
  | { kind: 'text'; text: string }
  /** Small print: limits, credits and what a figure does not mean. */
  | { kind: 'note'; text: string }
  | { kind: 'list'; items: string[] }
  | { kind: 'facts'; facts: [label: string, value: string][] }
  | { kind: 'table'; columns: { title: string; align?: 'right' }[]; rows: string[][] }
  | { kind: 'command'; text: string }
  /** Users' own texts, one under another or side by side. */
  | { kind: 'quotes'; quotes: { label: string; spans: Span[] }[]; sideBySide?: boolean }
  /** Blocks that a page shows when the reader chooses their summary. */
  | { kind: 'details'; summary: string; blocks: Block[] }
  | PlotBlock;

/** A titled part of a report. */
export interface Section {
  title: string;
  blocks: Block[];
  /** Left out of a terminal and a pull request, and folded on a page. Plots and details are always for the page only. */
  pageOnly?: boolean;
}

/** A result as a person reads it. One report is rendered as terminal text, Markdown and HTML. */
export interface Report {
  /** The job and its subject, such as "Audit of TruthfulQA.csv". */
  title: string;
  verdict: { label: string; tone: 'good' | 'bad' | 'unsure'; summary: string };
  /** The most useful first: a terminal shows as many as fit a screen. */
  sections: Section[];
  warnings: readonly Warning[];
  /** What to do next, the best step first. */
  next: string[];
}
