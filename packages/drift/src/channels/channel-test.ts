import type { Random } from '@floor/stats';
import type { CellName, ChangedCell, ChannelResult, Verdict } from '../findings.js';
import { pickEvenly, shuffleCell } from '../floor-test/cell-null.js';
import { type CellTest, cellTest, confirmCells } from '../floor-test/confirm.js';
import { PooledNull } from '../floor-test/pooled-null.js';
import { ALPHA, PERMUTATIONS, TOLERANCE } from '../settings.js';
import type { Comparison } from './similarity.js';
import { clearestFirst } from './verdict.js';

/** The size of a cell whose steadiest facts came and went wholly. */
const REPLACED = 2;

/** The floor test of one channel between two waves, gathered cell by cell. */
export class ChannelTest {
  readonly pooled = new PooledNull();
  /** Whether the channel found anything to compare. */
  informative = false;
  /** Of the cells whose size depends on the split: the least p that they allow, and whether each is at its own least. */
  private readonly varying = { smallestP: 1, allExtreme: true };
  private sawChange = false;
  /** The cells in which one fact took another's place in every draw, and how many would by chance. */
  private readonly replaced = { seen: 0, expected: 0 };
  private readonly tests: CellTest[] = [];
  private readonly suspects = new Map<number, Omit<ChangedCell, 'confirmed'>>();

  add({ questionId, engine }: CellName, { pairs, empty, describe }: Comparison, random: Random): void {
    const { floor, drift, size } = pairs.observed;
    if (floor === null || drift === null) return;
    const cellNull = shuffleCell(pairs, random, pickEvenly);
    const { p, smallestP } = cellNull;
    this.pooled.add(cellNull);
    this.informative ||= !empty;
    this.replaced.expected += cellNull.size.filter((other) => other >= REPLACED).length / PERMUTATIONS;
    if (cellNull.size.some((other) => Math.abs(other - size) > TOLERANCE)) {
      this.varying.smallestP *= smallestP;
      this.varying.allExtreme &&= p <= smallestP + TOLERANCE;
    }
    if (size > TOLERANCE && p <= Math.max(ALPHA, smallestP) + TOLERANCE) {
      const facts = describe?.();
      this.sawChange ||= facts?.length !== 0;
      if (size >= REPLACED && facts?.some(({ from, to }) => from !== null && to !== null))
        this.replaced.seen++;
      this.suspects.set(this.tests.length, { questionId, engine, size, p, facts: facts ?? [] });
    }
    this.tests.push(cellTest(pairs, cellNull, random));
  }

  /** Cells that never vary add no evidence, so they cannot clear a change that has too few draws to be shown. */
  private verdictAt(adjP: number, level: number): Verdict {
    if (this.pooled.smallestP >= level) return 'UNTESTABLE';
    if (adjP < level) return 'DRIFT';
    const { smallestP, allExtreme } = this.varying;
    const isUnproven = allExtreme || smallestP >= level || this.replaced.seen > this.replaced.expected;
    return this.sawChange && isUnproven ? 'UNTESTABLE' : 'NO_DRIFT';
  }

  /** `adjP` comes from the family that this test is in. */
  finish(adjP: number, level: number): ChannelResult {
    const confirmed = confirmCells(this.tests).map(({ status }) => status === 'confirmed');
    const changed = Array.from(this.suspects, ([index, cell]) => ({ ...cell, confirmed: confirmed[index]! }));
    return {
      verdict: this.verdictAt(adjP, level),
      adjP: confirmed.length > 0 ? adjP : null,
      level,
      confirmed: confirmed.filter(Boolean).length,
      cells: confirmed.length,
      changed: changed.sort(clearestFirst),
    };
  }
}
