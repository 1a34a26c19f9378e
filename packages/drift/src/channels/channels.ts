import { InputError, optionName, withThousands } from '@floor/core';
import type { Channel, ChannelResult, Findings, Verdict } from '../findings.js';
import { type CellWaves, isReworded, type Wave, type WaveChoice, wavesSinceEarly } from '../read/cells.js';
import { TestFamily } from './family.js';
import type { Similarity } from './similarity.js';
import { acrossWaves, verdictAcross } from './verdict.js';

/** Each wave of a timeline keeps its shuffled statistics until the end. */
export const MOST_TIMELINE_WAVES = 1000;

const CHANNELS: readonly Channel[] = ['wording', 'facts', 'meaning'];

/** The channels that set the verdict: those asked for, or all that can run. */
export function channelsOn(asked: readonly Channel[] | undefined, hasVectors: boolean): Channel[] {
  if (!asked?.length) return CHANNELS.filter((channel) => hasVectors || channel !== 'meaning');
  if (asked.includes('meaning') && !hasVectors) {
    const message = `The meaning channel needs vectors. Name a model with ${optionName('embeddings')}, or in a program give the function "embed".`;
    throw new InputError({ code: 'no_embeddings', message, option: 'embeddings' });
  }
  return CHANNELS.filter((channel) => asked.includes(channel));
}

interface ChannelSettings extends WaveChoice {
  on: Channel[];
  eachWave: boolean;
  seed: number;
  /** The waves in which most questions got no answer. */
  failed: readonly string[];
}

/** The channels between the early and the late wave, and the timeline, gathered cell by cell. */
export class Channels {
  readonly tooManyWaves: boolean;
  private readonly laterWaves: string[];
  private readonly ends: TestFamily;
  private readonly timeline: TestFamily | undefined;

  /** `waves` are all the waves' names, in order. */
  constructor(
    cells: readonly CellWaves[],
    waves: readonly string[],
    private readonly settings: ChannelSettings,
  ) {
    const { on, seed, eachWave } = settings;
    const later = new Set(
      cells.flatMap((cell) => wavesSinceEarly(cell, settings).map(([, { name }]) => name)),
    );
    this.laterWaves = waves.filter((wave) => later.has(wave));
    this.tooManyWaves = later.size > MOST_TIMELINE_WAVES;
    if (this.tooManyWaves && eachWave) {
      const message = `There are ${withThousands(later.size)} later waves, and the limit of a timeline is ${withThousands(MOST_TIMELINE_WAVES)}.`;
      throw new InputError({ code: 'limit_exceeded', message, option: 'waveKey' });
    }
    const hasWording = on.includes('wording');
    this.ends = new TestFamily(
      on.filter((channel) => channel !== 'wording'),
      seed,
      hasWording,
    );
    this.timeline = later.size > 1 && !this.tooManyWaves ? new TestFamily(on, seed, hasWording) : undefined;
  }

  add(
    cell: CellWaves,
    ends: [Wave, Wave] | undefined,
    similarities: Partial<Record<Channel, Similarity>>,
  ): void {
    if (ends) this.ends.add('', cell, ends, similarities);
    if (!this.timeline) return;
    for (const waves of wavesSinceEarly(cell, this.settings)) {
      if (!isReworded(...waves)) this.timeline.add(waves[1].name, cell, waves, similarities);
    }
  }

  /** `wording` is the published test, which is run whether or not it is on. */
  finish(wording: ChannelResult): Pick<Findings, 'on' | 'eachWave' | 'channels' | 'timeline'> & {
    verdict: Verdict;
    atEnds: Verdict;
    empty: Channel[];
  } {
    const { on, eachWave, failed } = this.settings;
    const [tested] = this.ends.finish(['']);
    const { empty } = tested!;
    const channels = { ...tested!.channels, wording };
    const ends = { verdict: verdictAcross(channels, on, empty), channels };
    const timeline =
      this.timeline?.finish(this.laterWaves).map((own, index) => ({
        wave: this.laterWaves[index]!,
        verdict: verdictAcross(own.channels, on, own.empty),
        channels: own.channels,
      })) ?? (this.tooManyWaves ? [] : this.laterWaves.map((wave) => ({ wave, ...ends })));
    const overall = eachWave ? acrossWaves(timeline) : ends;
    const isPublishedTest = !eachWave && on.every((channel) => channel === 'wording');
    // Allowing for the number of waves must not turn a changed fact into a pass.
    const isInDoubt =
      (failed.length > 0 && !isPublishedTest) ||
      [channels.facts, channels.meaning].some((own) => own?.verdict === 'DRIFT');
    return {
      verdict: overall.verdict === 'NO_DRIFT' && isInDoubt ? 'UNTESTABLE' : overall.verdict,
      on,
      eachWave,
      channels: { ...overall.channels, wording: overall.channels.wording ?? wording },
      timeline,
      atEnds: ends.verdict,
      empty,
    };
  }
}
