import { countOf, listSome, withThousands } from '@floor/core';
import type { CandidateResult, LiftResult, SolverScore, Tier } from '@floor/lift';
import { fixed, pValue, signed } from '../format.js';
import type { Block, Section } from '../report.js';
import { table } from '../table.js';
import { liftPlot, scorePlot } from './plots.js';
import { ALLOWS, causeOf, showLift } from './verdict.js';

const scoredOf = ({ scored, tasks }: SolverScore): string =>
  scored === tasks ? withThousands(tasks) : `${withThousands(scored)} of ${withThousands(tasks)}`;
const names = (solvers: readonly { name: string }[]): string =>
  listSome(
    solvers.map(({ name }) => name),
    3,
  );
const note = (text: string): Block => ({ kind: 'note', text });

export function candidatesSection(result: LiftResult): Section {
  const { solvers, floors, settings } = result;
  const columns = [
    { title: 'Lift [95%]', of: (solver: CandidateResult) => solver.lift },
    ...(floors.length > 1
      ? [{ title: 'Per-task lift [95%]', of: (solver: CandidateResult) => solver.perTaskLift }]
      : []),
  ];
  if (settings.floor === 'per-task') columns.reverse();
  const rows = solvers.map((solver) => [
    solver.name,
    scoredOf(solver),
    fixed((solver.corrected ?? solver.weighted)?.value ?? solver.score),
    ...columns.map(({ of }, i) =>
      of(solver) ? showLift(of(solver)) : i === 0 ? (solver.direction ?? 'none') : '',
    ),
  ]);
  const blocks = [
    ...liftPlot(result),
    table(
      [
        'System',
        'Tasks',
        solvers[0]?.corrected ? 'Corrected' : solvers[0]?.weighted ? 'Weighted' : 'Score',
        ...columns.map(({ title }) => title),
      ],
      rows,
    ),
  ];
  const guarded = solvers.filter((solver) => columns[0]!.of(solver)?.guarded);
  if (guarded.length > 0)
    blocks.push({ kind: 'text', text: `For ${names(guarded)}, the interval ${ALLOWS}.` });
  return { title: 'Candidates', blocks: solvers.length > 0 ? blocks : [] };
}

export function floorsSection(result: LiftResult): Section {
  const { floors, solvers, perTaskFloor } = result;
  if (floors.length === 0) return { title: 'Floors', blocks: [] };
  const rows = floors.map((floor) => [
    floor.derived ? `${floor.name} (derived)` : floor.name,
    scoredOf(floor),
    fixed(floor.score),
    withThousands(floor.passed.length),
  ]);
  const blocks = [...scorePlot(result), table(['Floor', 'Tasks', 'Score', 'Passes'], rows)];
  const best = solvers[0];
  const free = best?.freeTasks;
  if (free && free.score !== null && free.scoreElsewhere !== null) {
    const text = `${best.name} scores ${fixed(free.score)} on the ${countOf(free.tasks, 'task')} that a floor passes, and ${fixed(free.scoreElsewhere)} on the rest.`;
    blocks.push({ kind: 'text', text });
  }
  if (floors.length > 1) {
    blocks.push(
      note(
        `The per-task floor is ${fixed(perTaskFloor)}. It picks the best floor for each task, with hindsight.`,
      ),
    );
  }
  if (floors.some(({ derived }) => derived))
    blocks.push(note('A derived floor follows from the answer key. A lenient scorer could give it more.'));
  for (const { name, passed } of floors.filter((floor) => floor.passed.length > 0)) {
    const summary = `The ${countOf(passed.length, 'task')} that ${name} passes`;
    blocks.push({ kind: 'details', summary, blocks: [{ kind: 'text', text: listSome(passed, 1000) }] });
  }
  return { title: 'Floors', blocks };
}

export function claimsSection({ solvers, settings }: LiftResult): Section {
  const meanings: Record<Tier, string> = {
    lift: `floor and candidate on the same pack, in the same window (${+settings.windowHours.toFixed(2)} h, or a derived floor). A lift and its interval may be claimed.`,
    directional:
      'a floor from another pack or window, or a window that cannot be told. Only above, level or below may be claimed.',
    raw: 'no floor, or a task without one. Only the score may be claimed.',
  };
  const tiers = [...new Set(solvers.map(({ tier }) => tier))];
  const facts = tiers.map((tier): [string, string] => [`Tier ${tier}`, meanings[tier]]);
  const held = solvers.filter(({ obstacle }) => obstacle);
  const blocks: Block[] = solvers.length > 0 ? [{ kind: 'facts', facts }] : [];
  if (solvers.length > 1 && held.length > 0) {
    blocks.push({
      kind: 'list',
      items: held.map((solver) => `${solver.name} is ${solver.tier}: ${causeOf(solver)}.`),
    });
  }
  return { title: 'What may be claimed', blocks, pageOnly: held.length === 0 };
}

export function unscoredSection({ solvers }: LiftResult): Section {
  const rows = solvers
    .filter(({ scoreBounds, liftBounds }) => scoreBounds ?? liftBounds)
    .map(({ name, scored, tasks, scoreBounds, liftBounds }) => [
      name,
      `${withThousands(scored)} of ${withThousands(tasks)} scored`,
      scoreBounds ? `[${fixed(scoreBounds.low)}, ${fixed(scoreBounds.high)}]` : '',
      showLift(liftBounds?.worst ?? null),
      signed(liftBounds?.best.value),
    ]);
  const titles = ['System', 'Tasks', 'Score bounds', 'Lift at worst', 'At best'];
  return { title: 'Unscored tasks', blocks: rows.length > 0 ? [table(titles, rows)] : [] };
}

export function comparisonsSection({ comparisons, settings }: LiftResult): Section {
  const rows = comparisons.map(({ first, second, tasks, difference, adjP }) => [
    first,
    second,
    withThousands(tasks),
    showLift(difference),
    pValue(adjP),
  ]);
  const blocks = [
    table(
      ['System', settings.lowerIsBetter ? 'Lower than' : 'Minus', 'Tasks', 'Difference [95%]', 'Holm p'],
      rows,
      2,
    ),
    note(
      'Paired on the tasks that both have a score for. The p-values are corrected for the number of pairs; the intervals are not.',
    ),
  ];
  return { title: 'Between candidates', blocks: rows.length > 0 ? blocks : [], pageOnly: true };
}

export function categoriesSection({ solvers }: LiftResult): Section {
  const rows = solvers.flatMap((solver) =>
    solver.categories.map(({ name, tasks, score, floor, lift }) => [
      solver.name,
      name,
      withThousands(tasks),
      fixed(score),
      fixed(floor?.score),
      showLift(lift),
    ]),
  );
  const blocks = [
    table(['System', 'Category', 'Tasks', 'Score', 'Floor', 'Lift [95%]'], rows, 2),
    note(
      'Each category is set against its own best floor. The intervals are not corrected for the number of categories.',
    ),
  ];
  return { title: 'By category', blocks: rows.length > 0 ? blocks : [], pageOnly: true };
}

export function sampleSizeSection({ solvers, settings }: LiftResult): Section {
  const rows = solvers.flatMap(({ name, sampleSize: size }) =>
    size ? [[name, signed(size.detectable), signed(size.lift), withThousands(size.tasksNeeded)]] : [],
  );
  const blocks = [
    table(['System', 'Detectable now', 'For a lift of', 'Tasks needed'], rows),
    note('For a two-sided test at 5% with 80% power, if further tasks vary as these do.'),
  ];
  return { title: 'Sample size', blocks: rows.length > 0 ? blocks : [], pageOnly: settings.resolve === null };
}
