import type * as Plotting from '@observablehq/plot';

// The parts of a plot that has one line for each name. Its data say which is theirs in `line`.

const LONGEST_LABEL = 36;

/** Names tend to differ at their ends, so the middle goes. */
function shorten(name: string): string {
  const letters = [...name];
  if (letters.length <= LONGEST_LABEL) return name;
  const half = LONGEST_LABEL / 2;
  return `${letters.slice(0, half).join('')}…${letters.slice(1 - half).join('')}`;
}

/** The size and the left axis. Lines go by position, since shortened names may be alike. */
export function linesFor(
  names: readonly (string | { name: string })[],
  lineHeight = 30,
): Plotting.PlotOptions {
  const labels = names.map((each) => shorten(typeof each === 'string' ? each : each.name));
  const tickFormat = (line: number): string => labels[line]!;
  return {
    height: 56 + lineHeight * names.length,
    marginLeft: 20 + 7 * labels.reduce((most, label) => Math.max(most, label.length), 4),
    marginRight: 24,
    marginTop: 8,
    y: { type: 'band', domain: [...names.keys()], tickFormat, tickSize: 0, label: null, padding: 0.3 },
  };
}

/** Data with the line of each, in order. */
export const onLines = <Row extends object>(rows: readonly Row[]): (Row & { line: number })[] =>
  rows.map((row, line) => ({ ...row, line }));

/** A dot at each `value`, on a bar from `low` to `high`. The colour is the data's own unless one is given. */
export const intervalMarks = (
  Plot: typeof Plotting,
  data: readonly object[],
  color = 'color',
  more: Pick<Plotting.DotOptions, 'dy' | 'fy' | 'r' | 'symbol'> = {},
): Plotting.Markish => [
  Plot.ruleY(data, { y: 'line', x1: 'low', x2: 'high', stroke: color, strokeWidth: 3, ...more }),
  Plot.dot(data, { y: 'line', x: 'value', fill: color, r: 5, ...more }),
];

export const DASHED = { strokeDasharray: '4 3' };
