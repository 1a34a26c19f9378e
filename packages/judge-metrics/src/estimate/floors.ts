import { boundedMean, clearsBar, mean } from '@floor/stats';
import type { BestFloor, Summary, SystemResult } from '../result.js';
import { type ScoredItem, scoredItems } from '../series/cells.js';
import { rowsOf, type Series } from '../series/series.js';
import { holding, meanOfUnits, type UnitScore } from './unit-mean.js';

export const unitScores = (items: readonly ScoredItem[]): UnitScore[] =>
  items.map(({ item, cells }) => ({ unit: item.unit, score: mean(cells.map(({ score }) => score)) }));

export const isFloor = ({ role, hasScores }: Series): boolean => role === 'floor' && hasScores;

/** The items that a floor was judged on. A failed judgment of a floor must not help anybody, so it is at its best. */
export const floorAtBest = (floor: Series): ScoredItem[] =>
  scoredItems(floor, 'best').filter(({ item }) => rowsOf(item).length > 0);

/** Whether some items score above a floor: paired on the floor's items, or apart if it has items of its own. */
export function beatsFloor(items: readonly ScoredItem[], floor: Series): boolean {
  const theirs = floorAtBest(floor);
  if (items.length === 0 || theirs.length === 0) return false;
  const [own, free] = [unitScores(items), unitScores(theirs)];
  const freeById = new Map(theirs.map(({ item }, index) => [item.id, free[index]!.score]));
  const shared = [...items.keys()].filter((index) => freeById.has(items[index]!.item.id));
  const scale = { low: 0, high: floor.span };
  if (shared.length > 0) {
    const values = shared.map((index) => own[index]!.score);
    const baseline = shared.map((index) => freeById.get(items[index]!.item.id)!);
    const [range, clusters] = [holding(scale, [...values, ...baseline]), shared.map((at) => own[at]!.unit)];
    return clearsBar({ interval: boundedMean({ values, baseline, range, clusters }) }, 0);
  }
  return clearsBar({ interval: meanOfUnits(own, scale) }, meanOfUnits(free, scale).high);
}

/** Of the systems that share a judge and a reference, the floor that is paid most, or else wins most. */
export function bestFloorOf(
  peers: readonly (Summary & Pick<SystemResult, 'name' | 'role'>)[],
): BestFloor | null {
  const [best] = peers
    .filter(({ role, items }) => role === 'floor' && items > 0)
    .sort((a, b) => (b.mean ?? b.winRate!.value) - (a.mean ?? a.winRate!.value));
  if (!best) return null;
  const { name, mean, floorAdjusted, raw, winRate } = best;
  return { system: name, mean, floorAdjusted, raw, winRate };
}
