import { exp, log } from './elementary.js';
import { normalCdf } from './normal.js';
import { solveChance } from './root.js';

// Small samples ask for these again and again.
const SMALL_HALVES: number[] = [];
for (let half = 0; half < 40; half++) SMALL_HALVES.push(logGamma(half / 2));

/** ln Γ(x), by Stirling's series once x is large enough for it. */
export function logGamma(x: number): number {
  if (x < 20) return SMALL_HALVES[2 * x] ?? logGamma(x + 4) - log(x * (x + 1) * (x + 2) * (x + 3));
  const correction = (1 / 12 - (1 / 360 - 1 / (1260 * x * x)) / (x * x)) / x;
  return (x - 0.5) * log(x) - x + log(2 * Math.PI) / 2 + correction;
}

/** The regularised incomplete beta function at x = 1 − y, by its continued fraction and Lentz's method. */
export function incompleteBeta(x: number, y: number, a: number, b: number): number {
  if (x * (b + 1) > y * (a + 1)) return 1 - incompleteBeta(y, x, b, a);
  let [fraction, upper, lower] = [1, 1, 0];
  for (let step = 1; step < 10_000; step++) {
    const m = step >> 1;
    const term = ((step % 2 ? -(a + m) * (a + b + m) : m * (b - m)) * x) / ((a + step - 1) * (a + step));
    lower = 1 / (1 + term * lower);
    upper = 1 + term / upper;
    fraction *= upper * lower;
    if (step > 1 && Math.abs(upper * lower - 1) < 1e-15) break;
  }
  return exp(a * log(x) + b * log(y) + logGamma(a + b) - logGamma(a) - logGamma(b)) / (a * fraction);
}

/** P(T ≤ t) for Student's distribution, whose degrees of freedom need not be whole. @internal */
export function studentCdf(t: number, degreesOfFreedom: number): number {
  if (Math.abs(t) === Infinity) return Number(t > 0);
  const total = degreesOfFreedom + t * t;
  const tail = incompleteBeta(degreesOfFreedom / total, (t * t) / total, degreesOfFreedom / 2, 0.5) / 2;
  return t < 0 ? tail : 1 - tail;
}

/** The t that leaves this much above it. */
export function studentCriticalValue(tail: number, degreesOfFreedom: number): number {
  const cdf = (t: number): number => studentCdf(t, degreesOfFreedom);
  let far = -2;
  while (cdf(far) > tail) far *= 2;
  return -solveChance(cdf, tail, far, far === -2 ? 0 : far / 2);
}

/**
 * The t that matches a normal quantile `z`, by default the 97.5% quantile.
 * @example studentQuantile(9) // 2.262
 */
export function studentQuantile(degreesOfFreedom: number, z = 1.96): number {
  return Math.sign(z) * studentCriticalValue(normalCdf(-Math.abs(z)), degreesOfFreedom);
}
