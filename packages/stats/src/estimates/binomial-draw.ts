import { exp, log } from '../elementary.js';
import type { Random } from '../random.js';
import { logGamma } from '../student.js';

/**
 * Draws from binomials of one chance, by inversion outward from the mode
 * (Kemp, 1986), which takes about one standard deviation's worth of steps.
 */
export function binomialDrawer(chance: number, random: Random): (trials: number) => number {
  const odds = chance / (1 - chance);
  const [logChance, logRest] = [log(chance), log(1 - chance)];
  const peaks = new Map<number, number>();
  const peakOf = (trials: number, mode: number): number => {
    const ways = logGamma(trials + 1) - logGamma(mode + 1) - logGamma(trials - mode + 1);
    const peak = exp(ways + mode * logChance + (trials - mode) * logRest);
    peaks.set(trials, peak);
    return peak;
  };

  return (trials) => {
    const mode = Math.min(trials, Math.floor((trials + 1) * chance));
    let massAbove = peaks.get(trials) ?? peakOf(trials, mode);
    let massBelow = massAbove;
    let left = random.next() - massAbove;
    for (let above = mode, below = mode; left >= 0 && massAbove + massBelow > 1e-18;) {
      massAbove *= (odds * (trials - above)) / ++above;
      if ((left -= massAbove) < 0) return above;
      massBelow *= below / (odds * (trials - --below));
      if ((left -= massBelow) < 0) return below;
    }
    return mode;
  };
}
