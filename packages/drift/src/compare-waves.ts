import { type Random, seeded } from '@floor/stats';
import { shorten, tallyOf, turnover } from './changes.js';
import { Citations } from './citations.js';
import type { Turnover } from './findings.js';
import { type CellNull, shuffleCell } from './floor-test/cell-null.js';
import { type CellTest, cellTest, confirmCells } from './floor-test/confirm.js';
import { Pairs } from './floor-test/pairs.js';
import { Subsets } from './floor-test/subsets.js';
import { cellKey, type CellWaves, dateOf, daysBetween, type Wave } from './read/cells.js';
import type { CellResult, DriftResult, Movement } from './result.js';
import { ALPHA } from './settings.js';
import { jaccard } from './similarity/jaccard.js';

function measure(pairs: Pairs, random: Random): { movement: Movement; cellNull?: CellNull } {
  const { floor, drift, moved } = pairs.observed;
  const cellNull = floor === null || drift === null ? undefined : shuffleCell(pairs, random);
  if (!cellNull) return { movement: { floor, drift, delta: null, moved: null, chanceMoved: null } };
  const { chanceMoved } = cellNull;
  return { movement: { floor, drift, delta: drift! - floor!, moved, chanceMoved }, cellNull };
}

/** Compares two waves of one cell after another, and keeps only what the result needs. */
export class WaveComparisons {
  readonly subsets: Subsets;
  readonly citations = new Citations();
  wordlessAnswers = 0;
  private readonly tests = new Map<CellResult, CellTest>();
  private readonly turnovers: Record<'words' | 'domains', Turnover[]> = { words: [], domains: [] };

  constructor(
    private readonly seed: number,
    drawTarget: number | null,
  ) {
    this.subsets = new Subsets(drawTarget);
  }

  add(cell: CellWaves, [early, late]: [Wave, Wave], wordsOf: (wave: Wave) => Set<string>[]): CellResult {
    const domainsOf = ({ draws }: Wave) => draws.map((draw) => this.citations.domainsOf(draw));
    const words = [wordsOf(early), wordsOf(late)] as const;
    const cited = [domainsOf(early), domainsOf(late)] as const;
    const pairs = Pairs.of(...words, jaccard);
    const random = seeded(this.seed, 'text', cellKey(cell));
    const text = measure(pairs, random);
    const domains = measure(Pairs.of(...cited, jaccard), seeded(this.seed, 'domains', cellKey(cell)));

    const suspect = text.cellNull && (pairs.observed.moved || text.cellNull.p <= ALPHA);
    const wordChanges = suspect ? turnover(...words) : { came: [], went: [] };
    const domainChanges = domains.cellNull ? turnover(...cited) : { came: [], went: [] };
    const result: CellResult = {
      questionId: cell.questionId,
      engine: cell.engine,
      earlyWave: early.name,
      lateWave: late.name,
      earlyDate: dateOf(early),
      lateDate: dateOf(late),
      gapDays: daysBetween(early, late),
      drawsEarly: early.draws.length,
      drawsLate: late.draws.length,
      withinPairs: pairs.observed.withinPairs,
      betweenPairs: pairs.observed.betweenPairs,
      text: text.movement,
      domains: domains.movement,
      confirmation: null,
      changes: { words: shorten(wordChanges), domains: shorten(domainChanges) },
    };

    this.subsets.add(result, { text: text.cellNull, domains: domains.cellNull });
    this.turnovers.words.push(wordChanges);
    this.turnovers.domains.push(domainChanges);
    this.wordlessAnswers += words.flat().filter(({ size }) => size === 0).length;
    if (text.cellNull) this.tests.set(result, cellTest(pairs, text.cellNull, random));
    return result;
  }

  /** Gives each cell its confirmation, which depends on all the others, and then says what changed. */
  finish(): Pick<DriftResult, 'confirmed' | 'tooFewDraws' | 'drawsNeeded' | 'changes'> {
    const confirmations = confirmCells([...this.tests.values()]);
    [...this.tests.keys()].forEach((cell, index) => (cell.confirmation = confirmations[index]!));
    const tooFew = confirmations.filter(({ status }) => status === 'too_few_draws');
    return {
      confirmed: confirmations.filter(({ status }) => status === 'confirmed').length,
      tooFewDraws: tooFew.length,
      drawsNeeded: tooFew[0]?.drawsNeeded ?? null,
      changes: { words: tallyOf(this.turnovers.words), domains: tallyOf(this.turnovers.domains) },
    };
  }
}
