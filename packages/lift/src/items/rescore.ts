import { countOf, optionName, refuse, sumOf } from '@floor/core';
import type { Solver } from '@floor/results';
import { mean, sum } from '@floor/stats';
import type { Join } from './join.js';
import { reranked, type Scored } from './rankings.js';
import type { ItemsResult } from './result.js';
import type { Votes } from './votes.js';

/** So many keys that all lose votes were not mended. */
const MANY_KEYS = 10;

/** Scores the stored picks under a benchmark's keys. Null if those are the logs' own. */
export function rescore(
  systems: readonly (Scored & { solver: Solver })[],
  tasks: readonly string[],
  votes: readonly Votes[],
  { items, placeOf }: Join,
  isReviewed: boolean,
): ItemsResult['rescored'] {
  const kept = items.map((item) => item !== undefined && !item.dropped);
  const isKey = (pick: string | undefined, at: number): boolean =>
    pick !== undefined && placeOf?.(pick, items[at]!) === items[at]!.key;
  const votesForKey = (at: number) =>
    sumOf(votes[at]!.wrong, (each) => (isKey(each.pick, at) ? each.votes : 0));
  const rekeyed = [...tasks.keys()].filter((at) => {
    if (!kept[at] || items[at]!.options.length < 2) return false;
    const logged = votes[at]!.key === undefined ? undefined : placeOf?.(votes[at]!.key, items[at]!);
    return logged === undefined ? votesForKey(at) > 0 : logged !== items[at]!.key;
  });
  if (rekeyed.length === 0 && kept.every(Boolean)) return null;
  const solved = sum(rekeyed.flatMap((at) => systems.map(({ scores }) => scores[at] || 0)));
  if (!isReviewed && rekeyed.length >= MANY_KEYS && sum(rekeyed.map(votesForKey)) < solved) {
    const message = `${countOf(rekeyed.length, 'key')} differ from the logs' and have fewer votes, so the options seem to have been moved. Give the file that the systems ran on, and any new keys with ${optionName('apply')}.`;
    refuse('options_moved', message, { option: 'benchmark' });
  }

  const scoresOf = (system: (typeof systems)[number]): Float64Array => {
    const { tasks: attempts } = system.solver;
    const hasPicks = [...attempts.values()].some((own) => own.some(({ pick }) => pick));
    const scores = system.scores.slice();
    for (const at of rekeyed.filter((each) => !Number.isNaN(scores[each]))) {
      const picks = attempts.get(tasks[at]!)!.filter(({ score }) => score !== null);
      // With no picks, an answer that was right is now wrong, and one that was wrong may be either.
      if (hasPicks) scores[at] = mean(picks.map(({ pick }) => Number(isKey(pick, at))));
      else scores[at] = scores[at] === 1 ? 0 : NaN;
    }
    return scores;
  };
  return {
    ...reranked(systems, (at) => kept[at]!, scoresOf),
    rekeyed: rekeyed.map((at) => tasks[at]!),
    dropped: tasks.filter((_, at) => !kept[at]),
  };
}
