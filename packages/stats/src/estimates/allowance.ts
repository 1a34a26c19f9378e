// An allowance for total failures of one system, or triumphs of the other, that a sample was too small to show.

import { sum } from '../describe.js';
import { exp, log } from '../elementary.js';
import type { Interval } from '../interval.js';
import { solveChance } from '../root.js';
import { incompleteBeta } from '../student.js';
import type { Units } from './bounded-sample.js';

/** A unit counts as one if its gain is this much of the room away from the mean. */
const OF_THE_ROOM = 0.75;

/** The share of `size` units in which such an event was seen, and what one costs the mean. */
export interface RareEvent {
  size: number;
  seen: number;
  cost: number;
}

function eventIn(strata: readonly Units[], end: keyof Interval, side: number): RareEvent {
  const sign = end === 'low' ? -1 : 1;
  const whole = sum(strata.map(({ share }) => share));
  let [seen, loss, room, width, squares] = [0, 0, 0, 0, 0];
  for (const { gains, weights, mean, share, size, room: rooms } of strata) {
    const [part, own] = [share / whole, rooms[end][side]!];
    const least = OF_THE_ROOM * own.mean + 1e-12;
    for (let i = 0; own.width > 0 && i < gains.length; i++) {
      const distance = sign * (gains[i]! - mean);
      if (distance <= least) continue;
      const weight = part * (weights?.[i] ?? 1 / gains.length);
      seen += weight;
      loss += weight * distance;
    }
    room += part * own.mean;
    width += part * own.width;
    squares += (part * part) / size;
  }
  // An event is as far from the mean as those that were seen, and one more that takes all the room.
  const distance = (loss + squares * Math.min(room, width * (1 - seen))) / (seen + squares);
  return { size: 1 / squares, seen, cost: (whole * distance) / (1 - seen) };
}

/** The events that could move one end: in all strata together, and in each alone. */
export function rareEvents(strata: readonly Units[], end: keyof Interval): RareEvent[] {
  const groups = strata.length > 1 ? [strata, ...strata.map((units) => [units])] : [strata];
  return groups
    .flatMap((group) => [0, 1].map((side) => eventIn(group, end, side)))
    .filter(({ cost }) => cost > 1e-12);
}

/** The chance of so few events, were there enough to move the mean this far. With weights, as Korn and Graubard (1998) have it. */
export function chanceOfSoFew({ size, seen, cost }: RareEvent, distance: number): number {
  const rate = seen + distance / cost;
  if (rate >= 1) return 0;
  return seen === 0
    ? exp(size * log(1 - rate))
    : incompleteBeta(1 - rate, rate, size * (1 - seen), size * seen + 1);
}

/** How far the events could move the mean, by Clopper and Pearson's (1934) upper limit on their share. */
export const allowanceFor = (events: readonly RareEvent[], level: number): number =>
  Math.max(
    0,
    ...events.map((event) =>
      event.seen === 0
        ? event.cost * (1 - exp(log(level) / event.size))
        : -solveChance((less) => chanceOfSoFew(event, -less), level, event.cost * (event.seen - 1), 0),
    ),
  );
