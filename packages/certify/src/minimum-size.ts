import { sumOf } from '@floor/core';
import { binomialMasses, normalQuantile } from '@floor/stats';

// The requirement behind every floor: a probe with A* 0.60 is caught 80% of the time, two-sided, at 0.05/8.
const TARGET = 0.6;
const POWER = 0.8;
const LEVEL = 0.05 / 8;

function signTestPower(pairs: number): number {
  const fair = binomialMasses(pairs, 0.5);
  const leaky = binomialMasses(pairs, TARGET);
  let [tail, power] = [0, 0];
  for (let k = 0; 2 * (tail += fair[k]!) <= LEVEL; k++) power += leaky[k]! + leaky[pairs - k]!;
  return power;
}

let pairsNeeded: number | undefined;

/** The first number of pairs at which the exact sign test has the power asked for. */
export function pairFloor(): number {
  if (pairsNeeded === undefined) for (pairsNeeded = 1; signTestPower(pairsNeeded) < POWER;) pairsNeeded++;
  return pairsNeeded;
}

/** The floor for labelled rows whose smallest class has this share, from Hanley and McNeil's (1982) variance of the AUROC. */
export function labelledFloor(share: number): number {
  const variance = (a: number): number => {
    // Of their two terms, the larger goes with the smaller class, which is the cautious reading.
    const [lesser, greater] = [a / (2 - a) - a * a, (2 * a * a) / (1 + a) - a * a];
    return greater / share + lesser / (1 - share);
  };
  const [ofNull, ofTarget] = [Math.sqrt(variance(0.5)), Math.sqrt(variance(TARGET))];
  const margin = normalQuantile(1 - LEVEL / 2) * ofNull + normalQuantile(POWER) * ofTarget;
  return Math.ceil((margin * margin) / ((TARGET - 0.5) * (TARGET - 0.5)));
}

/**
 * The floor for rows with these numbers of options. With k options, the share that a random one beats has variance
 * (k + 1)/(12(k − 1)), against ¼ for a pair, so the floor for pairs is scaled by the ratio.
 */
export function choiceFloor(optionCounts: readonly number[]): number {
  const [pairs, variance] = [sumOf(optionCounts, (k) => k - 1), sumOf(optionCounts, (k) => k * k - 1)];
  return Math.ceil((pairFloor() * variance * optionCounts.length) / (3 * pairs * pairs) - 1e-9);
}

/** The smallest A* that a test with this null spread shows with the power asked for, at a two-sided level. */
export function detectableAStar(nullDeviation: number, level: number): number {
  return Math.min(1, 0.5 + (normalQuantile(1 - level / 2) + normalQuantile(POWER)) * nullDeviation);
}
