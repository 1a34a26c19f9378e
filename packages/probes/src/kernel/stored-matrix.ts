import type { FeatureMatrix } from '../features/feature-matrix.js';
import type { Kernel } from './kernel.js';

/** A feature matrix in the kernel's memory, which is then its only copy on this thread. */
export class StoredMatrix {
  readonly itemCount: number;
  readonly featureCount: number;
  readonly entryCount: number;
  /** The entries of the commonest feature. */
  readonly longest: number;
  /** As the kernel's functions take it. */
  readonly stored: [starts: number, members: number, copies: number, featureCount: number];

  constructor(kernel: Kernel, { itemCount, starts, members, copies }: FeatureMatrix) {
    this.itemCount = itemCount;
    this.featureCount = copies.length;
    this.entryCount = members.length;
    this.longest = members.length - (starts.at(-2) ?? 0);
    this.stored = [kernel.copy(starts), kernel.copy(members), kernel.copy(copies), copies.length];
  }
}
