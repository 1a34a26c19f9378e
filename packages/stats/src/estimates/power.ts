import { sum } from '../describe.js';
import type { Interval } from '../interval.js';
import { normalCdf } from '../normal.js';
import { solveChance } from '../root.js';
import { studentCriticalValue } from '../student.js';
import { allowanceFor, type RareEvent, rareEvents } from './allowance.js';
import { errorOf } from './sample-mean.js';
import { type Samples, strataOf } from './bounded-sample.js';

const LEVEL = 0.05;
const CRITICAL_Z = 1.959964;
const USUAL_POWER = 0.8;
const MOST_TASKS = 1e12;

/** How a mean varies, for one task. @internal */
export interface Spread {
  /** The variance of the mean, times the tasks. */
  variance: number;
  /** The independent units that a task is worth. */
  units: number;
  /** For paired passes and fails, the gain on a task that turns. */
  step: number | undefined;
  /** The rare events, with their sizes for one task, and the level at which they are ruled out. */
  events: RareEvent[];
  level: number;
  /** How much of a distance is margin, and no gain. */
  margin?: number;
  /** A variance that no number of tasks shrinks, such as that between runs. */
  shared?: number;
}

/** The spread of a sample, as it bears on one end of its interval. @internal */
export function spreadOf(samples: Samples, end: keyof Interval = 'low'): Spread {
  const strata = strataOf(samples);
  const tasks = sum([samples].flat().map(({ values }) => values.length));
  const isPassFail = strata.every((units) => units.isPassFail);
  const isPaired = strata.every(({ room: { low } }) => low[0]!.width === low[1]!.width);
  return {
    variance: errorOf(strata).error ** 2 * tasks,
    units: 1 / sum(strata.map(({ share, size }) => (share * share) / size)) / tasks,
    step: isPassFail && isPaired ? Math.max(...strata.map(({ room }) => room.low[0]!.width)) : undefined,
    level: isPassFail ? LEVEL / 2 : LEVEL,
    events: rareEvents(strata, end).map((event) => ({ ...event, size: event.size / tasks })),
  };
}

/** Tango's (1998) score statistic for paired passes, corrected for continuity, which follows the exact test closely. */
function tango(wins: number, losses: number, size: number, against: number): number {
  const linear = (2 * size - wins + losses) * against - wins - losses;
  const lossShare =
    (Math.sqrt(Math.max(0, linear * linear + 8 * size * losses * against * (1 - against))) - linear) /
    (4 * size);
  const lead = wins - losses - size * against - (wins + losses) / (wins + losses + 1);
  return lead / Math.sqrt(Math.max(1e-12, size * (2 * lossShare + against * (1 - against))));
}

/** By the delta method, from the statistic one standard deviation to either side of the expected wins and losses. */
function exactPower(variance: number, gain: number, against: number, size: number): number {
  const turned = Math.min(1, Math.max(Math.abs(gain), variance + gain * gain));
  const asShare = (twice: number): number => Math.min(1, Math.max(0, twice / 2));
  const [win, loss] = [asShare(turned + gain), asShare(turned - gain)];
  const countAt = (share: number, deviations: number): number =>
    Math.max(0, size * share + deviations * Math.sqrt(size * share * (1 - share)));
  const at = (wins: number, losses: number): number =>
    tango(countAt(win, wins), countAt(loss, losses), size, against);
  const [byWins, byLosses] = [(at(1, 0) - at(-1, 0)) / 2, (at(0, -1) - at(0, 1)) / 2];
  const correlation = Math.sqrt((win * loss) / Math.max(1e-12, (1 - win) * (1 - loss)));
  const deviation = Math.sqrt(byWins * byWins + byLosses * byLosses + 2 * correlation * byWins * byLosses);
  return normalCdf((at(0, 0) - CRITICAL_Z) / Math.max(1e-12, deviation));
}

/** The chance that `boundedMean` on so many tasks leaves out a value that is `distance` from the true mean. @internal */
export function powerOf(spread: Spread, tasks: number, distance: number): number {
  const { variance, units, step, events, level, margin = 0, shared = 0 } = spread;
  const [error, size] = [Math.sqrt(variance / tasks + shared), units * tasks];
  if (step !== undefined && shared === 0)
    return exactPower((variance * units) / (step * step), (distance - margin) / step, -margin / step, size);
  const chanceAt = (halfWidth: number, deviation = error): number =>
    normalCdf((distance - halfWidth) / Math.max(1e-12, deviation));
  const degreesOfFreedom = Math.min(1e7, Math.max(1, size - 1));
  const t = studentCriticalValue(LEVEL / 2, degreesOfFreedom);
  const scaled = events.map((event) => ({ ...event, size: event.size * tasks }));
  const ofStudent = chanceAt(t * error, error * Math.sqrt(1 + (t * t) / (2 * degreesOfFreedom)));
  return Math.min(ofStudent, chanceAt(allowanceFor(scaled, level)));
}

/** The fewest tasks that give this power; null if no number would. @internal */
export function tasksNeeded(spread: Spread, distance: number, power = USUAL_POWER): number | null {
  let [few, enough] = [1, 2];
  for (; powerOf(spread, enough, distance) < power; enough *= 2) if ((few = enough) > MOST_TASKS) return null;
  while (enough - few > Math.max(1, enough / 1e4)) {
    const middle = Math.floor((few + enough) / 2);
    if (powerOf(spread, middle, distance) < power) few = middle;
    else enough = middle;
  }
  return enough;
}

/** The least distance, up to `most`, that so many tasks show with this power; null if there is none. @internal */
export function detectableDistance(
  spreadAt: (distance: number) => Spread,
  tasks: number,
  most: number,
  power = USUAL_POWER,
): number | null {
  const distance = solveChance((each) => powerOf(spreadAt(each), tasks, each), power, 0, most);
  return distance < most ? distance : null;
}
