import { groupBy } from '@floor/core';
import { orderWaves, type WaveChoice } from './cells.js';
import type { Attempt } from './observations.js';

function mostCellsFailed(attempts: readonly Attempt[]): boolean {
  const questionsIn = (some: readonly Attempt[]) => new Set(some.map(({ questionId }) => questionId)).size;
  return 2 * questionsIn(attempts.filter(({ text }) => text !== undefined)) < questionsIn(attempts);
}

/**
 * The waves that a verdict would speak for, in which most of an engine's cells got no answer. Such cells fall back on
 * an earlier wave or leave the test, so an outage would otherwise pass for no change.
 */
export function failedWaves(
  attempts: readonly Attempt[],
  { early, late }: WaveChoice,
  eachWave: boolean,
): string[] {
  if (attempts.every(({ text }) => text !== undefined)) return [];
  const failed = [...groupBy(attempts, ({ engine }) => engine).values()].flatMap((own) => {
    const names = [...orderWaves(own).waves.keys()];
    const last = late === undefined ? names.length - 1 : names.indexOf(late);
    const first = eachWave ? Math.min(last, names.indexOf(early ?? names[0]!) + 1) : last;
    const byWave = groupBy(own, ({ wave }) => wave);
    return names.slice(first, last + 1).filter((name) => mostCellsFailed(byWave.get(name)!));
  });
  return [...new Set(failed)];
}
