import {
  countOf,
  findColumn,
  InputError,
  listSome,
  quote,
  type Scale,
  type Table,
  type Warning,
} from '@floor/core';
import { importAll, judgmentImporter, readJudgments, type SheetOptions } from '@floor/results';
import { mean, sum } from '@floor/stats';
import type { Measured } from '../estimate/differences.js';
import { unitsOf } from '../estimate/strata.js';
import type { HumanCheck } from '../result.js';
import { assembleSeries } from '../series/assemble.js';
import { type AnswerScore, cellOf, isGood, pointsOf, weightOf } from '../series/cells.js';
import { checkRange, chooseScale } from '../series/range.js';
import { against } from '../series/reference.js';
import { chooseSides } from '../series/sides.js';
import { labelOf, type Series } from '../series/series.js';
import type { Settings } from '../options.js';
import { agreementOf } from './agreement.js';
import { predictionPowered, type Terms } from './prediction-powered.js';

/** People's labels, one series for each system and person. */
export function readLabels(
  table: Table,
  scale: Scale | null,
  settings: Settings,
  sheet: SheetOptions,
  warnings: Warning[],
): Series[] {
  // The labels may be under the judgments' headings, or under the usual ones.
  const named = Object.entries(sheet).filter(([, columns]) =>
    [columns].flat().every((column) => findColumn(table, column) !== undefined),
  );
  const { judgments } = readJudgments(
    importAll(judgmentImporter(Object.fromEntries(named)), table),
    { ...Object.fromEntries(named), scale: settings.scale },
    warnings,
  );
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

/** The judge's agreement with people, and the figures that people would give on all items. */
export function checkHuman(
  { series, estimate }: Measured,
  labels: readonly Series[],
  warnings: Warning[],
): HumanCheck | null {
  const people = labels.filter(
    ({ name, reference = series.reference }) =>
      name === series.name && reference === (series.reference ?? reference),
  );
  const { byItem, otherRuns } = labelsByItem(people, series);
  if (otherRuns.length > 0) {
    const message = `${labelOf(series)}: left out the labels of runs that the judge did not score (${listSome(otherRuns.map(quote))}).`;
    warnings.push({ code: 'unmatched_labels', message });
  }
  const units = unitsOf(estimate.items).map((unit) =>
    unit.map(({ item, cells }) => ({
      cells,
      pairs: (byItem.get(item.id) ?? []).flatMap(({ cell, run }) =>
        (run < 0 ? cells : [cells[run]!]).map((judged) => [judged, cell] as const),
      ),
    })),
  );
  const labelled = units.flat().filter(({ pairs }) => pairs.length > 0);
  if (labelled.length === 0) return null;

  const correct = (termsOf: (cell: AnswerScore) => Terms) => {
    const total = (items: (readonly AnswerScore[])[]): Terms => {
      const part = (index: 0 | 1) =>
        sum(items.map((cells) => mean(cells.map((cell) => termsOf(cell)[index]))));
      return [part(0), part(1)];
    };
    return predictionPowered(
      units.map((unit) => {
        const rated = unit.filter(({ pairs }) => pairs.length > 0);
        const judge = total(unit.map(({ cells }) => cells));
        // Where only some turns of a question have labels, they stand for all of its turns.
        const side = (index: 0 | 1): Terms => {
          const [top, bottom] = total(rated.map(({ pairs }) => pairs.map((pair) => pair[index])));
          return [(top * unit.length) / rated.length, (bottom * unit.length) / rated.length];
        };
        return rated.length > 0 ? { judge, labelled: { judge: side(0), people: side(1) } } : { judge };
      }),
    );
  };
  const allHave = (what: 'hasScores' | 'hasReference' | 'hasVerdicts') =>
    [series, ...people].every((one) => one[what]);
  const { min } = series;
  return {
    items: labelled.length,
    ...agreementOf(
      labelled.flatMap(({ pairs }) => pairs),
      { verdicts: allHave('hasVerdicts'), scores: allHave('hasScores') },
    ),
    mean: allHave('hasScores') ? correct(({ score }) => [score + min, 1]) : null,
    floorAdjusted: allHave('hasReference') ? correct(({ score, reference }) => [score, reference]) : null,
    raw: allHave('hasReference') ? correct(({ score, reference }) => [score + min, reference + min]) : null,
    winRate: allHave('hasVerdicts') ? correct((cell) => [pointsOf(cell) / weightOf(cell), 1]) : null,
  };
}

/** Labels that match nothing are a mistake in the ids or the names, and must not pass unseen. */
export function accountForLabels(
  labels: readonly Series[],
  all: readonly Measured[],
  warnings: Warning[],
): void {
  const scored = new Set(
    all.flatMap(({ series, estimate }) => estimate.items.map(({ item }) => `${series.name}\0${item.id}`)),
  );
  const given = new Set(labels.flatMap(({ name, items }) => items.map(({ id }) => `${name}\0${id}`)));
  const unmatched = [...given].filter((key) => !scored.has(key)).length;
  const { file } = labels[0]!.sources[0]!;
  if (unmatched === given.size) {
    const message = 'None of these labels is for a system and an item that the judge scored.';
    throw new InputError({ code: 'no_matching_items', file, message, option: 'human' });
  }
  if (unmatched > 0) {
    const message = `${file}: left out ${countOf(unmatched, 'labelled item')} that the judge did not score.`;
    warnings.push({ code: 'unmatched_labels', message });
  }
}
