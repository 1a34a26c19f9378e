import {
  compareText,
  countOf,
  FaultList,
  groupBy,
  listSome,
  optionName,
  quote,
  type Scale,
  type Warning,
} from '@floor/core';
import { type Judgment, seriesKey } from '@floor/results';
import { FLOOR_PREFIX } from '../grade/floors.js';
import { hasContent, splitRuns } from './runs.js';
import { emptyItem, type Item, type Series } from './series.js';

interface Assembly {
  faults: FaultList;
  /** The rows that a later row for the same slot replaced. */
  replaced: Set<string>;
}

const placeOf = ({ source, row }: Judgment) => ({ file: source.file, row });

/** The mean over axes, counted from the minimum. Subtracting first keeps a lowest score at exactly 0. */
const aboveMinimum = (axes: readonly number[] | undefined, min: number): number | null =>
  axes ? axes.reduce((total, axis) => total + (axis - min), 0) / axes.length : null;

/** The two orders of a two-order design; none if each item was shown one way only. */
function ordersOf(runs: Iterable<Judgment[]>, judgments: readonly Judgment[], faults: FaultList): string[] {
  const labels = [...new Set(judgments.map(({ order }) => order))].filter((order) => order !== undefined);
  if (labels.length > 2) {
    faults.add({
      code: 'bad_order',
      ...placeOf(judgments.find(({ order }) => order === labels[2])!),
      column: 'order',
      message: 'There are more than two orders.',
      expected: 'system-first and reference-first',
      found: listSome(labels.map(quote)),
    });
  }
  if (labels.length !== 2) return [];
  const shownBothWays = (rows: Judgment[]) =>
    labels.every((label) => rows.some(({ order }) => order === label));
  const paired = [...runs].some((run) =>
    [...groupBy(run, ({ task_id: item }) => item).values()].some(shownBothWays),
  );
  return paired ? labels.sort(compareText) : [];
}

function describeItem(item: Item, judgment: Judgment, faults: FaultList): void {
  if (!item.files.includes(judgment.source.file)) item.files.push(judgment.source.file);
  for (const column of ['category', 'set'] as const) {
    const value = judgment[column];
    item[column] ??= value;
    if (value === undefined || value === item[column]) continue;
    const message = `Item ${quote(item.id)} has the ${column} ${quote(value)} here and ${quote(item[column])} in another row. Different items need different ids.`;
    faults.add({ code: 'conflicting_item', ...placeOf(judgment), column, message });
  }
}

/** Whether a second row for a slot takes the first one's place. */
function replaces(later: Judgment, earlier: Judgment, { faults, replaced }: Assembly): boolean {
  const content = ({ axes, referenceAxes, winner }: Judgment) =>
    JSON.stringify([axes, referenceAxes, winner]);
  const differ = hasContent(later) && hasContent(earlier) && content(later) !== content(earlier);
  if (differ && !later.source.format.appends) {
    const message = `Item ${quote(later.task_id)} of ${quote(later.solver)} was judged otherwise in row ${earlier.row} of ${earlier.source.file}. Name the column that tells the two apart, with ${optionName('itemKey')}, ${optionName('systemKey')}, ${optionName('runKey')}, ${optionName('orderKey')} or ${optionName('judgeKey')}.`;
    faults.add({ code: 'duplicate_judgment', ...placeOf(later), message });
  }
  const wins = hasContent(later) || !hasContent(earlier);
  const { source, row } = wins ? earlier : later;
  replaced.add(`${source.file} row ${row}`);
  return wins;
}

function seriesOf(judgments: Judgment[], scale: Scale | null, assembly: Assembly): Series {
  const { faults } = assembly;
  const { solver: name, reference, judge } = judgments[0]!;
  const runs = splitRuns(judgments);
  const orders = ordersOf(runs.values(), judgments, faults);
  const shape = { runs: [...runs.keys()], orders: Math.max(1, orders.length) };
  const namesRuns = new Set(judgments.filter(({ run }) => run !== undefined).map(({ source }) => source));
  const min = scale?.min ?? 0;

  const items = new Map<string, Item>();
  [...runs.values()].forEach((rows, run) => {
    for (const judgment of rows) {
      const { task_id: id, cluster: unit = id, order, axes, referenceAxes, winner } = judgment;
      let item = items.get(id);
      if (!item) items.set(id, (item = { ...emptyItem(id, shape), unit }));
      describeItem(item, judgment, faults);
      const position = orders.length > 0 ? orders.indexOf(order ?? '') : 0;
      const lacksRun = judgment.run === undefined && namesRuns.has(judgment.source);
      if (lacksRun || (position < 0 && hasContent(judgment))) {
        const column = lacksRun ? 'run' : 'order';
        const message = `This row has no ${column}, though other rows of ${quote(name)} have one.`;
        faults.add({ code: 'bad_value', ...placeOf(judgment), column, message });
      }
      const earlier = item.slots[run]![position]?.judgment;
      if (position < 0 || (earlier && !replaces(judgment, earlier, assembly))) continue;
      const [score, reference] = [aboveMinimum(axes, min), aboveMinimum(referenceAxes, min)];
      item.slots[run]![position] = { score, reference, winner, judgment };
    }
  });

  const hasWinners = judgments.some(({ winner, battles }) => winner ?? battles);
  const hasScores = scale !== null && (!hasWinners || judgments.some(({ axes }) => axes));
  const hasReference = hasScores && judgments.some(({ referenceAxes }) => referenceAxes);
  const sources = [...new Set(judgments.map(({ source }) => source))];
  return {
    name,
    reference,
    judge,
    role: name.startsWith(FLOOR_PREFIX) ? 'floor' : 'candidate',
    sources,
    ...shape,
    min,
    span: scale ? scale.max - min : 0,
    hasScores,
    hasReference,
    hasVerdicts: hasWinners || hasReference || !hasScores,
    repeats: sources.every(({ format }) => format.repeats),
    items: [...items.values()].sort((a, b) => compareText(a.id, b.id)),
  };
}

/** Lays the judgments out by system, item, run and order. */
export function assembleSeries(judgments: Judgment[], scale: Scale | null, warnings: Warning[]): Series[] {
  const assembly = { faults: new FaultList(), replaced: new Set<string>() };
  const all = [...groupBy(judgments, seriesKey).values()].map((rows) => seriesOf(rows, scale, assembly));
  assembly.faults.throwIfAny();
  const rows = [...assembly.replaced];
  const message = `Some items were judged again, and the last good row counts. Left out: ${countOf(rows.length, 'row')} (${listSome(rows, 3)}).`;
  if (rows.length > 0) warnings.push({ code: 'duplicate_rows', message });
  return all;
}
