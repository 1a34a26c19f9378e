import type { NullDraw } from '@floor/probes/engine';

/** A way to draw labels that the wording cannot tell. */
export interface Null {
  draw: NullDraw;
  /** ln of how many labellings it can draw. */
  logArrangements: number;
}
