import {
  countOf,
  findColumn,
  listSome,
  quote,
  refuse,
  type Scale,
  type Table,
  type Warning,
} from '@floor/core';
import { importAll, judgmentImporter, readJudgments, type SheetOptions } from '@floor/results';
import type { Settings } from '../options.js';
import { assembleSeries } from '../series/assemble.js';
import { type AnswerScore, cellOf, isGood, type ScoredItem } from '../series/cells.js';
import { checkRange, chooseScale } from '../series/range.js';
import { against } from '../series/reference.js';
import { hasContent } from '../series/runs.js';
import { labelOf, rowsOf, type Series } from '../series/series.js';
import { chooseSides } from '../series/sides.js';

/** People's labels, one series for each system and person. */
export function readLabels(
  table: Table,
  scale: Scale | null,
  settings: Settings,
  sheet: SheetOptions,
  systems: readonly string[],
  warnings: Warning[],
): Series[] {
  // The labels may be under the judgments' headings, or under the usual ones.
  const named = Object.entries(sheet).filter(([, columns]) =>
    [columns].flat().every((column) => findColumn(table, column) !== undefined),
  );
  const importer = importAll(judgmentImporter(Object.fromEntries(named)), table);
  const { judgments } = readJudgments(
    importer,
    { ...Object.fromEntries(named), scale: settings.scale },
    warnings,
  );
  if (systems.length === 1)
    for (const label of judgments) if (label.solver === 'system') label.solver = systems[0]!;
  const used = scale ?? chooseScale(judgments, settings.scale, warnings);
  if (used) checkRange(judgments, used, settings.outOfRange, warnings);
  const all = assembleSeries(chooseSides(judgments, settings.reference, warnings), used, warnings);
  return all.map((series) => {
    const reference = all.find(({ name, judge }) => name === settings.reference && judge === series.judge);
    return reference?.hasScores && series.hasScores ? against(series, reference) : series;
  });
}

/**
 * Each label that people gave an item, with the run that it is for; −1 stands for any run. Where the judged rows
 * name their runs, a label that names another is of an answer that the judge never saw, and is left out.
 */
function labelsByItem(people: readonly Series[], judged: Series) {
  const labels = new Map<string, { cell: AnswerScore; run: number }[]>();
  const otherRuns = new Set<string>();
  const namesRuns =
    !judged.repeats &&
    judged.items.some(({ slots }) => slots.flat().some(({ judgment }) => judgment?.run !== undefined));
  for (const series of people) {
    for (const { id, slots } of series.items) {
      slots.forEach((orders) => {
        // People often see an item in one order only, and their label is not lost for that.
        const good = orders.filter((slot) => isGood(series, slot));
        if (good.length === 0) return;
        const named = good[0]!.judgment?.run;
        const run = judged.runs.indexOf(named ?? '');
        if (named !== undefined && run < 0 && namesRuns) otherRuns.add(named);
        else labels.set(id, [...(labels.get(id) ?? []), { cell: cellOf(series, good), run }]);
      });
    }
  }
  return { byItem: labels, otherRuns: [...otherRuns] };
}

/** A system, and the items that the judge scored. */
interface Judged {
  series: Series;
  estimate: { items: readonly ScoredItem[] };
}

/** What people said of one system's answers. */
export interface People {
  /** By item: the judge's and people's scores of each answer that both saw. */
  pairs: Map<string, (readonly [judge: AnswerScore, people: AnswerScore])[]>;
  has: Pick<Series, 'hasScores' | 'hasReference' | 'hasVerdicts'>;
}

/** People's labels of a system, beside the judge's scores of the same answers; null if there are none. */
export function peopleOn({ series, estimate }: Judged, labels: Series[], warnings: Warning[]): People | null {
  const people = labels.filter(
    ({ name, reference = series.reference }) =>
      name === series.name && reference === (series.reference ?? reference),
  );
  const { byItem, otherRuns } = labelsByItem(people, series);
  const message = `${labelOf(series)}: left out the labels of runs that the judge did not score (${listSome(otherRuns.map(quote))}).`;
  if (otherRuns.length > 0) warnings.push({ code: 'unmatched_labels', message });
  const pairs: People['pairs'] = new Map();
  for (const { item, cells } of estimate.items) {
    const both = byItem
      .get(item.id)
      ?.flatMap(({ cell, run }) =>
        (run < 0 ? cells : [cells[run]!]).map((judged) => [judged, cell] as const),
      );
    if (both) pairs.set(item.id, both);
  }
  const all = (what: keyof People['has']): boolean => [series, ...people].every((one) => one[what]);
  const has = {
    hasScores: all('hasScores'),
    hasReference: all('hasReference'),
    hasVerdicts: all('hasVerdicts'),
  };
  return pairs.size > 0 ? { pairs, has } : null;
}

/** Labels that match nothing are a mistake in the ids or the names, and must not pass unseen. */
export function accountForLabels(labels: Series[], all: readonly Judged[], warnings: Warning[]): void {
  const scored = new Set(
    all.flatMap(({ series, estimate }) => estimate.items.map(({ item }) => `${series.name}\0${item.id}`)),
  );
  const given = new Set(
    labels.flatMap(({ name, items }) =>
      items.filter((item) => rowsOf(item).some(hasContent)).map(({ id }) => `${name}\0${id}`),
    ),
  );
  const unmatched = [...given].filter((key) => !scored.has(key)).length;
  const { file } = labels[0]!.sources[0]!;
  const none = 'None of these labels is for a system and an item that the judge scored.';
  if (unmatched === given.size)
    refuse('no_matching_items', given.size > 0 ? none : 'No label is filled in yet.', {
      file,
      option: 'human',
    });
  const message = `${file}: left out ${countOf(unmatched, 'labelled item')} that the judge did not score.`;
  if (unmatched > 0) warnings.push({ code: 'unmatched_labels', message });
}
