import { LINEAR } from './linear.js';
import { NEIGHBOURS } from './neighbours.js';
import type { SealedReader } from './reader.js';
import { BOOSTED_TREES } from './trees.js';

export { type Corpus, readCorpus } from './corpus.js';
export type { Learner, Lesson, SealedReader } from './reader.js';
export { WORD_ODDS } from './word-odds.js';
export { LINEAR };

/** The readers that judge a subset, and take no part in selecting it. */
export const SEALED_READERS: readonly SealedReader[] = [LINEAR, BOOSTED_TREES, NEIGHBOURS];
