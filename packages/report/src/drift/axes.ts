import type { ScaleOptions } from '@observablehq/plot';

const LONGEST_LABEL = 24;
const MOST_TICKS = 13;

function shortened(name: string): string {
  const characters = [...name];
  return characters.length > LONGEST_LABEL ? `${characters.slice(0, LONGEST_LABEL - 1).join('')}…` : name;
}

/** Waves in order, with as many of their names as fit. */
export function waveAxis(waves: readonly string[]): ScaleOptions {
  const step = Math.ceil(waves.length / MOST_TICKS);
  return {
    domain: waves,
    label: null,
    ticks: waves.filter((_, index) => index % step === 0),
    tickFormat: shortened,
    tickRotate: waves.length > 4 ? -35 : 0,
  };
}
