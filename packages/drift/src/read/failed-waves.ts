import { groupBy } from '@floor/core';
import { orderWaves, type WaveChoice } from './cells.js';
import type { Attempt } from './observations.js';

const questionsIn = (attempts: readonly Attempt[]): number =>
  new Set(attempts.map(({ questionId }) => questionId)).size;

/** Where a failure may leave no row, a wave is taken to have asked as many questions as the early one. */
function mostQuestionsFailed(
  wave: readonly Attempt[],
  early: readonly Attempt[],
  eachWave: boolean,
): boolean {
  const mayLackRows = eachWave || wave.every(({ mayLackFailures }) => mayLackFailures);
  const asked = Math.max(questionsIn(wave), mayLackRows ? questionsIn(early) : 0);
  return 2 * questionsIn(wave.filter(({ text }) => text !== undefined)) < asked;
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
  const failed = [...groupBy(attempts, ({ engine }) => engine).values()].flatMap((own) => {
    const names = [...orderWaves(own).waves.keys()];
    if (names.length < 2) return [];
    const start = early ?? names[0]!;
    const last = late === undefined ? names.length - 1 : names.indexOf(late);
    const first = eachWave ? Math.min(last, names.indexOf(start) + 1) : last;
    const byWave = groupBy(own, ({ wave }) => wave);
    return names
      .slice(first, last + 1)
      .filter((name) => mostQuestionsFailed(byWave.get(name)!, byWave.get(start) ?? [], eachWave));
  });
  return [...new Set(failed)];
}
