import type { Report, Span } from '../report.js';
import { type BriefBlock, briefSections, splitCommands } from './outline.js';
import { factLines, tableLines } from './text-table.js';
import { visible, visibleLine } from './visible.js';
import { wrap } from './wrap.js';

/** What the terminal can show. */
export interface TextOptions {
  /** Whether to use ANSI colours. They add emphasis only: the words are the same without them. */
  color: boolean;
  /** The terminal's columns. Commands, paths and hashes are never broken, so they may run past it. */
  width: number;
  /** Shows every section, and not only what fits a screen. */
  verbose?: boolean | undefined;
}

const STYLES = { bold: '1', dim: '2', command: '36', good: '1;32', bad: '1;31', unsure: '1;33' } as const;
type Paint = (style: keyof typeof STYLES) => (text: string) => string;

const BRACKETS = { cue: ['«', '»'], added: ['{+', '+}'], removed: ['[-', '-]'] } as const;
const INDENT = '  ';
/** A section of one line, with its title, is always worth its room. */
const ONE_LINE = 3;
const SCREEN = { lines: 26, rows: 12 };

const bracketed = ({ text, mark }: Span): string => (mark ? BRACKETS[mark].join(text) : text);
const indented = (lines: string[]): string[] => lines.map((line) => line && INDENT + line);
const bulleted = (bullet: string, lines: string[]): string[] =>
  lines.map((line, index) => (index === 0 ? `${bullet} ` : INDENT) + line);

function blockLines(block: BriefBlock, width: number, paint: Paint): string[] {
  switch (block.kind) {
    case 'text':
      return wrap(visible(block.text), width);
    case 'note':
      return wrap(visible(block.text), width).map(paint('dim'));
    case 'list':
      return block.items.flatMap((item) => bulleted('-', wrap(visible(item), width - INDENT.length)));
    case 'facts':
      return factLines(block.facts, width, paint('dim'));
    case 'table':
      return tableLines(block, width, paint('dim'));
    case 'command':
      return visible(block.text).split('\n').map(paint('command'));
    case 'quotes':
      return block.quotes.flatMap(({ label, spans }) => [
        ...wrap(visibleLine(label), width).map(paint('dim')),
        ...wrap(visible(spans.map(bracketed).join('')), width - 2).map(
          (line) => `${paint('dim')('│')} ${line}`,
        ),
      ]);
  }
}

/** A command gets a line to itself, so that it can be copied. A flag in backticks stays in its sentence. */
function stepLines(step: string, width: number, paint: Paint): string[] {
  const lines: string[] = [];
  let prose = '';
  const endProse = (): void => {
    const sentence = (lines.length > 0 ? prose.replace(/^[.,;](?= |$)/, '') : prose).trim();
    if (sentence) for (const line of wrap(sentence, width)) lines.push(line);
    prose = '';
  };
  for (const { text, isCommand } of splitCommands(visible(step))) {
    if (isCommand && text.startsWith('floor ')) {
      endProse();
      lines.push((lines.length > 0 ? INDENT : '') + paint('command')(text));
    } else prose += isCommand ? `\`${text}\`` : text;
  }
  endProse();
  return lines;
}

/**
 * A report for a terminal: the verdict and its warnings, as much of the evidence as fits a screen, and the next step.
 *
 * @example
 * console.log(renderText(auditReport(result), { color: false, width: 100 }));
 */
export function renderText(report: Report, options: TextOptions): string {
  const width = Math.max(24, options.width || 80);
  const inner = width - INDENT.length;
  const paint: Paint = (style) => (text) =>
    options.color && text ? `\u001b[${STYLES[style]}m${text}\u001b[0m` : text;
  const section = (title: string, lines: string[]): string[] =>
    lines.length === 0 ? [] : ['', ...wrap(visibleLine(title), width).map(paint('bold')), ...indented(lines)];

  const label = visibleLine(report.verdict.label);
  const heading = wrap(`${label}  ${visibleLine(report.title)}`, width);
  const head = [
    heading[0]!.replace(label, paint(report.verdict.tone)),
    ...heading.slice(1),
    ...wrap(visible(report.verdict.summary), width),
    ...report.warnings.flatMap(({ message }) =>
      bulleted(paint('unsure')('!'), wrap(visible(message), inner)),
    ),
  ];
  const evidence = briefSections(report, options.verbose ? Infinity : SCREEN.rows).map(
    ({ title, blocks }) => {
      const shown = blocks.filter(({ kind }) => options.verbose === true || kind !== 'note');
      return section(title, shown.flatMap((block) => ['', ...blockLines(block, inner, paint)]).slice(1));
    },
  );
  if (options.verbose) {
    const steps = report.next.flatMap((step) => bulleted('-', stepLines(step, inner - 2, paint)));
    return joined([...head, ...evidence.flat(), ...section('What to do next', steps)]);
  }

  const hasMore = report.sections.some(({ pageOnly }) => pageOnly) || report.next.length > 1;
  const foot = [
    ...report.next.slice(0, 1).flatMap((step) => stepLines(`Next: ${step}`, width, paint)),
    ...(hasMore ? wrap('All of it: --verbose, or --html report.html', width).map(paint('dim')) : []),
  ];
  // What is left out must be on offer, and the first section is the evidence for the verdict.
  const room = hasMore ? SCREEN.lines - head.length - foot.length - 1 : Infinity;
  const fitting = evidence.reduce(
    (lines, more) =>
      lines.length === 0 || more.length <= ONE_LINE || lines.length + more.length <= room
        ? [...lines, ...more]
        : lines,
    [],
  );
  return joined([...head, ...fitting, ...(foot.length > 0 ? ['', ...foot] : [])]);
}

const joined = (lines: readonly string[]): string => `${lines.map((line) => line.trimEnd()).join('\n')}\n`;
