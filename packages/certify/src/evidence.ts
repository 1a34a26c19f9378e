import { groupBy, refuse, withThousands } from '@floor/core';
import { aStar } from '@floor/probes';
import { quantileOfSorted } from '@floor/stats';
import * as z from 'zod';

/** Below this adjusted p, a probe has found a leak. */
export const LEAK_LEVEL = 0.05;
/** A gate asks for more than the absence of a leak: an adjusted p of at least this. */
const GATE_LEVEL = 0.1;

const probeResultSchema = z.object({
  name: z.string(),
  /** How well the probe ranks the labels: ½ is chance, and 0 is as telling as 1. */
  auroc: z.number(),
  /** max(auroc, 1 − auroc). */
  astar: z.number(),
  /** The p-value, adjusted for every cell of the family. */
  adjP: z.number(),
  /** The rows that it was measured on. */
  n: z.number(),
  field: z.string().optional(),
  stratum: z.string().optional(),
  class: z.string().optional(),
  /** Measured on fewer than 12 rows. */
  weak: z.boolean().optional(),
  /** Quantiles of A* when the labels are drawn at random. */
  null: z.object({ q50: z.number(), q80: z.number(), q95: z.number(), q99: z.number() }),
});

export const familySchema = z.object({
  verdict: z.enum(['PASS', 'DISQUALIFIED', 'NOT_SCORABLE']),
  /** The worst adjusted p is from 0.025 up to 0.10. */
  borderline: z.boolean(),
  /** Each probe's worst cell. */
  probes: z.array(probeResultSchema),
  worst: probeResultSchema.nullable(),
  cells: z.number(),
  draws: z.number(),
  seed: z.number(),
});

/** One probe's result on one set of rows. */
export type ProbeResult = z.infer<typeof probeResultSchema>;
/** Probes that were tested together, with their p-values adjusted for each other. */
export type Family = z.infer<typeof familySchema>;

/** A cell's result, before the worst of each probe is picked. Its draws are values of A*. */
export type CellResult = Omit<ProbeResult, 'astar' | 'null' | 'weak'> & { draws: Float64Array };

const WEAK_BELOW = 12;
const MOST_STATISTICS = 200_000_000;

/** The smallest adjusted p first, then the largest (A* − ½)·√n, then the largest A*. */
function worseFirst(a: CellResult, b: CellResult): number {
  const size = ({ auroc, n }: CellResult): number => (aStar(auroc) - 0.5) * Math.sqrt(n);
  return a.adjP - b.adjP || size(b) - size(a) || aStar(b.auroc) - aStar(a.auroc);
}

function summarise({ draws, ...cell }: CellResult): ProbeResult {
  // NaN sorts last.
  const all = draws.slice().sort();
  const sorted = all.subarray(0, all.findLastIndex((draw) => !Number.isNaN(draw)) + 1);
  const at = (share: number): number => (sorted.length > 0 ? quantileOfSorted(sorted, share) : 0.5);
  const { name, ...rest } = cell;
  return {
    name,
    astar: aStar(cell.auroc),
    ...rest,
    ...(cell.n < WEAK_BELOW && { weak: true }),
    null: { q50: at(0.5), q80: at(0.8), q95: at(0.95), q99: at(0.99) },
  };
}

/** The worst of some cells, or null of none. */
export function worstOf(cells: readonly CellResult[]): ProbeResult | null {
  const [worst] = cells.toSorted(worseFirst);
  return worst ? summarise(worst) : null;
}

/** A family's verdict from its cells. */
export function familyOf(
  cells: readonly CellResult[],
  { draws, seed }: Pick<Family, 'draws' | 'seed'>,
): Family {
  const worst = worstOf(cells);
  return {
    verdict: worst ? (worst.adjP < LEAK_LEVEL ? 'DISQUALIFIED' : 'PASS') : 'NOT_SCORABLE',
    borderline: worst !== null && worst.adjP >= LEAK_LEVEL / 2 && worst.adjP < GATE_LEVEL,
    probes: [...groupBy(cells, ({ name }) => name).values()].map((own) => worstOf(own)!),
    worst,
    cells: cells.length,
    draws,
    seed,
  };
}

/** Whether a family's worst adjusted p is at least a level. One with nothing to score passes nothing. */
export const passes = ({ worst }: Family, level = GATE_LEVEL): boolean =>
  worst !== null && worst.adjP >= level;

/** The names of the gates that did not pass. */
export const failingGates = (gates: Readonly<Record<string, boolean>>): string[] =>
  Object.keys(gates).filter((gate) => !gates[gate]);

/** FLOOR's rule: enough draws that the smallest adjusted p of a family is half of 0.05, in whole hundreds. */
export const drawsNeeded = (cells: number): number => 100 * Math.ceil((2 * (cells + 1)) / LEAK_LEVEL / 100);

/** Refuses a test whose null would not fit in memory. */
export function checkTestSize(cells: number, draws: number): void {
  if (cells * draws <= MOST_STATISTICS) return;
  const message = `${withThousands(cells)} cells × ${withThousands(draws)} draws is over the limit of ${withThousands(MOST_STATISTICS)} statistics in one test. Use fewer strata or fewer draws.`;
  refuse('limit_exceeded', message, { option: 'stratumKey' });
}

/** Turns each drawn ranking into its A*, in place. */
export function toAStars(draws: Float64Array): Float64Array {
  for (let i = 0; i < draws.length; i++) draws[i] = aStar(draws[i]!);
  return draws;
}
