import type { Estimate } from '@floor/stats';

/** Whether the answers changed by more than repeats differ, if that can be tested. */
export type Verdict = 'DRIFT' | 'NO_DRIFT' | 'UNTESTABLE';

/** A question and an engine. */
export interface CellName {
  questionId: string;
  engine: string;
}

/** A way in which two answers can be alike. */
export type Channel = 'wording' | 'facts' | 'meaning';

/** A fact that most draws of one wave state, and few of the other. */
export interface FactChange {
  kind: 'number' | 'date' | 'option' | 'yes-no' | 'negation' | 'name';
  /** The words that lead up to the fact, such as "refund window". It may be empty. */
  subject: string;
  /** The fact as the early wave writes it; null if it is new. */
  from: string | null;
  /** The fact as the later wave writes it; null if it went. */
  to: string | null;
  /** How many of the later wave's draws show the change. */
  draws: number;
  of: number;
}

/** A cell that stands out from its own shuffles. Unless it is confirmed, that may be chance. */
export interface ChangedCell extends CellName {
  size: number;
  /** The cell's own p-value, before any adjustment. */
  p: number;
  confirmed: boolean;
  /** In the facts channel, up to five changes. */
  facts: FactChange[];
}

/** The floor test in one channel. */
export interface ChannelResult {
  verdict: Verdict;
  /** Adjusted for every statistic, channel and wave that shares its level. */
  adjP: number | null;
  /** `adjP` must be below this for DRIFT. */
  level: number;
  /** Cells that changed on their own evidence, at a false discovery rate of 5%. */
  confirmed: number | null;
  /** Cells that could be tested. */
  cells: number;
  /** The clearest first. */
  changed: ChangedCell[];
}

/** A channel that was not run is null. */
export type ChannelResults = Record<Channel, ChannelResult | null>;

/** What changed in one cell, with the most typical answer from before and after. */
export interface Change extends CellName {
  question: string | null;
  since: string;
  facts: FactChange[];
  words: Turnover;
  before: { wave: string; text: Segment[] };
  after: { wave: string; text: Segment[] };
}

/** One wave against the earlier ones. */
export interface WaveResult {
  wave: string;
  verdict: Verdict;
  channels: ChannelResults;
}

/** How often the answers of each wave mention a name. */
export interface Mentions {
  name: string;
  /** `share` has a 95% interval that takes cells, and not answers, as independent. */
  waves: { wave: string; answers: number; mentions: number; share: Estimate }[];
}

/** What the channels and the monitor add to the published test of wording. */
export interface Findings {
  /** The channels that set the verdict. */
  on: Channel[];
  /** Whether three or more waves were monitored. Each of `channels` is then that of its first alarm, or else of the last wave. */
  eachWave: boolean;
  channels: ChannelResults;
  /** Each wave after the early one, up to the late one. */
  timeline: WaveResult[];
  /** With DRIFT, the first wave that differs. */
  since: string | null;
  /** The wave at which the monitor first said so. In the first five it cannot allow for noise that a wave's draws share. */
  alarm: { wave: string; provisional: boolean } | null;
  /** The cells behind DRIFT, or behind a change that has too few draws to be tested. The clearest come first. */
  changed: Change[];
  /** How many of the questions that are due in the latest wave could be compared. Null for a release. */
  coverage: { wave: string; compared: number; of: number } | null;
  /** Changes in the model that the replies name. */
  models: { engine: string; wave: string; from: string; to: string }[];
  /** The verdict of the published test: wording alone, between the early and the late wave. */
  publishedVerdict: Verdict;
  /** Whether waves were put in order as given, by their dates, by their names or as they first appear. */
  waveOrder: 'given' | 'date' | 'name' | 'appearance' | null;
  /** Null unless names are tracked. */
  mentions: Mentions[] | null;
  /** The vectors of the meaning channel, where the caller knows what made them. `cut` counts texts that were too long. */
  embeddings: {
    model: string;
    revision: string | null;
    dimensions: number;
    texts: number;
    cut: number;
    sha256: string;
  } | null;
}

/** A run of an answer's text. */
export interface Segment {
  text: string;
  changed: boolean;
}

/** The words or domains that most draws of one wave hold and few of the other, the clearest first. */
export interface Turnover {
  came: string[];
  went: string[];
}
