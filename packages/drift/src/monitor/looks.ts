import { exp, mean, median, normalCdf, type Random, studentCdf, sum, variance } from '@floor/stats';
import type { CellWaves } from '../read/cells.js';
import { Pool, type Series } from './series.js';
import { clearestTerm, datedHit, type Hit, leastLogP, testableTerms, WORTH_KEEPING } from './term-test.js';
import { Distance, highestScore, meanSquares } from './wave-test.js';

/** The first look, counted from 0, that has enough earlier waves to measure how waves ordinarily differ. */
export const FIRST_SETTLED = 5;
/** The latest waves that are tested together, so that a faint change adds up. */
const WINDOWS = [1, 2, 4];
/** Up to this look every start is tried, so that evidence of a change in the first waves goes on adding up. */
const LAST_YOUNG = 11;
/** A wave is ranked among this many, and a change is dated within them. */
const RECENT = 26;

type CellHit = Hit & { cell: CellWaves };

/** What all cells add up to at one look. */
class Sums {
  cells = 0;
  draws = 0;
  terms = 0;
  /** The cells in which a term has just the holders that a whole wave's turn needs. */
  turnable = 0;
  hits: CellHit[] = [];
  leastLogP = 0;
  /** The cells' normal scores, among shuffles and among waves. */
  scores: Record<'shuffles' | 'waves', { cell: CellWaves; score: number }[]> = { shuffles: [], waves: [] };
  between = 0;
  within = 0;
}

/** One channel's evidence at one look. */
export interface Look {
  cells: number;
  /** For both tests, in all their windows. */
  p: number;
  /** The least p that these draws could have given. */
  leastP: number;
  /** The looks in which the answers differ. */
  from: number;
  to: number;
  /** Cells, the clearest first, each with a p corrected as the look's is. */
  changed: (Pick<CellHit, 'cell' | 'from' | 'to'> & { p: number })[];
  /** How many cells would turn wholly by chance, as the clearest that did. Infinite if none did. */
  flipsByChance: number;
}

const sizesAt = (look: number): number[] =>
  look > LAST_YOUNG ? WINDOWS : Array.from({ length: look }, (_, at) => at + 1);

/** The windows of a cell's last wave. The first settled look tries every run of waves, and so tests the provisional ones again. */
function windowsOf({ waves }: Series, last: number): Series['waves'][] {
  const { look } = waves[last]!;
  const later = waves.slice(1, last + 1);
  if (look !== FIRST_SETTLED)
    return sizesAt(look).flatMap((size) => (size <= last ? [later.slice(-size)] : []));
  return later.flatMap((_, from) => later.slice(from).map((__, size) => later.slice(from, from + size + 1)));
}

const windowsAt = (look: number): number =>
  look === FIRST_SETTLED ? (look * (look + 1)) / 2 : sizesAt(look).length;

/** Each wave against all the earlier ones in one channel, gathered cell by cell. */
export class Looks {
  private readonly sums: Sums[];

  /** Without `ranksWaves`, only single terms are tested. */
  constructor(
    waves: number,
    private readonly ranksWaves = true,
  ) {
    this.sums = Array.from({ length: waves }, () => new Sums());
  }

  add(cell: CellWaves, series: Series, random: Random): void {
    const { waves, termCount } = series;
    const [pool, scratch] = [new Pool(termCount), new Float64Array(termCount)];
    waves.forEach((wave, at) => {
      pool.add(wave);
      if (at === 0) return;
      const [sums, { length }] = [this.sums[wave.look]!, wave.draws];
      const recent = waves.slice(Math.max(0, at + 1 - RECENT), at + 1);
      const terms = testableTerms(pool, Math.min(3, length));
      const hits = windowsOf(series, at).flatMap((window) => clearestTerm(window, pool, terms) ?? []);
      const [hit] = hits.sort((a, b) => a.logP - b.logP);
      const dated = hit && hit.logP < 2 * WORTH_KEEPING ? datedHit(hit, recent.slice(1), pool) : hit;
      if (dated) sums.hits.push({ ...dated, cell });
      sums.cells++;
      sums.draws += length;
      sums.terms += terms.length;
      if (terms.some((term) => [length, pool.draws - length].includes(pool.counts[term]!))) sums.turnable++;
      sums.leastLogP = Math.min(sums.leastLogP, leastLogP(length, pool.draws));
      if (!this.ranksWaves) return;

      const distance = new Distance(pool);
      const keep = (kind: keyof Sums['scores'], score?: number): unknown =>
        score !== undefined && sums.scores[kind].push({ cell, score });
      keep('waves', distance.amongWaves(recent));
      if (wave.look < FIRST_SETTLED) keep('shuffles', distance.amongShuffles(recent, random));
      const [between, within] = meanSquares(waves[at - 1]!, wave, scratch);
      sums.between += between;
      sums.within += within;
    });
  }

  /**
   * How many draws of a wave are worth one, by the usual correlation of neighbouring waves up to this one (Rao and Scott,
   * 1981). The excess is doubled, since correlation weighs more in the far tail than in the variance.
   */
  private designEffect(look: number): number {
    const { draws, cells } = this.sums[look]!;
    const size = draws / cells;
    const correlations = this.sums
      .slice(Math.max(1, look - 2 * RECENT), look + 1)
      .map(({ between, within }) => (between - within) / (between + (size - 1) * within) || 0);
    return look < FIRST_SETTLED ? 1 : Math.min(size, 1 + 2 * (size - 1) * Math.max(0, median(correlations)));
  }

  /** The cells' scores in each window. Where earlier waves' sums varied more than chance allows, their spread is the yardstick. */
  private pooled(look: number): { p: number; from: number; to: number } {
    const kind = look < FIRST_SETTLED ? 'shuffles' : 'waves';
    const all = this.sums
      .slice(Math.max(1, look - 2 * RECENT), look + 1)
      .map(({ scores }) => sum(scores[kind].map(({ score }) => score)) / Math.sqrt(scores[kind].length) || 0);
    const each = WINDOWS.filter((size) => size <= look).map((size) => {
      const [earlier, z] = [all.slice(0, -size), mean(all.slice(-size)) * Math.sqrt(size)];
      const spread = kind === 'waves' && earlier.length > 2 ? variance(earlier)! : 1;
      const scaled = -z / Math.sqrt(Math.max(1, spread));
      return { size, p: spread > 2 ? studentCdf(scaled, earlier.length - 1) : normalCdf(scaled) };
    });
    const { size, p } = each.reduce((a, b) => (b.p < a.p ? b : a));
    const window = all.slice(-size);
    const stands = window.map((z) => 2 * z >= Math.max(...window) || z === Math.max(...window));
    const start = look + 1 - size;
    return { from: start + stands.indexOf(true), to: start + stands.lastIndexOf(true), p: p * each.length };
  }

  /** A look depends on no later wave. The first is the baseline, and has none. */
  at(look: number): Look {
    const { cells, terms, turnable, hits, scores, leastLogP: least } = this.sums[look]!;
    const tests = this.ranksWaves ? 2 : 1;
    const effect = this.designEffect(look);
    const corrected = (logP: number, among = terms): number =>
      tests * 2 * windowsAt(look) * among * exp(logP / effect);
    const changed = hits
      .map(({ cell, from, to, logP }) => ({ cell, from, to, p: corrected(logP) }))
      .sort((a, b) => a.p - b.p);
    const pooled = this.ranksWaves ? this.pooled(look) : { p: 1, from: look, to: look };
    const furthest = scores[look < FIRST_SETTLED ? 'shuffles' : 'waves']
      .toSorted((a, b) => b.score - a.score)
      .slice(0, 3);
    const [clearest] = changed;
    const byTerm = clearest !== undefined && clearest.p <= tests * pooled.p;
    const highest = highestScore(look < FIRST_SETTLED ? undefined : Math.min(RECENT, look + 1));
    const ownP = clearest?.p ?? 1;
    const flips = hits.filter(({ isTotal, to }) => isTotal && to === look);
    return {
      cells,
      p: Math.min(1, tests * pooled.p, ownP),
      leastP: Math.min(corrected(least, 2), tests * windowsAt(look) * normalCdf(-highest * Math.sqrt(cells))),
      from: byTerm || ownP < 0.05 ? clearest!.from : pooled.from,
      to: byTerm ? clearest.to : pooled.to,
      changed: byTerm || ownP < 1 ? changed : furthest.map(({ cell }) => ({ ...pooled, cell, p: 1 })),
      flipsByChance: Math.min(...flips.map(({ logP }) => Math.max(1, turnable) * exp(logP / effect))),
    };
  }
}
