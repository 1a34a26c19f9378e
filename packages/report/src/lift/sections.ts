import { countOf, listSome, present, withThousands } from '@floor/core';
import type { CandidateResult, Difference, LiftResult, SolverScore, Tier } from '@floor/lift';
import {
  type Columns,
  details,
  type Fact,
  facts,
  folded,
  list,
  note,
  paragraph,
  type Part,
  section,
  table,
} from '../blocks.js';
import { fixed, pValue, signed } from '../format.js';
import type { Section } from '../report.js';
import { liftPlot, scorePlot } from './plots.js';
import { ALLOWS, causeOf, showLift } from './verdict.js';

const scoredOf = ({ scored, tasks }: SolverScore): string =>
  scored === tasks ? withThousands(tasks) : `${withThousands(scored)} of ${withThousands(tasks)}`;

export function candidatesSection(result: LiftResult): Part<Section> {
  const { solvers, floors, settings } = result;
  const [single, perTask] = ['Lift [95%]', 'Per-task lift [95%]'];
  const leadsPerTask = settings.floor === 'per-task' && floors.length > 1;
  const lifts = (solver: CandidateResult) =>
    leadsPerTask ? [solver.perTaskLift, solver.lift] : [solver.lift, floors.length > 1 && solver.perTaskLift];
  const shown = (lift: Part<Difference>): string | undefined => (lift ? showLift(lift) : undefined);
  const scores = table<CandidateResult>(solvers, {
    System: ({ name }) => name,
    Tasks: scoredOf,
    [solvers[0]?.corrected ? 'Corrected' : solvers[0]?.weighted ? 'Weighted' : 'Score']: (solver) =>
      fixed((solver.corrected ?? solver.weighted)?.value ?? solver.score),
    [leadsPerTask ? perTask : single]: (solver) => shown(lifts(solver)[0]) ?? solver.direction ?? 'none',
    [leadsPerTask ? single : perTask]: (solver) => shown(lifts(solver)[1]),
  });
  const guarded = solvers.filter((solver) => (leadsPerTask ? solver.perTaskLift : solver.lift)?.guarded);
  const wider = paragraph(guarded.length > 0 && `For ${listSome(guarded, 3)}, the interval ${ALLOWS}.`);
  return section('Candidates', liftPlot(result), scores, wider);
}

export function floorsSection(result: LiftResult): Part<Section> {
  const { floors, solvers, perTaskFloor } = result;
  const scores = table(floors, {
    Floor: ({ name, derived }) => (derived ? `${name} (derived)` : name),
    Tasks: scoredOf,
    Score: ({ score }) => fixed(score),
    Passes: ({ passed }) => passed.length,
  });
  const { name: best, freeTasks: free } = solvers[0] ?? {};
  const onFree =
    typeof free?.score === 'number' &&
    free.scoreElsewhere !== null &&
    `${best} scores ${fixed(free.score)} on the ${countOf(free.tasks, 'task')} that a floor passes, and ${fixed(free.scoreElsewhere)} on the rest.`;
  const terms = note(
    floors.length > 1 &&
      `The per-task floor is ${fixed(perTaskFloor)}. It picks the best floor for each task, with hindsight.`,
    floors.some(({ derived }) => derived) &&
      'A derived floor follows from the answer key. A lenient scorer could give it more.',
  );
  const passes = floors.map(({ name, passed }) =>
    details(`The ${countOf(passed.length, 'task')} that ${name} passes`, paragraph(listSome(passed, 1000))),
  );
  return scores && section('Floors', scorePlot(result), scores, paragraph(onFree), terms, ...passes);
}

export function claimsSection({ solvers, settings }: LiftResult): Part<Section> {
  const meanings: Record<Tier, string> = {
    lift: `floor and candidate on the same pack, in the same window (${+settings.windowHours.toFixed(2)} h, or a derived floor). A lift and its interval may be claimed.`,
    directional:
      'a floor from another pack or window, or a window that cannot be told. Only above, level or below may be claimed.',
    raw: 'no floor, or a task without one. Only the score may be claimed.',
  };
  const tiers = [...new Set(solvers.map(({ tier }) => tier))].map((tier): Fact => [
    `Tier ${tier}`,
    meanings[tier],
  ]);
  const held = solvers.filter(({ obstacle }) => obstacle);
  const causes =
    solvers.length > 1 && list(held.map((own) => `${own.name} is ${own.tier}: ${causeOf(own)}.`));
  return folded(section('What may be claimed', facts(...tiers), causes), held.length === 0);
}

export function unscoredSection({ solvers }: LiftResult): Part<Section> {
  const unfinished = solvers.filter(({ scoreBounds, liftBounds }) => scoreBounds ?? liftBounds);
  const bounds = table(unfinished, {
    System: ({ name }) => name,
    Tasks: ({ scored, tasks }) => `${withThousands(scored)} of ${withThousands(tasks)} scored`,
    'Score bounds': ({ scoreBounds: ends }) => ends && `[${fixed(ends.low)}, ${fixed(ends.high)}]`,
    'Lift at worst': ({ liftBounds }) => showLift(liftBounds?.worst ?? null),
    'At best': ({ liftBounds }) => signed(liftBounds?.best.value),
  });
  return section('Unscored tasks', bounds);
}

export function comparisonsSection({ comparisons, settings }: LiftResult): Part<Section> {
  const columns: Columns<(typeof comparisons)[number]> = {
    System: ({ first }) => first,
    [settings.lowerIsBetter ? 'Lower than' : 'Minus']: ({ second }) => second,
    Tasks: ({ tasks }) => tasks,
    'Difference [95%]': ({ difference }) => showLift(difference),
    'Holm p': ({ adjP }) => pValue(adjP),
  };
  const terms =
    'Paired on the tasks that both have a score for. The p-values are corrected for the number of pairs; the intervals are not.';
  return folded(section('Between candidates', table(comparisons, columns, 2), note(terms)));
}

export function categoriesSection({ solvers }: LiftResult): Part<Section> {
  const rows = solvers.flatMap(({ name, categories }) => categories.map((own) => ({ ...own, system: name })));
  const columns: Columns<(typeof rows)[number]> = {
    System: ({ system }) => system,
    Category: ({ name }) => name,
    Tasks: ({ tasks }) => tasks,
    Score: ({ score }) => fixed(score),
    Floor: ({ floor }) => fixed(floor?.score),
    'Lift [95%]': ({ lift }) => showLift(lift),
  };
  const terms =
    'Each category is set against its own best floor. The intervals are not corrected for the number of categories.';
  return folded(section('By category', table(rows, columns, 2), note(terms)));
}

export function sampleSizeSection({ solvers, settings }: LiftResult): Part<Section> {
  const sizes = table(present(solvers.map(({ name, sampleSize }) => sampleSize && { name, ...sampleSize })), {
    System: ({ name }) => name,
    'Detectable now': ({ detectable }) => signed(detectable),
    'For a lift of': ({ lift }) => signed(lift),
    'Tasks needed': ({ tasksNeeded }) => tasksNeeded,
  });
  const terms = note('For a two-sided test at 5% with 80% power, if further tasks vary as these do.');
  return folded(section('Sample size', sizes, terms), settings.resolve === null);
}
