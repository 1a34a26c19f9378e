import type { FeatureMatrix } from '../features/feature-matrix.js';
import type { Kernel } from './kernel.js';

/** A feature matrix in the kernel's memory, which is then its only copy on this thread. */
export class StoredMatrix {
  readonly itemCount: number;
  readonly featureCount: number;
  readonly entryCount: number;
  /** The entries of the commonest feature. */
  readonly longest: number;
  readonly at: { starts: number; members: number; copies: number };

  constructor(kernel: Kernel, { itemCount, starts, members, copies }: FeatureMatrix) {
    this.itemCount = itemCount;
    this.featureCount = copies.length;
    this.entryCount = members.length;
    this.longest = members.length - (starts.at(-2) ?? 0);
    this.at = { starts: kernel.copy(starts), members: kernel.copy(members), copies: kernel.copy(copies) };
  }
}
