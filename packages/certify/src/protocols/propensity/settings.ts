import { type Probe, probeNamed } from '@floor/probes';
import type { LearningData } from '../../learning/learning-data.js';
import { namedAsLearners, type TrainingPlan } from '../../learning/readers.js';

const POSITIONS = Array.from('ABCDEFGHIJKLMNOPQRSTUVWXYZ', (letter) => `position_${letter}`).join(' ');

/** Each reader's name, and its learner's. */
type Readers = TrainingPlan['readers'];

interface Panel {
  /** Their scores are mixed, and so choose the rows. */
  mixed: Readers;
  /** They only judge. */
  heldOut: Readers;
  /** They learn from the kept rows, fold by fold. */
  refit: Readers;
  /** Without a training split, they learn from the removed rows. */
  transfer: Readers;
}

const ON_WORDS: Panel = {
  mixed: namedAsLearners(['linear', 'trees', 'word_odds', 'marks']),
  heldOut: namedAsLearners(['word_linear', 'neighbours']),
  refit: [
    ['refit_linear', 'linear'],
    ['refit_trees', 'trees'],
    ['refit_marks', 'marks'],
  ],
  transfer: [
    ['transfer', 'linear'],
    ['transfer_words', 'word_odds'],
  ],
};

const ON_VECTORS: Panel = {
  mixed: namedAsLearners(['embedding_linear']),
  heldOut: namedAsLearners(['embedding_neighbours']),
  refit: [
    ['refit_embedding', 'embedding_linear'],
    ['refit_embedding_neighbours', 'embedding_neighbours'],
  ],
  transfer: [['transfer_embedding', 'embedding_linear']],
};

/** The readers that have a role. */
export const readersIn = (role: keyof Panel, { rows }: LearningData): Readers => [
  ...ON_WORDS[role],
  ...(rows.vectors ? ON_VECTORS[role] : []),
];

/** A change to any of these takes a new revision. */
export const SETTINGS = {
  fixedProbes: `length alpha_first alpha_last negation hedge function punct digits caps word_len ${POSITIONS}
    relative_length question_overlap in_question likeness all_of_the_above none_of_the_above`
    .split(/\s+/)
    .map(probeNamed) as readonly Probe[],
  /** With a training split, this learner is also cross-fitted and mixed, for a giveaway that only the tested rows have. */
  ownMarks: ['own_marks', 'marks'],
  /** Marks with at least this log odds ratio get a weight of their own in the mix, so that weaker marks cannot dilute it. */
  decisiveMark: 2.5,
  /** Where rows are selected, the mix also takes this many fixed probes, if their own p in the source is below the level. */
  leaningProbes: { most: 4, level: 0.05 },
  /** The fewest removed rows that a reader is trained on. */
  fewestRemoved: 50,
  tolerance: 0.55,
  /** A row goes outright if its wording leaves less than this share of the chance of any other answer. */
  leastCounterShare: 0.15,
  /** Up to this many classes are each levelled and bounded. Among more, a class's own AUROC is mostly noise. */
  fewClasses: 10,
  /** The steps that bring each class to chance. */
  levelling: { steps: 6, rate: 6 },
  /** A stratum keeps this many rows, or half of them if that is fewer. */
  stratumKeeps: 12,
  /** The draws of a permutation test: as many as score this many items in all, within limits. */
  draws: { items: 2_000_000, fewest: 208, most: 1008 },
} as const;
