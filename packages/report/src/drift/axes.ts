import type { ScaleOptions } from '@observablehq/plot';
import { truncate } from '@floor/core';

const LONGEST_LABEL = 24;
const MOST_TICKS = 13;

/** Waves in order, with as many of their names as fit. */
export function waveAxis(waves: readonly string[]): ScaleOptions {
  const step = Math.ceil(waves.length / MOST_TICKS);
  return {
    domain: waves,
    label: null,
    ticks: waves.filter((_, index) => index % step === 0),
    tickFormat: (wave: string) => truncate(wave, LONGEST_LABEL),
    tickRotate: waves.length > 4 ? -35 : 0,
  };
}
