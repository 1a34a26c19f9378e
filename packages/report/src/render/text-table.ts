import type { Block } from '../report.js';
import { visibleLine } from './visible.js';
import { displayWidth, pad, wrap } from './wrap.js';

const GAP = '  ';
const NARROWEST_COLUMN = 12;

const widest = (texts: readonly string[]): number =>
  texts.reduce((width, text) => Math.max(width, displayWidth(text)), 0);

/** Labels and values in two columns. A long value wraps under itself. */
export function factLines(
  facts: readonly (readonly [string, string])[],
  width: number,
  dim: (text: string) => string,
): string[] {
  const labelWidth = widest(
    facts.map(([label]) => visibleLine(label)).filter((label) => label.length < width / 2),
  );
  return facts.flatMap(([rawLabel, value]) => {
    const label = visibleLine(rawLabel);
    const lines = wrap(visibleLine(value), Math.max(NARROWEST_COLUMN, width - labelWidth - GAP.length));
    const under = (line: string): string => ' '.repeat(labelWidth) + GAP + line;
    return displayWidth(label) > labelWidth
      ? [...wrap(label, width).map(dim), ...lines.map(under)]
      : [dim(pad(label, labelWidth)) + GAP + lines[0]!, ...lines.slice(1).map(under)];
  });
}

/** Narrows the widest columns until the table fits, or until none can give more. */
function fitColumns(natural: readonly number[], least: readonly number[], room: number): number[] {
  const widths = natural.map((width, column) => Math.max(least[column]!, Math.min(width, room)));
  for (let excess = widths.reduce((sum, width) => sum + width, 0) - room; excess > 0; excess--) {
    const spare = widths.map((width, column) => (width > least[column]! ? width : 0));
    const most = Math.max(...spare);
    if (most === 0) break;
    widths[spare.indexOf(most)] = most - 1;
  }
  return widths;
}

/** An aligned table. Text and titles wrap, figures never do, and a table that cannot fit is set row by row. */
export function tableLines(
  table: Extract<Block, { kind: 'table' }>,
  width: number,
  dim: (text: string) => string,
): string[] {
  const titles = table.columns.map(({ title }) => visibleLine(title));
  const rows = table.rows.map((row) => titles.map((_, column) => visibleLine(row[column] ?? '')));
  const cells = titles.map((_, column) => rows.map((row) => row[column]!));
  const natural = titles.map((title, column) => Math.max(displayWidth(title), widest(cells[column]!)));
  const least = table.columns.map(({ align }, column) =>
    Math.max(
      widest(wrap(titles[column]!, 6)),
      widest(cells[column]!.flatMap((cell) => (align === 'right' ? cell : wrap(cell, NARROWEST_COLUMN)))),
    ),
  );
  const room = width - GAP.length * (titles.length - 1);
  const widths = fitColumns(natural, least, room);

  if (widths.reduce((sum, each) => sum + each, 0) > room) {
    const asFacts = (row: string[]): [string, string][] => row.map((cell, column) => [titles[column]!, cell]);
    return rows.flatMap((row) => ['', ...factLines(asFacts(row), width, dim)]).slice(1);
  }

  const rowLines = (row: string[]): string[] => {
    const wrapped = row.map((cell, column) => wrap(cell, widths[column]!));
    return Array.from({ length: Math.max(...wrapped.map((lines) => lines.length)) }, (_, line) =>
      wrapped
        .map((lines, column) => pad(lines[line] ?? '', widths[column]!, table.columns[column]!.align))
        .join(GAP)
        .trimEnd(),
    );
  };
  const rule = widths.map((each) => '─'.repeat(each)).join(GAP);
  return [...[...rowLines(titles), rule].map(dim), ...rows.flatMap(rowLines)];
}
