import type { Absent } from '@floor/core';
import type { PlotBlock } from './report.js';

/** Colours for plots. They are the page's own variables, so that a plot follows light and dark. */
export const PALETTE = {
  accent: 'var(--floor-accent)',
  second: 'var(--floor-second)',
  good: 'var(--floor-good)',
  bad: 'var(--floor-bad)',
  unsure: 'var(--floor-unsure)',
  muted: 'var(--floor-muted)',
  faint: 'var(--floor-faint)',
} as const;

/** A legend from the colour of each label. With `drawn`, it has only the colours that occur there. */
export const legendOf = (
  colors: Record<string, string | Absent>,
  drawn?: readonly { color: string }[],
): PlotBlock['legend'] =>
  Object.entries(colors).flatMap(([label, color]) =>
    color && (drawn?.some((each) => each.color === color) ?? true) ? { label, color } : [],
  );
