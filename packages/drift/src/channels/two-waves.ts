import { seeded, westfallYoung } from '@floor/stats';
import type { Outcome, Suspect } from '../changed.js';
import type { CellName, Channel, ChannelResult, ChannelResults } from '../findings.js';
import { Looks } from '../monitor/looks.js';
import { seriesOf } from '../monitor/series.js';
import { cellKey, type CellWaves, type Wave } from '../read/cells.js';
import type { CellResult } from '../result.js';
import { ALPHA, FURTHER_ALPHA, TOLERANCE } from '../settings.js';
import { ChannelTest } from './channel-test.js';
import type { Similarity } from './similarity.js';
import { turnedCell, verdictAcross } from './verdict.js';

/** What single words may add to the error rate of the published test. */
const WORD_ALPHA = 0.002;

/** Half of the similarity went, in a cell with too few draws to tell that from chance. */
const isLargeButUnproven = ({ confirmation, text }: CellResult): boolean =>
  confirmation?.status === 'too_few_draws' && text.delta! <= -0.5;

/** The channels between two waves, gathered cell by cell. Beside wording, the others share a level by Westfall and Young's minimum p. */
export class TwoWaves {
  private readonly tests = new Map<Channel, ChannelTest>();
  private readonly words = new Looks(2, false);
  private readonly compared = new Map<string, Suspect>();

  constructor(
    private readonly on: readonly Channel[],
    private readonly seed: number,
  ) {
    for (const channel of on) if (channel !== 'wording') this.tests.set(channel, new ChannelTest());
  }

  add(
    cell: CellWaves,
    waves: [Wave, Wave],
    similarities: Partial<Record<Channel, Similarity>>,
    wordsOf: (wave: Wave) => Set<string>[],
  ): void {
    // The same stream gives every channel the same shuffles.
    const stream = (): ReturnType<typeof seeded> => seeded(this.seed, 'channels', '', cellKey(cell));
    for (const [channel, test] of this.tests) test.add(cell, similarities[channel]!(...waves), stream());
    if (this.on.includes('wording') && this.tests.size > 0)
      this.words.add(cell, seriesOf(waves.map((wave, look) => ({ look, draws: wordsOf(wave) }))), stream());
    this.compared.set(cellKey(cell), { cell, before: waves[0].name, waves: [waves[1].name] });
  }

  /** `published` is the floor test of wording, which is run whether or not it is on. */
  finish(published: ChannelResult, perCell: readonly CellResult[]): Outcome & { empty: Channel[] } {
    const { on } = this;
    const tests = [...this.tests];
    const statistics = tests.flatMap(([, { pooled }]) => pooled.statistics());
    const ps = westfallYoung(statistics, { tolerance: TOLERANCE, breakTies: true });
    const word = this.words.at(1);
    const changed = word.changed
      .filter(({ p }) => p < WORD_ALPHA)
      .map(({ cell, p }) => turnedCell(cell, 1, p));
    const byWord = {
      verdict: 'DRIFT',
      adjP: word.p,
      level: WORD_ALPHA,
      confirmed: changed.length,
      changed,
    } as const;
    const wording =
      changed.length > 0 && published.verdict !== 'DRIFT' ? { ...published, ...byWord } : published;
    const channels: ChannelResults = { wording, facts: null, meaning: null };
    const level = on.includes('wording') ? FURTHER_ALPHA : ALPHA;
    for (const [at, [channel, test]] of tests.entries())
      channels[channel] = test.finish(Math.min(ps[2 * at]!.adjusted, ps[2 * at + 1]!.adjusted), level);

    const empty = tests.filter(([, { informative }]) => !informative).map(([channel]) => channel);
    const rewritten = on.includes('wording') ? perCell.filter(isLargeButUnproven) : [];
    const verdict = verdictAcross(channels, on, empty);
    const suspectOf = (cell: CellName): Suspect => this.compared.get(cellKey(cell))!;
    if (verdict === 'NO_DRIFT' && rewritten.length > 0)
      return { verdict: 'UNTESTABLE', channels, empty, suspects: rewritten.map(suspectOf) };
    const behind = on.filter((channel) => verdict !== 'NO_DRIFT' && channels[channel]!.verdict === verdict);
    const suspects = behind.toReversed().flatMap((channel) => {
      const cells = channels[channel]!.changed.filter(({ facts }) => channel !== 'facts' || facts.length > 0);
      return cells.filter(({ confirmed }) => confirmed || !cells[0]!.confirmed).map(suspectOf);
    });
    return { verdict, channels, suspects, empty };
  }
}
