// All but fit.ts, linear.ts and vectors.ts work on 16 label permutations at once, one per SIMD lane. An item has 16 bytes of labels
// (0 or 1) and 64 bytes of scores (32-bit fixed point). The caller owns the memory; see src/kernel/.
export { addClassTerm } from './class-term';
export { sumWeights } from './fit';
export { layOut } from './layout';
export { combine, dot, multiply, multiplyTransposed, softmaxSlope } from './linear';
export { fillLogs } from './logs';
export { addWeights } from './naive-bayes';
export { dotProducts } from './vectors';
export { markClass, optionWins, rankWins, variesInFold, weightedSum } from './statistics';

export function heapBase(): usize {
  return __heap_base;
}
