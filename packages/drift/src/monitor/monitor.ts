import { seeded, sum } from '@floor/stats';
import type { Suspect } from '../changed.js';
import type { Channel, ChannelResult, ChannelResults, Findings, Verdict } from '../findings.js';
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
  const runs: Wave[][] = [];
  for (const wave of waves) {
    if (runs.length === 0 || isReworded(runs.at(-1)!.at(-1)!, wave)) runs.push([]);
    runs.at(-1)!.push(wave);
  }
  return runs;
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
    for (const run of inOneWording(cell)) {
      const waves = run.toSorted((a, b) => this.places.get(a.name)! - this.places.get(b.name)!);
      for (const [channel, looks] of this.looks) {
        const terms = termsOf[channel]!(waves).map((draws, at) => ({
          look: this.places.get(waves[at]!.name)!,
          draws,
        }));
        looks.add(cell, seriesOf(terms), seeded(this.seed, 'monitor', cellKey(cell)));
      }
    }
  }

  finish(): Pick<Findings, 'channels' | 'timeline' | 'alarm' | 'since'> & {
    verdict: Verdict;
    suspects: Suspect[];
  } {
    const { waves } = this;
    const last = waves.length - 1;
    const all = waves.slice(1).flatMap((_, before) =>
      Array.from(this.looks, ([channel, looks]) => ({
        ...looks.at(before + 1),
        channel,
        look: before + 1,
        level: levelAt(before + 1) / this.looks.size,
      })),
    );
    type Entry = (typeof all)[number];
    // Once the noise of waves is known, the looks that could not allow for it no longer count.
    const alarms = all.filter(
      ({ p, level, look }) => p < level && (last < FIRST_SETTLED || look >= FIRST_SETTLED),
    );
    const isFlipped = ({ channel, flipsByChance, look }: Entry): boolean =>
      channel === 'facts' && flipsByChance <= 0.1 / (look * look);
    const resultOf = (entry: Entry, alarm: Entry | undefined): ChannelResult => {
      const { p, level, cells, changed } = alarm ?? entry;
      const verdict = alarm ? 'DRIFT' : entry.leastP >= level || isFlipped(entry) ? 'UNTESTABLE' : 'NO_DRIFT';
      const confirmed = alarm ? changed.filter((cell) => cell.p < level) : [];
      return {
        verdict,
        adjP: cells > 0 ? Math.min(1, (p * ALPHA) / level) : null,
        level: ALPHA,
        confirmed: confirmed.length,
        cells,
        changed: confirmed.map(({ cell: { questionId, engine }, p: own }) => ({
          questionId,
          engine,
          size: 1 - own,
          p: own,
          confirmed: true,
          facts: [],
        })),
      };
    };
    const resultsAt = (
      look: number,
      covers: (alarm: Look) => boolean,
    ): { verdict: Verdict; channels: ChannelResults } => {
      const channels: ChannelResults = { wording: null, facts: null, meaning: null };
      const entries = all.slice((look - 1) * this.looks.size, look * this.looks.size);
      for (const entry of entries)
        channels[entry.channel] = resultOf(
          entry,
          alarms.find((alarm) => alarm.channel === entry.channel && covers(alarm)),
        );
      const verdicts = entries.map(({ channel }) => channels[channel]!.verdict);
      return {
        channels,
        verdict: verdicts.includes('DRIFT')
          ? 'DRIFT'
          : verdicts.includes('NO_DRIFT') && !entries.some(isFlipped)
            ? 'NO_DRIFT'
            : 'UNTESTABLE',
      };
    };

    const [first] = alarms.toSorted((a, b) => a.look - b.look || a.p - b.p);
    const shown = first ? [first, ...alarms] : all.filter((entry) => entry.look === last && isFlipped(entry));
    return {
      ...resultsAt(last, () => true),
      since: first
        ? waves[Math.min(...alarms.filter(({ look }) => look === first.look).map(({ from }) => from))]!
        : null,
      alarm: first ? { wave: waves[first.look]!, provisional: first.look < FIRST_SETTLED } : null,
      timeline: waves.slice(1).map((wave, before) => ({
        wave,
        ...resultsAt(before + 1, ({ from, to }) => from <= before + 1 && before + 1 <= to),
      })),
      suspects: shown.flatMap(({ changed, level }) =>
        changed
          .filter(({ p }, at) => p < level || (at < 3 && changed[0]!.p >= level && p <= changed[0]!.p))
          .map(({ cell, from, to }) => ({ cell, waves: waves.slice(from, to + 1) })),
      ),
    };
  }
}
