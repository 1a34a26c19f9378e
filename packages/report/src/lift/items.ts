import { countOf, listSome, present, truncate, withThousands } from '@floor/core';
import type { ItemsResult, Reranking, Suspect } from '@floor/lift';
import { type Columns, facts, note, pageSection, paragraph, type Part, section, table } from '../blocks.js';
import { fixed, percent, withInterval } from '../format.js';
import { PALETTE } from '../palette.js';
import type { Block, PlotBlock, Report, Section, Span } from '../report.js';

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
      x: {
        label: 'Systems that solve it',
        ticks: [...bySolvers.keys()].filter((at) => at % Math.ceil(last / 20) === 0),
      },
      y: { label: 'Questions', grid: true },
      marks: [Plot.barY(bars, { x: 'solvers', y: 'count', fill: 'color' })],
    }),
  };
}

function movesIn({ tau, moves }: Reranking): string {
  if (moves.length === 0) return 'no system changes its place';
  const named = moves.map(({ name, from, to }) => `${name} from ${from} to ${to}`);
  return `${countOf(moves.length, 'system moves', 'systems move')} (Kendall's tau ${two(tau)}): ${listSome(named, 1)}`;
}

function scoreTable({ ranking, rest, withoutSuspects, rescored }: ItemsResult, most: number): Part<Block> {
  return table([...ranking.keys()].slice(0, most), {
    System: (at) => ranking[at]!.name,
    Score: (at) => percent(ranking[at]!.score, 1),
    'Not free or dead': (at) => percent(rest.scores[at], 1),
    [rescored ? 'New keys' : 'No suspects']: (at) => percent((rescored ?? withoutSuspects).scores[at], 1),
  });
}

const SUSPECT_COLUMNS: Columns<Suspect> = {
  Question: ({ id }) => id,
  Key: ({ key }) => key,
  'Most picked': ({ suggested }) => suggested,
  'Solved by': ({ solved, ran }) => `${votesText(solved)} of ${ran}`,
  'Picked by': ({ suggested, votes }) => suggested !== null && votesText(votes),
};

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

function suspectSections({ suspects: all, rescored }: ItemsResult): Part<Section>[] {
  const settled = new Set([rescored?.rekeyed, rescored?.dropped].flat());
  const suspects = all.filter(({ id }) => !settled.has(id));
  if (suspects.length === 0) return [];
  const shown = (most: number, longest?: number): Part<Block> => {
    const some = suspects.slice(0, most);
    return some.every(({ item }) => item)
      ? { kind: 'quotes', quotes: some.map((each) => suspectQuote(each, longest)) }
      : table(some, SUSPECT_COLUMNS, 3);
  };
  const terms =
    'A suspect is a question for a person, and no finding. Systems share mistakes, so dropping what they fail flatters them.';
  const failed = countOf(suspects.length, rescored ? 'other question' : 'question');
  const first = countOf(Math.min(SUSPECTS_ON_PAGE, suspects.length), 'suspect');
  return [
    section(`Keys to check: most systems fail ${failed}`, shown(SHOWN, 92), note(terms)),
    pageSection(`The first ${first}`, shown(SUSPECTS_ON_PAGE)),
  ];
}

function rankingSections(result: ItemsResult): Part<Section>[] {
  const { ranking, rescored, withoutSuspects, leaders, rest } = result;
  const moved = rescored
    ? `With ${countOf(rescored.rekeyed.length, 'new key')} and ${withThousands(rescored.dropped.length)} dropped, ${movesIn(rescored)}.`
    : `Without the suspects, ${movesIn(withoutSuspects)}.`;
  const best = ranking[0]!;
  const headroom = `${percent(1 - best.score, 1)} above ${best.name}, and ${percent(1 - (rest.scores[0] ?? NaN), 1)} on the ${countOf(rest.tasks, 'question')} that are not free or dead`;
  const apart =
    leaders &&
    `${leaders.names.join(' and ')} are ${fixed(100 * leaders.gap, 1)} points apart${leaders.tasksNeeded === null ? '' : `, which about ${countOf(leaders.tasksNeeded, 'question')} would show`}`;
  const all = ranking.length > SHOWN && scoreTable(result, Infinity);
  return [
    section('The best systems', solversPlot(result), scoreTable(result, SHOWN), paragraph(moved)),
    pageSection('What the set can tell', facts(['headroom', headroom], ['the leaders', apart]), all),
  ];
}

function nextSteps({ suspects, rescored }: ItemsResult, followUps: ItemsFollowUps): string[] {
  const { sheet, repairCommand, rescoreCommand, sheetCommand } = followUps;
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
export function itemsReport(result: ItemsResult, followUps: ItemsFollowUps): Report {
  return {
    title: `Items, by the results of ${countOf(result.systems, 'system')}`,
    verdict: { label: result.verdict, tone: 'unsure', summary: summaryOf(result) },
    sections: present([...suspectSections(result), ...rankingSections(result)]),
    warnings: result.warnings,
    next: nextSteps(result, followUps),
  };
}
