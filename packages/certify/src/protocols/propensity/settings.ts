/** A change to any of these takes a new revision. */
export const SETTINGS = {
  /** The fewest removed rows that a reader is trained on. */
  fewestRemoved: 50,
  tolerance: 0.55,
  /** Up to this many classes are each levelled and bounded. Among more, a class's own AUROC is mostly noise. */
  fewClasses: 10,
  /** The steps that bring each class to chance. */
  levelling: { steps: 6, rate: 6 },
  /** A stratum keeps this many rows, or half of them if that is fewer. */
  stratumKeeps: 12,
} as const;
