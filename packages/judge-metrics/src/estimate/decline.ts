import { groupBy } from '@floor/core';
import { mean, resampleStratum, STRATUM_COLUMNS, sum } from '@floor/stats';
import type { Settings } from '../options.js';
import { type ScoredItem, scoredItems } from '../series/cells.js';
import type { Series } from '../series/series.js';
import { type Decline, resampleItems } from './estimate.js';
import { floorAtBest, isFloor, unitScores } from './floors.js';
import type { UnitScore } from './unit-mean.js';

const scoresIn = (items: readonly ScoredItem[]) =>
  items.flatMap(({ cells }) => cells.map(({ score }) => score));

function levels(scores: readonly number[], sums: Float64Array) {
  const observed = mean(scores);
  return {
    answers: scores.length,
    observed: { score: () => observed },
    resampled: { score: (row: number) => sums[row * STRATUM_COLUMNS]! / sums[row * STRATUM_COLUMNS + 3]! },
  };
}

/** `floor grade` names its decline floor. In another file any floor may be one. */
const mayDecline = (series: Series): boolean =>
  isFloor(series) && (series.name === 'floor:decline' || !series.sources.some(({ grading }) => grading));

/** Of several such systems, the one that the judge pays most. Its item draws are those of the candidates. */
function fromFloorSystem(peers: readonly Series[], settings: Settings): Decline | undefined {
  const [best] = peers
    .filter(mayDecline)
    .map((series) => ({ series, items: scoredItems(series, 'drop') }))
    .filter(({ items }) => items.length > 0)
    .sort((a, b) => mean(scoresIn(b.items)) - mean(scoresIn(a.items)));
  if (!best) return undefined;
  const sums = resampleItems({ series: best.series, settings }, best.items);
  const atBest = unitScores(floorAtBest(best.series));
  return { source: 'floor-system', system: best.series.name, atBest, ...levels(scoresIn(best.items), sums) };
}

/** The declined answers of all systems, resampled among themselves so that no resample is without one. */
function fromDeclinedRows(peers: readonly Series[], settings: Settings): Decline | undefined {
  const declined: UnitScore[] = [];
  for (const { unit, slots } of peers.flatMap(({ items }) => items)) {
    for (const orders of slots) {
      if (!orders.some(({ judgment }) => judgment?.declined)) continue;
      const scores = orders.map(({ score }) => score);
      if (scores.every((score) => score !== null)) declined.push({ unit, score: mean(scores) });
    }
  }
  if (declined.length === 0) return undefined;
  const units = [...groupBy(declined, ({ unit }) => unit).values()].map((rows) =>
    rows.map(({ score }) => score),
  );
  const values = Float64Array.from(units.flatMap((scores) => [sum(scores), 0, 0, scores.length]));
  const stratum = { name: '\0declined', units: units.length, runs: 1, values };
  const sums = resampleStratum(stratum, { ...settings, stream: '' });
  return { source: 'declined-rows', system: null, atBest: declined, ...levels(units.flat(), sums) };
}

/** The decline floor of series that share a judge and a reference. It has no default. */
export function findDecline(peers: readonly Series[], settings: Settings): Decline | undefined {
  if (settings.decline === undefined)
    return fromFloorSystem(peers, settings) ?? fromDeclinedRows(peers, settings);
  const given = { ratio: settings.decline };
  return { source: 'given', system: null, answers: null, observed: given, resampled: given, atBest: [] };
}
