import type { Model } from './probes/probe.js';

/**
 * A feature with c1 and c0 training entries in the two classes weighs ln(stride·c1 + 1) − ln(stride·c0 + 1),
 * plus a term for the classes' sizes. It counts only if c1 + c0 is at least `least`.
 */
export const MODELS: Record<Model, { stride: number; least: number }> = {
  presence: { stride: 2, least: 2 },
  count: { stride: 1, least: 0 },
};
