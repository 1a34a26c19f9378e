import type { FeatureSink } from '../features/feature-sink.js';
import type { Passage } from './passage.js';

/** Naive Bayes on whether each feature is there, or on how often. */
export type Model = 'presence' | 'count';

/** An option's surroundings. A labelled text is the one passage of its row. */
export interface Setting {
  passages: readonly Passage[];
  index: number;
  question: Passage | undefined;
}

interface Described {
  name: string;
  description: string;
  /** What a benchmark must have for the probe to mean anything. */
  needs?: readonly ('english' | 'fields' | 'options' | 'order' | 'question')[];
  /** The place in a row, from 0, that the probe is about. Rows must reach it. */
  place?: number;
}

/** A probe that scores a text without seeing any label. */
export interface FixedProbe extends Described {
  score: (passage: Passage, setting: Setting) => number;
}

/** A probe that learns from the labels of the other folds. */
export interface FittedProbe extends Described {
  model: Model;
  features: (passage: Passage, sink: FeatureSink) => void;
}

/** A way to score a text from its wording alone. */
export type Probe = FixedProbe | FittedProbe;

/** Whether a probe learns from labels. @internal */
export const isFitted = (probe: Probe): probe is FittedProbe => 'model' in probe;
