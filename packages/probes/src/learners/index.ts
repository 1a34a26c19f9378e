export { featuresOf, rowStartsOf, tokenizeRows, type TokenRows } from './features.js';
export { learn, type LearnerFits } from './learn.js';
export type { LabelledRows, Features, Fit, Learner } from './learner.js';
export { learnerNamed } from './learners.js';
export { termFrom, TOKEN, type Tokens } from './tokens.js';
export { vectorTable, type VectorTable } from './vectors.js';
