import { countOf, listSome, withThousands } from '@floor/core';
import type { BenchmarkComparison, ChangedTask, CompareResult, LeaderboardEntry } from '@floor/lift';
import { fixed, pValue, withInterval } from '../../format.js';
import type { Block, Section } from '../../report.js';
import { table } from '../../table.js';
import { showLift } from '../verdict.js';
import { forestPlot, rankPlot } from './plots.js';

const MOST_TASKS_LISTED = 1000;
const MOST_BENCHMARK_COLUMNS = 12;

const note = (text: string): Block => ({ kind: 'note', text });

export function benchmarksSection(result: CompareResult): Section {
  const { benchmarks, settings } = result;
  const several = benchmarks.length > 1;
  const withFloor = benchmarks.some(({ floor }) => floor !== null);
  const tableOf = (some: readonly BenchmarkComparison[]): Block =>
    table(
      ['Benchmark', 'Tasks', ...(withFloor ? ['Floor'] : []), 'Baseline', 'Candidate', 'Difference'],
      some.map((row) => [
        [
          row.name,
          row.lowerIsBetter && !settings.lowerIsBetter && '↓',
          several && row.shown && `(${row.shown})`,
        ]
          .filter(Boolean)
          .join(' '),
        withThousands(row.tasks),
        ...(withFloor ? [fixed(row.floor)] : []),
        fixed(row.baseline),
        fixed(row.candidate),
        showLift(row.difference),
      ]),
    );
  const byConcern = (['worse', 'better', null] as const).flatMap((how) =>
    benchmarks.filter(({ shown }) => shown === how),
  );
  const corrected = `The intervals are corrected for ${countOf(benchmarks.length, 'benchmark')}, by Holm's method.`;
  return {
    title: 'By benchmark',
    blocks: [forestPlot(result), tableOf(byConcern), ...(several ? [note(corrected)] : [])],
  };
}

export function meansSection({
  benchmarks,
  macro,
  pooled,
  floorAdjusted,
  unweighted,
  bounds,
}: CompareResult): Section {
  const several = benchmarks.length > 1;
  const means = [
    [several ? 'Macro: benchmarks count equally' : 'Shared tasks', macro],
    ['Pooled: tasks count equally', several ? pooled : null],
    ['Floor-adjusted: floor 0, best 1', floorAdjusted],
    ['Without the weights', unweighted],
    ['Unscored tasks at their worst', bounds?.worst],
    ['Unscored tasks at their best', bounds?.best],
  ] as const;
  const rows = means.flatMap(([name, mean]) =>
    mean ? [[name, showLift(mean), 'p' in mean ? pValue(mean.p) : '']] : [],
  );
  return {
    title: 'Overall',
    pageOnly: true,
    blocks: [table(['Mean', 'Difference [95%]', 'p'], rows)],
  };
}

export function changesSection({ broken, fixed: mended }: CompareResult): Section {
  const lists = [
    ['Broken', broken],
    ['Fixed', mended],
  ] as const;
  const ids = (tasks: readonly ChangedTask[]): string =>
    tasks.length > 0
      ? `: ${listSome(
          tasks.map(({ task }) => task),
          5,
        )}`
      : '';
  const details = lists.flatMap(([label, tasks]): Block[] => {
    const rows = tasks
      .slice(0, MOST_TASKS_LISTED)
      .map((task) => [task.benchmark, task.task, fixed(task.baseline), fixed(task.candidate)]);
    const blocks = [table(['Benchmark', 'Task', 'Baseline', 'Candidate'], rows, 2)];
    if (tasks.length > rows.length) blocks.push(note('The JSON lists them all.'));
    return tasks.length > 0
      ? [{ kind: 'details', summary: `${label}: ${countOf(tasks.length, 'task')}`, blocks }]
      : [];
  });
  return {
    title: 'Tasks that changed',
    blocks: [
      {
        kind: 'facts',
        facts: lists.map(([label, tasks]) => [label, countOf(tasks.length, 'task') + ids(tasks)]),
      },
      ...details,
    ],
  };
}

/** Rising whole numbers, as in "2, 4–7". */
const asRuns = (numbers: readonly number[]): string =>
  numbers
    .map((each, at) =>
      numbers[at - 1] !== each - 1 ? `, ${each}` : numbers[at + 1] === each + 1 ? '' : `–${each}`,
    )
    .join('')
    .slice(2);

export function leaderboardSection(result: CompareResult): Section {
  const { leaderboard, benchmarks, settings } = result;
  const ranks = new Map(leaderboard.map(({ name, rank }) => [name, rank.value]));
  const withGaps = leaderboard.some(({ scoreBounds }) => scoreBounds);
  const score =
    settings.leads === 'floorAdjusted' ? 'Floor-adjusted' : benchmarks.length > 1 ? 'Macro' : 'Score';
  const tableOf = (some: readonly LeaderboardEntry[]): Block =>
    table(
      ['System', 'Rank', 'Could be', `${score} [95%]`, 'Beats ranks', ...(withGaps ? ['With unscored'] : [])],
      some.map(({ name, rank, scoreBounds: ends, ...entry }) => [
        name,
        String(rank.value),
        rank.low === rank.high ? String(rank.low) : `${rank.low} to ${rank.high}`,
        withInterval(entry.interval && { ...entry.interval, value: entry.score! }),
        asRuns([...new Set(entry.beats.map((other) => ranks.get(other)!))]),
        ...(withGaps ? [ends ? `${fixed(ends.low)} to ${fixed(ends.high)}` : ''] : []),
      ]),
    );
  const text = `Systems are paired by task, so two can be apart though their intervals overlap. The ranges hold every true rank at once, 95% of the time.${withGaps ? ' A rank takes unscored tasks at their worst.' : ''}`;
  return {
    title: 'Leaderboard',
    blocks: [rankPlot(result), tableOf(leaderboard), note(text)],
  };
}

export function scoresSection({ leaderboard, benchmarks }: CompareResult): Section {
  const rows = [
    ...leaderboard.map(({ name, scores }) => [name, ...scores.map((score) => fixed(score))]),
    ...(benchmarks.some(({ floor }) => floor !== null)
      ? [['(floor)', ...benchmarks.map(({ floor }) => fixed(floor))]]
      : []),
  ];
  const titles = ['System', ...benchmarks.map(({ name }) => name)];
  const tables = Array.from({ length: Math.ceil(benchmarks.length / MOST_BENCHMARK_COLUMNS) }, (_, part) => {
    const cut = (cells: string[]): string[] => [
      cells[0]!,
      ...cells.slice(1 + part * MOST_BENCHMARK_COLUMNS).slice(0, MOST_BENCHMARK_COLUMNS),
    ];
    return table(cut(titles), rows.map(cut));
  });
  return {
    title: 'By benchmark',
    blocks: benchmarks.length > 1 ? tables : [],
    pageOnly: benchmarks.length > 5,
  };
}
