import { listSome, optionName, quote, refuse } from '@floor/core';
import { foldAnswer } from '@floor/results';

/** A row of the benchmark that the systems ran on. */
export interface Item {
  /** Undefined where rows go by their positions. */
  id?: string | undefined;
  position: number;
  question: string;
  /** The options or classes, and the place of the right one. A free answer is its row's only option. */
  options: readonly string[];
  key: number;
  /** A person took it out. */
  dropped?: boolean;
}

/** Which option an answer names; undefined if none. */
type Notation = (answer: string, item: Item) => number | undefined;

/** Each task's row, and how the logs name options: undefined if in no way that agrees with the keys. */
export interface Join {
  items: (Item | undefined)[];
  placeOf: Notation | undefined;
}

/** A log may have been scored under other keys, but not under so many that it would not be this benchmark's. */
const LEAST_AGREEMENT = 0.75;

const among = (place: number, { options }: Item): number | undefined =>
  Number.isInteger(place) && place >= 0 && place < options.length ? place : undefined;

const NOTATIONS: Notation[] = [
  (answer, item) => among(item.options.map(foldAnswer).indexOf(foldAnswer(answer)), item),
  (answer, item) =>
    among((/^\W*([a-z])\W*$/i.exec(answer)?.[1]?.toUpperCase().charCodeAt(0) ?? 0) - 65, item),
  (answer, item) => among(Number(answer), item),
  (answer, item) => among(Number(answer) - 1, item),
];

/**
 * Finds each task's row: by its id, or by its position from 0 or from 1, as harnesses count. The logs' keys tell which.
 * A position is no evidence by itself, so those joins must find every task, and keys must bear them out.
 */
export function joinItems(
  tasks: readonly string[],
  keys: readonly (string | undefined)[],
  benchmark: readonly Item[],
): Join {
  const joinBy = (idOf: (item: Item) => string | undefined): Join['items'] => {
    const rows = new Map(benchmark.map((item) => [idOf(item), item]));
    return tasks.map((task) => rows.get(task));
  };
  const byId = joinBy(({ id }) => id);
  const hasIds = 2 * byId.filter(Boolean).length >= tasks.length;
  const byPosition = [0, 1]
    .map((first) => joinBy(({ position }) => String(position + first)))
    .filter((items) => items.every(Boolean));
  const [best] = [...(hasIds ? [byId] : []), ...byPosition]
    .flatMap((items) => {
      const keyed = [...tasks.keys()].filter((at) => items[at] && keys[at] !== undefined);
      return NOTATIONS.map((placeOf) => {
        const agreeing = keyed.filter((at) => placeOf(keys[at]!, items[at]!) === items[at]!.key);
        return { items, placeOf, agreement: agreeing.length / Math.max(1, keyed.length) };
      });
    })
    .sort((a, b) => b.agreement - a.agreement);
  if (best && best.agreement >= LEAST_AGREEMENT) return best;
  if (hasIds) return { items: byId, placeOf: undefined };
  const isWhole = tasks.length === benchmark.length && keys.every((key) => key === undefined);
  if (isWhole && byPosition.length === 1) return { items: byPosition[0]!, placeOf: undefined };
  const [theirs, own] = [tasks, benchmark.map(({ id, position }) => id ?? String(position))].map((ids) =>
    listSome(ids.map(quote), 3),
  );
  const message = `The logs' tasks (${theirs}) cannot be matched to its rows (${own}), by id or by position and key. Give the file that the systems ran on, or name its id column with ${optionName('idKey')}.`;
  refuse('no_shared_tasks', message, { option: 'benchmark' });
}
