import { EMBEDDING_LINEAR, EMBEDDING_NEIGHBOURS } from './embedding.js';
import type { Learner } from './learner.js';
import { LINEAR, WORD_LINEAR } from './linear.js';
import { MARKS } from './marks.js';
import { NEIGHBOURS } from './neighbours.js';
import { BOOSTED_TREES } from './trees.js';
import { WORD_ODDS } from './word-odds.js';

const ON_WORDS = [LINEAR, WORD_LINEAR, WORD_ODDS, BOOSTED_TREES, MARKS, NEIGHBOURS];
const LEARNERS: readonly Learner[] = [...ON_WORDS, EMBEDDING_LINEAR, EMBEDDING_NEIGHBOURS];

/** The learner of this name. Throws a RangeError if there is none. @internal */
export function learnerNamed(name: string): Learner {
  const learner = LEARNERS.find((candidate) => candidate.name === name);
  if (!learner) throw new RangeError(`No learner is named ${name}`);
  return learner;
}
