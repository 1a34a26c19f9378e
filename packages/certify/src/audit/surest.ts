import type { Benchmark } from '../benchmark/benchmark.js';
import { idsOf } from '../benchmark/ids.js';
import { type Example, excerpt } from '../cues/describe.js';
import type { BlindScore } from './blind.js';

const ROWS_LISTED = 20;

/** A row that the blind reader gets right, with its probability of the right answer. */
export interface SureRow extends Example {
  probability: number;
}

/** How many times likelier than chance the blind reader finds a row's own answer. */
export const probabilityOverChance = ({ probability = 0, chance = 1 }: BlindScore): number =>
  probability / chance;

/** The rows that the blind reader is surest of, which show a leak that no cue names. */
export function surestRows(benchmark: Benchmark, scores: readonly BlindScore[]): SureRow[] {
  const idAt = idsOf(benchmark);
  return [...scores.keys()]
    .sort((a, b) => probabilityOverChance(scores[b]!) - probabilityOverChance(scores[a]!) || a - b)
    .slice(0, ROWS_LISTED)
    .map((row) => {
      const { position, texts, answer } = benchmark.rows[row]!;
      const label = benchmark.classes[answer];
      const text = label === undefined ? texts[answer]! : texts.join('\n');
      const { probability = 0 } = scores[row]!;
      return { id: idAt(position), position, label: label ?? 'right', ...excerpt(text, []), probability };
    });
}
