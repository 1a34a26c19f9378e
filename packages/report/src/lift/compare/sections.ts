import { countOf, groupBy, listSome, present, sentences } from '@floor/core';
import type { ChangedTask, CompareResult, PairedDifference } from '@floor/lift';
import {
  type Columns,
  details,
  type Fact,
  facts,
  folded,
  note,
  pageSection,
  type Part,
  section,
  table,
} from '../../blocks.js';
import { fixed, pValue, withInterval } from '../../format.js';
import type { Section } from '../../report.js';
import { showLift } from '../verdict.js';
import { forestPlot, rankPlot } from './plots.js';

const MOST_TASKS_LISTED = 1000;
const MOST_BENCHMARK_COLUMNS = 12;

export function benchmarksSection(result: CompareResult): Part<Section> {
  const { benchmarks, settings } = result;
  const several = benchmarks.length > 1;
  const byConcern = (['worse', 'better', null] as const).flatMap((how) =>
    benchmarks.filter(({ shown }) => shown === how),
  );
  const figures = table(byConcern, {
    Benchmark: ({ name, lowerIsBetter, shown }) =>
      sentences(name, lowerIsBetter && !settings.lowerIsBetter && '↓', several && shown && `(${shown})`),
    Tasks: ({ tasks }) => tasks,
    Floor: ({ floor }) => fixed(floor),
    Baseline: ({ baseline }) => fixed(baseline),
    Candidate: ({ candidate }) => fixed(candidate),
    Difference: ({ difference }) => showLift(difference),
  });
  const corrected = `The intervals are corrected for ${countOf(benchmarks.length, 'benchmark')}, by Holm's method.`;
  return section('By benchmark', forestPlot(result), figures, several && note(corrected));
}

const TASK_COLUMNS: Columns<ChangedTask> = {
  Benchmark: ({ benchmark }) => benchmark,
  Task: ({ task }) => task,
  Baseline: ({ baseline }) => fixed(baseline),
  Candidate: ({ candidate }) => fixed(candidate),
};

export function meansSection({ benchmarks, macro, pooled, bounds, ...result }: CompareResult): Part<Section> {
  const several = benchmarks.length > 1;
  const means = Object.entries({
    [several ? 'Macro: benchmarks count equally' : 'Shared tasks']: macro,
    'Pooled: tasks count equally': several ? pooled : null,
    'Floor-adjusted: floor 0, best 1': result.floorAdjusted,
    'Without the weights': result.unweighted,
    'Unscored tasks at their worst': bounds?.worst,
    'Unscored tasks at their best': bounds?.best,
  }).flatMap(([name, mean]) => (mean ? { name, ...mean } : []));
  const p = (mean: Partial<PairedDifference>) => mean.p !== undefined && pValue(mean.p);
  return pageSection('Overall', table(means, { Mean: ({ name }) => name, 'Difference [95%]': showLift, p }));
}

export function changesSection(result: CompareResult): Part<Section> {
  const lists = Object.entries({ Broken: result.broken, Fixed: result.fixed });
  const brief = lists.map(([label, tasks]): Fact => {
    const ids = listSome(tasks.map(({ task }) => task));
    return [label, countOf(tasks.length, 'task') + (ids && `: ${ids}`)];
  });
  const full = lists.map(([label, tasks]) =>
    details(
      `${label}: ${countOf(tasks.length, 'task')}`,
      table(tasks.slice(0, MOST_TASKS_LISTED), TASK_COLUMNS, 2),
      tasks.length > MOST_TASKS_LISTED && note('The JSON lists them all.'),
    ),
  );
  return section('Tasks that changed', facts(...brief), ...full);
}

/** Rising whole numbers, as in "2, 4–7". */
const asRuns = (numbers: readonly number[]): string =>
  numbers
    .map((each, at) =>
      numbers[at - 1] !== each - 1 ? `, ${each}` : numbers[at + 1] === each + 1 ? '' : `–${each}`,
    )
    .join('')
    .slice(2);

export function leaderboardSection(result: CompareResult): Part<Section> {
  const { leaderboard, benchmarks, settings } = result;
  const ranks = new Map(leaderboard.map(({ name, rank }) => [name, rank.value]));
  const withGaps = leaderboard.some(({ scoreBounds }) => scoreBounds);
  const score =
    settings.leads === 'floorAdjusted' ? 'Floor-adjusted' : benchmarks.length > 1 ? 'Macro' : 'Score';
  const standings = table(leaderboard, {
    System: ({ name }) => name,
    Rank: ({ rank }) => rank.value,
    'Could be': ({ rank }) => (rank.low === rank.high ? rank.low : `${rank.low} to ${rank.high}`),
    [`${score} [95%]`]: (entry) => withInterval(entry.interval && { ...entry.interval, value: entry.score }),
    'Beats ranks': ({ beats }) => asRuns([...new Set(beats.map((other) => ranks.get(other)!))]),
    'With unscored': ({ scoreBounds: ends }) => ends && `${fixed(ends.low)} to ${fixed(ends.high)}`,
  });
  const text = `Systems are paired by task, so two can be apart though their intervals overlap. The ranges hold every true rank at once, 95% of the time.${withGaps ? ' A rank takes unscored tasks at their worst.' : ''}`;
  return section('Leaderboard', rankPlot(result), standings, note(text));
}

export function scoresSection({ leaderboard, benchmarks }: CompareResult): Part<Section> {
  const floors = { name: '(floor)', scores: benchmarks.map(({ floor }) => floor) };
  const rows = present([...leaderboard, floors.scores.some((floor) => floor !== null) && floors]);
  const columns = benchmarks.map(
    ({ name }, at) => [name, (row: typeof floors) => fixed(row.scores[at])] as const,
  );
  const parts = groupBy(columns, (_, at) => Math.floor(at / MOST_BENCHMARK_COLUMNS));
  const tables = [...parts.values()].map((part) =>
    table<typeof floors>(rows, [['System', ({ name }) => name], ...part]),
  );
  return benchmarks.length > 1 && folded(section('By benchmark', ...tables), benchmarks.length > 5);
}
