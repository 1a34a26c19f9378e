import type { Judgment, Source, Winner } from '@floor/results';

/** One order of one run of one item. Scores are counted from the scale's minimum, and null if missing. */
export interface Slot {
  score: number | null;
  reference: number | null;
  winner: Winner | undefined;
  judgment: Judgment | undefined;
}

export interface Item {
  id: string;
  /** What the bootstrap draws: the item, or the question that it is a turn of. */
  unit: string;
  category?: string;
  set?: string;
  /** The files that judge it. */
  files: string[];
  /** By run, then by order. */
  slots: Slot[][];
}

/** Everything that one judge said of one system against one reference. */
export interface Series {
  name: string;
  reference: string | undefined;
  judge: string | undefined;
  role: 'candidate' | 'reference' | 'floor';
  sources: Source[];
  runs: string[];
  orders: number;
  /** The scale's minimum, and the distance from it to the maximum. Both are 0 without scores. */
  min: number;
  span: number;
  hasScores: boolean;
  hasReference: boolean;
  hasVerdicts: boolean;
  /** The runs are repeat judgments of one answer. */
  repeats: boolean;
  /** In order of id, so that the order of the rows changes nothing. */
  items: Item[];
}

const EMPTY_SLOT: Slot = { score: null, reference: null, winner: undefined, judgment: undefined };

export const rowsOf = ({ slots }: Item): Judgment[] => slots.flat().flatMap(({ judgment }) => judgment ?? []);

/** The slots of an item that has no rows. */
export const emptySlots = ({ runs, orders }: Pick<Series, 'runs' | 'orders'>): Slot[][] =>
  runs.map(() => Array<Slot>(orders).fill(EMPTY_SLOT));

/** An item that has no rows yet. */
export const emptyItem = (id: string, shape: Pick<Series, 'runs' | 'orders'>): Item => ({
  id,
  unit: id,
  files: [],
  slots: emptySlots(shape),
});

/** Series that were judged by one judge against one reference have the same, and can be compared. */
export const yardstickOf = ({ judge, reference }: Series): string => JSON.stringify([judge, reference]);

export const sameYardstick = (a: Series, b: Series): boolean => yardstickOf(a) === yardstickOf(b);

/** A series in a message. */
export const labelOf = ({ name, judge }: Series): string => (judge ? `${name} (judged by ${judge})` : name);
