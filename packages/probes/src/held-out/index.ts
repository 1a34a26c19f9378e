import { LINEAR } from './linear.js';
import { NEIGHBOURS } from './neighbours.js';
import type { HeldOutReader } from './reader.js';
import { BOOSTED_TREES } from './trees.js';
import { WORD_ODDS } from './word-odds.js';

export { type Corpus, readCorpus } from './corpus.js';
export type { Learner, TrainingSet, HeldOutReader } from './reader.js';
export { LINEAR, WORD_ODDS };

/** The readers that judge a subset, and take no part in selecting it. */
export const HELD_OUT_READERS: readonly HeldOutReader[] = [LINEAR, BOOSTED_TREES, NEIGHBOURS];
