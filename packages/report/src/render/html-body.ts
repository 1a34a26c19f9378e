import type { Block, PlotBlock, Report, Span } from '../report.js';
import { splitCommands } from './outline.js';
import { drawPlot } from './plot.js';
import { escapeMarkup as escape } from './visible.js';

/** How to draw a report inside another page. */
export interface BodyOptions {
  /** The document that plots are drawn with. Nothing is added to it. */
  document: Document;
  /** The level of the report's title, 1 unless the page has a title of its own. */
  headingLevel?: 1 | 2 | 3;
  /** The markup for a command in a next step, such as a link; undefined leaves it as code. */
  commandHtml?: (command: string) => string | undefined;
}

// A column with a longer cell keeps a readable width on a phone.
const SENTENCE_LENGTH = 40;
const TAGS = { cue: 'mark', added: 'ins', removed: 'del' } as const;

const span = ({ text, mark }: Span): string =>
  mark ? `<${TAGS[mark]}>${escape(text)}</${TAGS[mark]}>` : escape(text);
const items = (markup: string[]): string => markup.map((item) => `<li>${item}</li>`).join('');

/** What may be wider than the page scrolls by itself, and the keyboard can reach it. */
const scrollable = (label: string, markup: string): string =>
  `<div class="floor-scroll" role="group" tabindex="0" aria-label="${escape(label)}">${markup}</div>`;

function tableHtml({ columns, rows }: Extract<Block, { kind: 'table' }>): string {
  const classes = columns.map(({ align }, column) => {
    if (align === 'right') return ' class="floor-number"';
    return rows.some((row) => (row[column] ?? '').length > SENTENCE_LENGTH) ? ' class="floor-sentence"' : '';
  });
  const classOf = (column: number): string => classes[column] ?? '';
  const head = columns.map(({ title }, column) =>
    title ? `<th scope="col"${classOf(column)}>${escape(title)}</th>` : '<td></td>',
  );
  const body = rows.map(
    (row) => `<tr>${row.map((cell, column) => `<td${classOf(column)}>${escape(cell)}</td>`).join('')}</tr>`,
  );
  return scrollable(
    `Table: ${columns.map(({ title }) => title).join(', ')}`,
    `<table><thead><tr>${head.join('')}</tr></thead><tbody>${body.join('\n')}</tbody></table>`,
  );
}

async function plotHtml(block: PlotBlock, document: Document): Promise<string> {
  const legend = (block.legend ?? []).map(
    ({ label, color }) =>
      `<svg width="10" height="10" aria-hidden="true"><rect width="10" height="10" rx="2" fill="${escape(color)}"></rect></svg>${escape(label)}`,
  );
  return [
    `<figure class="floor-figure"><p class="floor-figure-title">${escape(block.title)}</p>`,
    legend.length > 0 ? `<ul class="floor-legend">${items(legend)}</ul>` : '',
    scrollable(`Plot: ${block.title}`, await drawPlot(block, document)),
    `<figcaption>${escape(block.caption)}</figcaption></figure>`,
  ].join('');
}

async function blockHtml(block: Block, document: Document): Promise<string> {
  switch (block.kind) {
    case 'text':
      return `<p>${escape(block.text)}</p>`;
    case 'note':
      return `<p class="floor-note">${escape(block.text)}</p>`;
    case 'list':
      return `<ul>${items(block.items.map(escape))}</ul>`;
    case 'facts':
      return `<dl>${block.facts.map(([label, value]) => `<dt>${escape(label)}</dt><dd>${escape(value)}</dd>`).join('')}</dl>`;
    case 'table':
      return tableHtml(block);
    case 'command':
      return `<pre><code>${escape(block.text)}</code></pre>`;
    case 'quotes': {
      const quotes = block.quotes.map(
        ({ label, spans }) =>
          `<figure><figcaption>${escape(label)}</figcaption><blockquote dir="auto">${spans.map(span).join('')}</blockquote></figure>`,
      );
      return `<div class="floor-quotes${block.sideBySide ? ' floor-side-by-side' : ''}">${quotes.join('')}</div>`;
    }
    case 'details':
      return `<details><summary>${escape(block.summary)}</summary>${await blocksHtml(block.blocks, document)}</details>`;
    case 'plot':
      return plotHtml(block, document);
  }
}

async function blocksHtml(blocks: Block[], document: Document): Promise<string> {
  const parts: string[] = [];
  for (const block of blocks) parts.push(await blockHtml(block, document));
  return parts.join('\n');
}

// A flag is set as code, so that a line never breaks at its dashes.
const proseHtml = (text: string): string =>
  escape(text).replace(/(?<=^|[\s(])--[a-z][a-z-]{0,30}/g, '<code class="floor-flag">$&</code>');

const stepHtml = (step: string, commandHtml: BodyOptions['commandHtml']): string =>
  splitCommands(step)
    .map(({ text, isCommand }) =>
      isCommand ? (commandHtml?.(text) ?? `<code>${escape(text)}</code>`) : proseHtml(text),
    )
    .join('');

/**
 * A report as one `<article class="floor-report">`, with no script and no inline style. It needs `REPORT_STYLES`.
 *
 * @example
 * element.innerHTML = await renderHtmlBody(report, { document, headingLevel: 2 });
 */
export async function renderHtmlBody(
  report: Report,
  { document, headingLevel = 1, commandHtml }: BodyOptions,
): Promise<string> {
  const heading = (level: number, title: string): string => `<h${level}>${escape(title)}</h${level}>`;
  const section = (title: string, markup: string): string =>
    `<section>${heading(headingLevel + 1, title)}\n${markup}</section>`;
  const { label, tone, summary } = report.verdict;

  const parts = [
    `<header>${heading(headingLevel, report.title)}<div class="floor-verdict floor-${tone}">`,
    `<p class="floor-verdict-label">${escape(label)}</p><p>${escape(summary)}</p></div></header>`,
  ];
  if (report.warnings.length > 0) {
    const warnings = items(report.warnings.map(({ message }) => escape(message)));
    parts.push(section('Warnings', `<ul class="floor-warnings">${warnings}</ul>`));
  }
  const [open, folded]: [string[], string[]] = [[], []];
  for (const { title, blocks, pageOnly } of report.sections.filter((each) => each.blocks.length > 0)) {
    const markup = await blocksHtml(blocks, document);
    if (pageOnly) folded.push(`<details><summary>${escape(title)}</summary>${markup}</details>`);
    else open.push(section(title, markup));
  }
  const steps = items(report.next.map((step) => stepHtml(step, commandHtml)));
  parts.push(
    ...open.toSpliced(1, 0, ...(steps ? [section('What to do next', `<ul>${steps}</ul>`)] : [])),
    ...(folded.length > 0 ? [section('In detail', folded.join('\n'))] : []),
  );
  return `<article class="floor-report">\n${parts.join('\n')}\n</article>`;
}
