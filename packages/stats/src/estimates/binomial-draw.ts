import { exp, log } from '../elementary.js';
import type { Random } from '../random.js';

/**
 * Draws from binomials of one chance, by inversion outward from the mode
 * (Kemp, 1986), which takes about one standard deviation's worth of steps.
 */
export function binomialDrawer(chance: number, random: Random): (trials: number) => number {
  const odds = chance / (1 - chance);
  const [logChance, logRest] = [log(chance), log(1 - chance)];
  const peaks = new Map<number, number>();
  const peakOf = (trials: number, mode: number): number => {
    const ways = logFactorial(trials) - logFactorial(mode) - logFactorial(trials - mode);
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

/** ln(n!), by Stirling's series where that is exact to a float. */
function logFactorial(n: number): number {
  if (n < 20) return n < 2 ? 0 : log(n) + logFactorial(n - 1);
  const correction = (1 / 12 - (1 / 360 - 1 / (1260 * n * n)) / (n * n)) / n;
  return n * log(n) - n + log(2 * Math.PI * n) / 2 + correction;
}
