import * as z from 'zod';
import type { LearningData } from '../learning/learning-data.js';
import type { Untrained } from '../learning/readers.js';

export const levelSchema = z.enum(['lexical', 'embeddings', 'custom']);

/** The strongest readers that a claim covers: those of words, those on a pretrained encoder's vectors, or the user's own. */
export type Level = z.infer<typeof levelSchema>;

/** By role, each reader's name and its learner's. A change here takes a new revision of protocol propensity. */
const ON_WORDS = {
  /** Their scores are mixed, and so choose the rows. */
  mixed: { linear: 'linear', trees: 'trees', word_odds: 'word_odds', marks: 'marks' },
  /** They only judge. */
  heldOut: { word_linear: 'word_linear', neighbours: 'neighbours' },
  /** They learn from the tested rows, fold by fold: from the kept ones, and beside a training split from all, for a cue that it lacks. */
  refit: { refit_linear: 'linear', refit_trees: 'trees', refit_marks: 'marks' },
  /** Without a training split, they learn from the removed rows. */
  transfer: { transfer: 'linear', transfer_words: 'word_odds' },
};

const ON_VECTORS: Record<keyof typeof ON_WORDS, Record<string, string>> = {
  mixed: { embedding_linear: 'embedding_linear' },
  heldOut: { embedding_neighbours: 'embedding_neighbours' },
  refit: { refit_embedding: 'embedding_linear', refit_embedding_neighbours: 'embedding_neighbours' },
  transfer: { transfer_embedding: 'embedding_linear' },
};

/** The readers that have a role. */
export const readersIn = (role: keyof typeof ON_WORDS, { rows }: LearningData): Untrained[] =>
  Object.entries({ ...ON_WORDS[role], ...(rows.vectors && ON_VECTORS[role]) }).map(([name, learner]) => ({
    name,
    learner,
  }));

/** With several text fields, a reader of each alone, such as a hypothesis without its premise. */
export const fieldReaders = ({ rows }: LearningData): Untrained[] =>
  rows.termsByField.map((_, field) => ({ name: 'words', learner: 'word_odds', field }));

export const isRefit = ({ name }: { name: string }): boolean => name.startsWith('refit_');
export const isTransfer = ({ name }: { name: string }): boolean => name.startsWith('transfer');
