import type { ScaleOptions } from '@observablehq/plot';

const LONGEST_LABEL = 36;

/** Names tend to differ at their ends, so the middle goes. */
function shorten(name: string): string {
  const letters = [...name];
  if (letters.length <= LONGEST_LABEL) return name;
  const half = LONGEST_LABEL / 2;
  return `${letters.slice(0, half).join('')}…${letters.slice(1 - half).join('')}`;
}

/** The left margin, in pixels, that a plot needs for these labels. */
export const marginFor = (labels: readonly string[]): number =>
  20 + 7 * labels.reduce((most, label) => Math.max(most, label.length), 4);

/** A plot's left axis, with one line per name. Lines go by position, since shortened names may be alike. */
export function nameAxis(names: readonly string[]): { marginLeft: number; y: ScaleOptions } {
  const labels = names.map(shorten);
  return {
    marginLeft: marginFor(labels),
    y: {
      type: 'band',
      domain: [...names.keys()],
      tickFormat: (line: number) => labels[line]!,
      tickSize: 0,
      label: null,
    },
  };
}
