import { groupBy } from '@floor/core';
import { seeded, sum } from '@floor/stats';
import type { Outcome } from '../changed.js';
import { turnedCell } from '../channels/verdict.js';
import type { Channel, ChannelResult, ChannelResults, Findings } from '../findings.js';
import { cellKey, type CellWaves, isReworded, type Wave } from '../read/cells.js';
import { ALPHA } from '../settings.js';
import { FIRST_SETTLED, type Look, Looks } from './looks.js';
import { seriesOf } from './series.js';

const YEAR = 52;
/** What each provisional look may spend. The rest of the first year's error goes to the settled looks, by 1 / their number. */
const PROVISIONAL = 0.004;
const HARMONIC = sum(Array.from({ length: YEAR - FIRST_SETTLED }, (_, at) => 1 / (FIRST_SETTLED + at + 1)));

/** The chance of a false alarm at one look. It adds up to 5% for each 52 waves. */
function levelAt(look: number): number {
  if (look < FIRST_SETTLED) return PROVISIONAL;
  return look < YEAR ? (ALPHA - (FIRST_SETTLED - 1) * PROVISIONAL) / HARMONIC / (look + 1) : ALPHA / YEAR;
}

/** The terms of each draw of some waves of one cell, by wave. */
export type TermsOf = (waves: readonly Wave[]) => Iterable<string>[][];

/** A cell's runs of waves that ask the question in one wording. */
function inOneWording({ waves }: CellWaves): Wave[][] {
  let run = 0;
  return [
    ...groupBy(waves, (wave, at) => (at > 0 && isReworded(waves[at - 1]!, wave) ? ++run : run)).values(),
  ];
}

/** One channel at one look, with the level that it may spend there. */
type Entry = Look & { channel: Channel; look: number; level: number };

const isFlipped = ({ channel, flipsByChance, look }: Entry): boolean =>
  channel === 'facts' && flipsByChance <= 0.1 / (look * look);

function resultOf(entry: Entry, alarm: Entry | undefined): ChannelResult {
  const { p, level, cells, changed: all } = alarm ?? entry;
  const verdict = alarm ? 'DRIFT' : entry.leastP >= level || isFlipped(entry) ? 'UNTESTABLE' : 'NO_DRIFT';
  const changed = all
    .filter((own) => alarm && own.p < level)
    .map((own) => turnedCell(own.cell, 1 - own.p, own.p));
  const adjP = cells > 0 ? Math.min(1, (p * ALPHA) / level) : null;
  return { verdict, adjP, level: ALPHA, confirmed: changed.length, cells, changed };
}

/** The channels at one look, under the alarms that cover it. */
function resultsOf(entries: Entry[], alarms: Entry[]): Omit<Outcome, 'suspects'> {
  const channels: ChannelResults = { wording: null, facts: null, meaning: null };
  const alarmIn = (channel: Channel): Entry | undefined => alarms.find((alarm) => alarm.channel === channel);
  for (const entry of entries) channels[entry.channel] = resultOf(entry, alarmIn(entry.channel));
  const verdicts = entries.map(({ channel }) => channels[channel]!.verdict);
  const isTested = verdicts.includes('NO_DRIFT') && !entries.some(isFlipped);
  return { channels, verdict: verdicts.includes('DRIFT') ? 'DRIFT' : isTested ? 'NO_DRIFT' : 'UNTESTABLE' };
}

/** Every wave against all the earlier ones, under one error rate. */
export class Monitor {
  private readonly looks: Map<Channel, Looks>;
  private readonly places: Map<string, number>;

  /** `waves` are those with any answer, in order. */
  constructor(
    private readonly waves: readonly string[],
    on: readonly Channel[],
    private readonly seed: number,
  ) {
    this.looks = new Map(on.map((channel) => [channel, new Looks(waves.length)]));
    this.places = new Map(waves.map((wave, look) => [wave, look]));
  }

  add(cell: CellWaves, termsOf: Partial<Record<Channel, TermsOf>>): void {
    const lookOf = ({ name }: Wave): number => this.places.get(name)!;
    for (const run of inOneWording(cell)) {
      const waves = run.toSorted((a, b) => lookOf(a) - lookOf(b));
      for (const [channel, looks] of this.looks) {
        const terms = termsOf[channel]!(waves).map((draws, at) => ({ look: lookOf(waves[at]!), draws }));
        looks.add(cell, seriesOf(terms), seeded(this.seed, 'monitor', cellKey(cell)));
      }
    }
  }

  finish(): Outcome & Pick<Findings, 'timeline' | 'alarm' | 'since'> {
    const { waves } = this;
    const byLook = waves.slice(1).map((_, before) => {
      const [look, level] = [before + 1, levelAt(before + 1) / this.looks.size];
      return Array.from(this.looks, ([channel, looks]): Entry => ({
        ...looks.at(look),
        channel,
        look,
        level,
      }));
    });
    // Once the noise of waves is known, the looks that could not allow for it no longer count.
    const counted = byLook.length < FIRST_SETTLED ? byLook : byLook.slice(FIRST_SETTLED - 1);
    const alarms = counted.flat().filter(({ p, level }) => p < level);
    const [first] = alarms.toSorted((a, b) => a.look - b.look || a.p - b.p);
    const starts = alarms.filter(({ look }) => look === first!.look).map(({ from }) => from);
    const covering = (look: number): Entry[] => alarms.filter(({ from, to }) => from <= look && look <= to);
    const shown = first ? [first, ...alarms] : byLook.at(-1)!.filter(isFlipped);
    return {
      ...resultsOf(byLook.at(-1)!, alarms),
      since: first ? waves[Math.min(...starts)]! : null,
      alarm: first ? { wave: waves[first.look]!, provisional: first.look < FIRST_SETTLED } : null,
      timeline: byLook.map((entries, at) => ({
        wave: waves[at + 1]!,
        ...resultsOf(entries, covering(at + 1)),
      })),
      suspects: shown.flatMap(({ changed, level }) =>
        changed
          .filter(({ p }, at) => p < level || (at < 3 && changed[0]!.p >= level && p <= changed[0]!.p))
          .map(({ cell, from, to }) => ({ cell, waves: waves.slice(from, to + 1) })),
      ),
    };
  }
}
