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
