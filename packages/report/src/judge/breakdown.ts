import { listSome, withThousands } from '@floor/core';
import type { JudgeResult } from '@floor/judge-metrics';
import { fixed, withInterval } from '../format.js';
import type { Section } from '../report.js';
import { type Column, noted, sparseTable } from './blocks.js';
import { countsText, type Labeller, METRICS, titleOf } from './wording.js';

export function runsSection({ systems, bar }: JudgeResult, label: Labeller): Section {
  const ratio = !bar || bar.metric === 'mean' ? 'floorAdjusted' : bar.metric;
  const compared = systems.filter(({ role }) => role !== 'reference');
  const widened = sparseTable(
    compared.filter(({ commonMode, runs, winRate }) => commonMode ?? (runs.length > 1 && winRate)),
    [
      ['System', label],
      ['Runs', ({ runs }) => withThousands(runs.length)],
      ['Win/tie/loss by run', ({ runs }) => listSome(runs.map(countsText), 3)],
      ['SD between runs', ({ commonMode }) => fixed(commonMode?.[ratio]?.sigma)],
      [`${titleOf(ratio)}, common-mode`, ({ commonMode }) => withInterval(commonMode?.[ratio])],
    ],
  );
  const runs = compared.flatMap((system) =>
    system.runs.length > 1 ? system.runs.map((run) => ({ system, ...run })) : [],
  );
  const byRun = sparseTable(
    runs,
    [
      ['System', ({ system }) => label(system)],
      ['Run', ({ run }) => run],
      ...METRICS.map((metric): Column<(typeof runs)[number]> => [
        titleOf(metric),
        (run) => fixed(run[metric]),
      ]),
      ['Win/tie/loss', countsText],
    ],
    2,
  );
  return {
    title: 'Runs',
    pageOnly: true,
    blocks: [
      ...noted(
        widened,
        'The common-mode interval adds noise that a whole run shares. The item interval leaves that out.',
      ),
      ...(byRun.length > 0 ? [{ kind: 'details' as const, summary: 'Each run', blocks: byRun }] : []),
    ],
  };
}

export function categoriesSection({ systems }: JudgeResult, label: Labeller): Section {
  const rows = systems
    .filter(({ role }) => role !== 'reference')
    .flatMap((system) => system.categories.map((category) => ({ system, ...category })));
  return {
    title: 'Categories',
    pageOnly: true,
    blocks: sparseTable(
      rows,
      [
        ['System', ({ system }) => label(system)],
        ['Category', ({ category }) => category ?? '(none)'],
        ['Items', ({ items }) => withThousands(items)],
        ['Floor-adjusted', ({ floorAdjusted }) => withInterval(floorAdjusted)],
        ['Raw', ({ raw }) => fixed(raw?.value)],
        ['Above-decline', ({ aboveDecline }) => fixed(aboveDecline?.value)],
        ['Mean', ({ mean }) => fixed(mean)],
        ['Win/tie/loss', countsText],
      ],
      2,
    ),
  };
}
