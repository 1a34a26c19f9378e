import type { Level } from '@floor/certify';
import { countOf, listSome, optionName, present, sentences, withThousands } from '@floor/core';
import type { CandidateResult, Difference, LiftResult, Obstacle } from '@floor/lift';
import { fixed, signed, withInterval } from '../format.js';
import { levelOf } from '../level.js';
import type { Report } from '../report.js';

/** What to say of an interval that is wider than Student's. */
export const ALLOWS = 'allows for rare total failures that so few tasks could miss';

export const takenOut = (level: Level): string =>
  `The weights take out the cues that ${levelOf(level)} find.`;

export const showLift = (lift: Pick<Difference, 'value' | 'low' | 'high'> | null): string =>
  withInterval(lift, signed);

export const leadOf = (solver: CandidateResult, { settings }: LiftResult): Difference | null =>
  settings.floor === 'per-task' ? solver.perTaskLift : solver.lift;

const OBSTACLES: Record<Obstacle, { cause: string; remedy: string }> = {
  no_scores: {
    cause: 'none of its tasks is scored',
    remedy: `Score the run, or choose a scorer with ${optionName('scoreKey')}.`,
  },
  no_floor: {
    cause: 'the log has no floor',
    remedy:
      'Give the log a column of targets, from which floors are worked out, or run them: `floor run PACK`',
  },
  tasks_without_floor: {
    cause: 'some of its tasks have no floor',
    remedy: 'Run a floor on the tasks that lack one.',
  },
  other_pack: {
    cause: 'the floor ran on another pack',
    remedy: 'Run the floors on the pack that the candidate had.',
  },
  other_window: {
    cause: 'the floor ran outside its window',
    remedy: `Run the floors and the candidate within one ${optionName('window')}, into a new log.`,
  },
  unknown_window: {
    cause: 'the log does not tell whether it and the floor ran in one window',
    remedy: 'Give every row a timestamp, or mark a floor that no clock affects with "derived": true.',
  },
  broken_lock: {
    cause: 'the log does not agree with the pack',
    remedy: 'Run the pack as it was frozen, into a new log.',
  },
};

export function causeOf({ obstacle, tasksWithoutFloor: lacking }: CandidateResult): string {
  if (obstacle !== 'tasks_without_floor') return OBSTACLES[obstacle!].cause;
  return `no floor covers ${countOf(lacking.length, 'task')} (${listSome(lacking)})`;
}

function sentenceOn(solver: CandidateResult, result: LiftResult): string {
  const { name, score, scored, tasks, tier, direction, floor, weighted, corrected } = solver;
  if (score === null) return `${name} has no score on any of its ${countOf(tasks, 'task')}.`;
  const partly = scored < tasks ? ` (${withThousands(scored)} of ${withThousands(tasks)} scored)` : '';
  const scores = `${name} scores ${fixed(score)}${partly}`;
  if (tier === 'raw') return `${scores}. It gets no lift: ${causeOf(solver)}.`;
  if (tier === 'directional') {
    return `${scores}, ${direction === 'level' ? 'level with' : direction!} the floor. It gets no number: ${causeOf(solver)}.`;
  }
  const lead = leadOf(solver, result)!;
  const under =
    result.settings.floor === 'per-task'
      ? `the per-task floor ${fixed(solver.perTaskFloor)}`
      : `${floor!.name} ${fixed(floor!.score)}`;
  return sentences(
    `${corrected ? `Corrected by people's labels, ${name} scores ${fixed(corrected.value)}${partly}` : weighted ? `With the weights, ${name} scores ${fixed(weighted.value)}${partly}` : scores} and ${under}: a lift of ${showLift(lead)}${result.settings.lowerIsBetter ? ', since lower is better' : ''}.`,
    result.settings.weights?.level && takenOut(result.settings.weights.level),
    direction === 'below' && 'It is below its floor.',
    solver.liftBounds && `With unscored rows at their worst it is ${showLift(solver.liftBounds.worst)}.`,
    solver.cutOff
      ? 'Its log is cut off, so it meets no bar.'
      : solver.doubts?.[0] && `It meets no bar: ${solver.doubts[0].message}`,
  );
}

export function verdictOf(result: LiftResult): Report['verdict'] {
  const { solvers, settings, floors } = result;
  const [best] = solvers;
  if (!best) {
    const summary = `The log has floors only. The best, ${floors[0]!.name}, scores ${fixed(floors[0]!.score)}.`;
    return { label: 'NO CANDIDATE', tone: 'unsure', summary };
  }
  const meeting = solvers.filter((solver) => solver.meetsBar).length;
  // One that has only a direction may be above the floor, and still does not count.
  const goal =
    settings.bar === 0 && solvers.every(({ tier }) => tier !== 'directional')
      ? 'shown to be above the floor'
      : `shown to have a lift above ${settings.bar === 0 ? 0 : signed(settings.bar)}`;
  const below = solvers.filter(({ direction }) => direction === 'below');
  const others = below.filter((solver) => solver !== best);
  const summary = sentences(
    sentenceOn(best, result),
    solvers.length > 1 && `Candidates ${goal}: ${meeting} of ${solvers.length}.`,
    solvers.length === 1 && settings.bar !== 0 && `The bar is ${signed(settings.bar)}.`,
    others.length > 0 && `Below the floor: ${listSome(others)}.`,
  );
  if (result.meetsBar)
    return { label: settings.bar === 0 ? 'ABOVE THE FLOOR' : 'BAR MET', tone: 'good', summary };
  if (meeting > 0) return { label: 'MIXED', tone: 'unsure', summary };
  if (solvers.every(({ tier }) => tier === 'raw')) return { label: 'SCORE ONLY', tone: 'unsure', summary };
  if (solvers.every(({ tier }) => tier !== 'lift'))
    return { label: 'DIRECTION ONLY', tone: 'unsure', summary };
  if (below.length === solvers.length) return { label: 'BELOW THE FLOOR', tone: 'bad', summary };
  return { label: settings.bar === 0 ? 'NO LIFT SHOWN' : 'BAR MISSED', tone: 'bad', summary };
}

export function nextSteps(result: LiftResult): string[] {
  const { solvers } = result;
  if (solvers.length === 0)
    return [
      'Add a candidate: `floor run PACK --command LINE` or `floor run PACK --endpoint URL --model NAME`',
    ];
  const isUnfinished = ({ score, unscoredRows, liftBounds, cutOff }: CandidateResult) =>
    cutOff || liftBounds || (score !== null && unscoredRows > 0);
  const open = solvers.find(({ direction, sampleSize }) => direction === 'level' && sampleSize);
  const steps = present([
    ...new Set(solvers.map(({ obstacle }) => obstacle && OBSTACLES[obstacle].remedy)),
    solvers.some(isUnfinished) && 'Finish every run: until then, what is unscored counts against the bar.',
    solvers.some(({ doubts = [], cutOff }) => doubts.length > 0 && !cutOff) &&
      'Mend what the warnings name, and measure again.',
    !result.settings.lowerIsBetter &&
      solvers.some(({ direction }) => direction === 'below') &&
      `A score below its floor can mean a broken scorer or prompt. For an error rate, give ${optionName('lowerIsBetter')}.`,
    open?.sampleSize &&
      `To show a lift of ${signed(open.sampleSize.lift)} for ${open.name} would take about ${countOf(open.sampleSize.tasksNeeded, 'task')}. These ${withThousands(open.scored)} can show one of ${signed(open.sampleSize.detectable)}.`,
    result.meetsBar && 'Report the floor, the lift and its interval beside the score.',
  ]);
  const otherwise = `Read the tasks that a floor passes (${optionName('html')} lists them): they may need a stricter check.`;
  return steps.length > 0 ? steps : [otherwise];
}
