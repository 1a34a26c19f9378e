import type { Report, Span } from '../report.js';
import { type BriefBlock, briefSections, splitCommands } from './outline.js';
import { visible, visibleLine } from './visible.js';

const MOST_ROWS = 25;
const MARKUP = /[\\`*[\]|~$#]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|:(?=\/\/)|(?<=www)\./giu;
// GitHub finds mentions, issue numbers and emoji after it has undone escapes, so a word joiner breaks them.
const REFERENCE = /@(?=\w)|#(?=\d)|:(?=[\w+-]{1,40}:)|\bGH-(?=\d)/gi;

/** Text that GitHub Flavored Markdown shows as it is, on one line of the source. */
function escape(text: string): string {
  return visible(text)
    .replaceAll('&', '&amp;')
    .replaceAll('<', '&lt;')
    .replaceAll('>', '&gt;')
    .replace(MARKUP, '\\$&')
    .replace(REFERENCE, '$&&NoBreak;')
    .replaceAll('\n', '<br>');
}

/** Keeps the start of a line from opening a list, a rule or a code block. */
const paragraph = (markdown: string): string =>
  markdown
    .trim()
    .replace(/^(?:\+(?=\s|$)|-(?![\d.]))/, '\\$&')
    .replace(/^(\d+)([.)])(?=\s|$)/, '$1\\$2');

const line = (text: string): string => escape(visibleLine(text)).trim();
const list = (items: string[]): string => items.map((item) => `- ${paragraph(item)}`).join('\n');
const tableRow = (cells: string[]): string => `| ${cells.join(' | ')} |`;

function fenceFor(code: string, shortest: number): string {
  const runs: string[] = code.match(/`+/g) ?? [];
  return '`'.repeat(runs.reduce((length, run) => Math.max(length, run.length + 1), shortest));
}

const TAGS = { cue: 'b', added: 'ins', removed: 'del' } as const;
const span = ({ text, mark }: Span): string =>
  mark ? `<${TAGS[mark]}>${escape(text)}</${TAGS[mark]}>` : escape(text);

/** Joins unmarked neighbours, so that markup cut in two is still seen whole. */
function joinPlain(spans: Span[]): Span[] {
  const joined: Span[] = [];
  for (const next of spans) {
    const last = joined.at(-1);
    if (last && !last.mark && !next.mark) last.text += next.text;
    else joined.push({ ...next });
  }
  return joined;
}

function blockMarkdown(block: BriefBlock): string {
  switch (block.kind) {
    case 'text':
      return paragraph(escape(block.text));
    case 'note':
      return `<sub>${escape(block.text)}</sub>`;
    case 'list':
      return list(block.items.map(escape));
    case 'facts':
      return list(block.facts.map(([label, value]) => `**${line(label)}:** ${escape(value)}`));
    case 'table':
      return [
        tableRow(block.columns.map(({ title }) => escape(title))),
        tableRow(block.columns.map(({ align }) => (align === 'right' ? '--:' : ':--'))),
        ...block.rows.map((row) => tableRow(row.map(escape))),
      ].join('\n');
    case 'command': {
      const fence = fenceFor(block.text, 3);
      return `${fence}sh\n${visible(block.text)}\n${fence}`;
    }
    case 'quotes':
      return block.quotes
        .map(({ label, spans }) => `> **${line(label)}:** ${joinPlain(spans).map(span).join('')}`)
        .join('\n\n');
  }
}

function stepMarkdown(step: string): string {
  return splitCommands(step)
    .map(({ text, isCommand }) => {
      if (!isCommand) return escape(text);
      const fence = fenceFor(text, 1);
      const space = fence.length > 1 ? ' ' : '';
      return fence + space + visibleLine(text) + space + fence;
    })
    .reduce(
      (joined, part) => (joined.endsWith('`') && part.startsWith('`') ? `${joined} ${part}` : joined + part),
      '',
    );
}

/**
 * A report as a pull-request summary. Nothing in users' text becomes markup, a link or a mention.
 *
 * @example
 * renderMarkdown(auditReport(result)); // for a pull request
 */
export function renderMarkdown(report: Report): string {
  const section = (title: string, parts: string[]): string[] =>
    parts.some(Boolean) ? [`### ${line(title)}`, ...parts.filter(Boolean)] : [];
  const parts = [
    `## ${line(report.verdict.label)}: ${line(report.title)}`,
    paragraph(escape(report.verdict.summary)),
    ...section('Warnings', [list(report.warnings.map(({ message }) => escape(message)))]),
    ...briefSections(report, MOST_ROWS).flatMap(({ title, blocks }) =>
      section(title, blocks.map(blockMarkdown)),
    ),
    ...section('What to do next', [list(report.next.map(stepMarkdown))]),
  ];
  return `${parts.join('\n\n')}\n`;
}
