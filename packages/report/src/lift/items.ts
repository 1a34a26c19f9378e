import { countOf, listSome, truncate, withThousands } from '@floor/core';
import type { ItemsResult, Reranking, Suspect } from '@floor/lift';
import { fixed, percent, withInterval } from '../format.js';
import { PALETTE } from '../palette.js';
import type { Block, PlotBlock, Report, Section, Span } from '../report.js';
import { table } from '../table.js';

const SHOWN = 3;
const SUSPECTS_ON_PAGE = 100;

/** Where the sheet of suspects went, and the commands that go on from it. */
export interface ItemsFollowUps {
  sheet?: string | undefined;
  sheetCommand?: string | undefined;
  repairCommand?: string | undefined;
  rescoreCommand?: string | undefined;
}

const votesText = (votes: number): string => String(Number(votes.toFixed(1)));
const two = (value: number | null): string => fixed(value, 2);

function summaryOf({ tasks, systems, allSolve, noneSolve, reliability, levels }: ItemsResult): string {
  const free = `Of ${countOf(tasks, 'question')}, every system solves ${withThousands(allSolve)} (${percent(allSolve / tasks)}) and none solves ${withThousands(noneSolve)}.`;
  const apart =
    levels > 1 ? `parts the ${systems} systems into ${levels} levels` : 'tells no two systems apart';
  return reliability
    ? `${free} The set ${apart}, with a reliability of ${withInterval(reliability, (value) => two(Math.max(0, value!)))}.`
    : free;
}

function solversPlot({ bySolvers }: ItemsResult): PlotBlock {
  const last = bySolvers.length - 1;
  const bars = bySolvers.map((count, solvers) => ({
    count,
    solvers,
    color: solvers === 0 || solvers === last ? PALETTE.muted : PALETTE.accent,
  }));
  return {
    kind: 'plot',
    title: 'Questions by how many systems solve them',
    caption: 'The bars at the two ends tell no systems apart.',
    draw: (Plot) => ({
      height: 240,
      marginLeft: 56,
      marginBottom: 44,
      x: {
        label: 'Systems that solve it',
        ticks: [...bySolvers.keys()].filter((at) => at % Math.ceil(last / 20) === 0),
      },
      y: { label: 'Questions', grid: true },
      color: { type: 'identity' },
      marks: [Plot.barY(bars, { x: 'solvers', y: 'count', fill: 'color' })],
    }),
  };
}

function movesIn({ tau, moves }: Reranking): string {
  if (moves.length === 0) return 'no system changes its place';
  const named = moves.map(({ name, from, to }) => `${name} from ${from} to ${to}`);
  return `${countOf(moves.length, 'system moves', 'systems move')} (Kendall's tau ${two(tau)}): ${listSome(named, 1)}`;
}

function scoreTable({ ranking, rest, withoutSuspects, rescored }: ItemsResult, most: number): Block {
  const rows = ranking
    .slice(0, most)
    .map(({ name, score }, at) => [
      name,
      ...[score, rest.scores[at], (rescored ?? withoutSuspects).scores[at]].map((each) => percent(each, 1)),
    ]);
  return table(['System', 'Score', 'Not free or dead', rescored ? 'New keys' : 'No suspects'], rows);
}

function suspectTable(suspects: readonly Suspect[]): Block {
  const rows = suspects.map(({ id, key, suggested, votes, solved, ran }) => [
    id,
    key ?? '',
    suggested ?? '',
    `${votesText(solved)} of ${ran}`,
    suggested === null ? '' : votesText(votes),
  ]);
  return table(['Question', 'Key', 'Most picked', 'Solved by', 'Picked by'], rows, 3);
}

function suspectQuote(
  { id, item, suggested, solved, ran, votes }: Suspect,
  longest = Infinity,
): { label: string; spans: Span[] } {
  const cut = (text = '', most: number): string => truncate(text, most).replace(/\s+/g, ' ');
  const picked = item!.options[item!.suggested ?? -1] ?? suggested;
  const other = picked === null ? '' : `; ${votesText(votes)} picked “${cut(picked, longest / 4)}”`;
  return {
    label: `${id}: ${votesText(solved)} of ${ran} gave the key, “${cut(item!.options[item!.key], longest / 4)}”${other}`,
    spans: [{ text: cut(item!.question, longest) }],
  };
}

function suspectSections({ suspects: all, rescored }: ItemsResult): Section[] {
  const settled = new Set([rescored?.rekeyed, rescored?.dropped].flat());
  const suspects = all.filter(({ id }) => !settled.has(id));
  if (suspects.length === 0) return [];
  const shown = (most: number, longest?: number): Block => {
    const some = suspects.slice(0, most);
    return some.every(({ item }) => item)
      ? { kind: 'quotes', quotes: some.map((each) => suspectQuote(each, longest)) }
      : suspectTable(some);
  };
  const note =
    'A suspect is a question for a person, and no finding. Systems share mistakes, so dropping what they fail flatters them.';
  return [
    {
      title: `Keys to check: most systems fail ${countOf(suspects.length, rescored ? 'other question' : 'question')}`,
      blocks: [shown(SHOWN, 92), { kind: 'note', text: note }],
    },
    {
      title: `The first ${countOf(Math.min(SUSPECTS_ON_PAGE, suspects.length), 'suspect')}`,
      pageOnly: true,
      blocks: [shown(SUSPECTS_ON_PAGE)],
    },
  ];
}

function rankingSections(result: ItemsResult): Section[] {
  const { ranking, rescored, withoutSuspects, leaders, rest } = result;
  const moved = rescored
    ? `With ${countOf(rescored.rekeyed.length, 'new key')} and ${withThousands(rescored.dropped.length)} dropped, ${movesIn(rescored)}.`
    : `Without the suspects, ${movesIn(withoutSuspects)}.`;
  const best = ranking[0]!;
  const facts: [string, string][] = [
    [
      'headroom',
      `${percent(1 - best.score, 1)} above ${best.name}, and ${percent(1 - (rest.scores[0] ?? NaN), 1)} on the ${countOf(rest.tasks, 'question')} that are not free or dead`,
    ],
  ];
  if (leaders)
    facts.push([
      'the leaders',
      `${leaders.names.join(' and ')} are ${fixed(100 * leaders.gap, 1)} points apart${leaders.tasksNeeded === null ? '' : `, which about ${countOf(leaders.tasksNeeded, 'question')} would show`}`,
    ]);
  return [
    {
      title: 'The best systems',
      blocks: [solversPlot(result), scoreTable(result, SHOWN), { kind: 'text', text: moved }],
    },
    {
      title: 'What the set can tell',
      pageOnly: true,
      blocks: [{ kind: 'facts', facts }, ...(ranking.length > SHOWN ? [scoreTable(result, Infinity)] : [])],
    },
  ];
}

function nextSteps(
  { suspects, rescored }: ItemsResult,
  {
    sheet,
    repairCommand,
    rescoreCommand,
    sheetCommand = 'floor items LOGS --benchmark FILE --out DIR',
  }: ItemsFollowUps,
): string[] {
  if (sheet !== undefined)
    return [
      `Write keep, rekey or drop for each row of ${sheet}, and then: \`${repairCommand}\``,
      `See how the ranking moves: \`${rescoreCommand}\``,
    ];
  if (suspects.length === 0 || rescored || suspects[0]!.item?.options.length === 1) return [];
  return [
    `For a sheet on which to keep, rekey or drop each suspect, give the benchmark: \`${sheetCommand}\``,
  ];
}

/** An analysis of items as a person reads it. @internal */
export function itemsReport(result: ItemsResult, followUps: ItemsFollowUps = {}): Report {
  return {
    title: `Items, by the results of ${countOf(result.systems, 'system')}`,
    verdict: { label: result.verdict, tone: 'unsure', summary: summaryOf(result) },
    sections: [...suspectSections(result), ...rankingSections(result)],
    warnings: result.warnings,
    next: nextSteps(result, followUps),
  };
}
