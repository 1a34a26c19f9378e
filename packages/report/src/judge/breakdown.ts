import { listSome } from '@floor/core';
import type { JudgeResult } from '@floor/judge-metrics';
import { type Columns, details, note, pageSection, type Part, table } from '../blocks.js';
import { fixed, withInterval } from '../format.js';
import type { Section } from '../report.js';
import { countsText, type Labeller, metricColumns, METRICS, titleOf } from './wording.js';

export function runsSection({ systems, bar }: JudgeResult, label: Labeller): Part<Section> {
  const ratio = !bar || bar.metric === 'mean' ? 'floorAdjusted' : bar.metric;
  const compared = systems.filter(({ role }) => role !== 'reference');
  const repeated = compared.filter(
    ({ commonMode, runs, winRate }) => commonMode ?? (runs.length > 1 && winRate),
  );
  const widened = table(repeated, {
    System: label,
    Runs: ({ runs }) => runs.length,
    'Win/tie/loss by run': ({ runs }) => listSome(runs.map(countsText), 3),
    'SD between runs': ({ commonMode }) => fixed(commonMode?.[ratio]?.sigma),
    [`${titleOf(ratio)}, common-mode`]: ({ commonMode }) => withInterval(commonMode?.[ratio]),
  });
  const runs = compared.flatMap((system) =>
    system.runs.length > 1 ? system.runs.map((run) => ({ system, ...run })) : [],
  );
  const columns: Columns<(typeof runs)[number]> = {
    System: ({ system }) => label(system),
    Run: ({ run }) => run,
    ...metricColumns(METRICS, (run: (typeof runs)[number], metric) => fixed(run[metric])),
    'Win/tie/loss': countsText,
  };
  const terms =
    'The common-mode interval adds noise that a whole run shares. The item interval leaves that out.';
  return pageSection('Runs', widened, widened && note(terms), details('Each run', table(runs, columns, 2)));
}

export function categoriesSection({ systems }: JudgeResult, label: Labeller): Part<Section> {
  const rows = systems
    .filter(({ role }) => role !== 'reference')
    .flatMap((system) => system.categories.map((category) => ({ system, ...category })));
  const columns: Columns<(typeof rows)[number]> = {
    System: ({ system }) => label(system),
    Category: ({ category }) => category ?? '(none)',
    Items: ({ items }) => items,
    'Floor-adjusted': ({ floorAdjusted }) => withInterval(floorAdjusted),
    Raw: ({ raw }) => fixed(raw?.value),
    'Above-decline': ({ aboveDecline }) => fixed(aboveDecline?.value),
    Mean: ({ mean }) => fixed(mean),
    'Win/tie/loss': countsText,
  };
  return pageSection('Categories', table(rows, columns, 2));
}
