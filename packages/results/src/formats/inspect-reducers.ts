import { groupBy } from '@floor/core';
import { median } from '@floor/stats';

/** The chance that k of these repeats, drawn without replacement, all have the property that `count` of them have. */
function allOf(count: number, repeats: number, k: number): number {
  let chance = 1;
  for (let drawn = 0; drawn < Math.min(k, repeats); drawn++)
    chance *= Math.max(0, count - drawn) / (repeats - drawn);
  return chance;
}

/** One task's score from its epochs, as Inspect's reducer of this name gives it. */
export function reduceEpochs(reducer: string, scores: number[]): number {
  const [, name, count = '1'] = /^(.*?)(?:_(\d+))?$/.exec(reducer) ?? [];
  const passes = scores.filter((score) => score >= 1).length;
  if (name === 'max') return scores.reduce((most, score) => Math.max(most, score));
  if (name === 'median') return median(scores);
  if (name === 'mode')
    return [...groupBy(scores, (score) => score)].sort(([, a], [, b]) => b.length - a.length)[0]![0];
  if (name === 'at_least') return Number(passes >= Number(count));
  if (name === 'pass_at') return 1 - allOf(scores.length - passes, scores.length, Number(count));
  return name === 'pass_k' ? allOf(passes, scores.length, Number(count)) : NaN;
}
