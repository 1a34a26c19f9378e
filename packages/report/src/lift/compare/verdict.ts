import { countOf, listSome, optionName, present, sentences, sumOf, withThousands } from '@floor/core';
import type { CompareResult, CompareVerdict, PairedDifference } from '@floor/lift';
import { fixed, signed } from '../../format.js';
import type { Report } from '../../report.js';
import { ALLOWS, showLift, takenOut } from '../verdict.js';

const TONES = { BETTER: 'good', NO_WORSE: 'good', MIXED: 'bad', WORSE: 'bad', UNDECIDED: 'unsure' } as const;

const leadOf = (result: CompareResult): PairedDifference => result[result.settings.leads]!;

function claimOf(verdict: CompareVerdict, { settings, benchmarks }: CompareResult): string {
  const { baseline, candidate, margin } = settings;
  const beyond = margin > 0 ? ` by more than ${margin}` : '';
  const shown = (how: string): string => listSome(benchmarks.filter((row) => row.shown === how));
  return {
    BETTER: `${candidate} is better than ${baseline}.`,
    NO_WORSE: `${candidate} is not worse than ${baseline}${beyond}.`,
    WORSE: `${candidate} is worse than ${baseline}${beyond}.`,
    MIXED: `${candidate} is worse than ${baseline}${beyond} on ${shown('worse')}${shown('better') && `, and better on ${shown('better')}`}.`,
    UNDECIDED: `The evidence does not show whether ${candidate} is ${margin > 0 ? `within ${margin} of` : 'better or worse than'} ${baseline}.`,
  }[verdict];
}

function pairSummary(verdict: CompareVerdict, result: CompareResult): string {
  const { settings, benchmarks, bounds, doubts, passed } = result;
  const shared = benchmarks.filter(({ tasks }) => tasks > 0);
  const kind = settings.leads === 'floorAdjusted' ? 'floor-adjusted ' : shared.length > 1 ? 'mean ' : '';
  const count = sumOf(shared, (row) => row.tasks);
  const tasks = countOf(count, 'task');
  const over = shared.length > 1 ? `${tasks} in ${countOf(shared.length, 'benchmark')}` : tasks;
  const lower = settings.lowerIsBetter && settings.leads === 'macro' ? ', where lower is better' : '';
  return sentences(
    claimOf(verdict, result),
    `${settings.corrected ? "Corrected by people's labels, the" : 'The'} ${settings.weighted ? 'weighted ' : ''}${kind}difference is ${showLift(leadOf(result))} over ${over}${settings.clustered ? ', in clusters' : ''}${lower}.`,
    settings.level && takenOut(settings.level),
    leadOf(result).guarded && `The interval ${ALLOWS}.`,
    bounds &&
      (passed || verdict === 'UNDECIDED') &&
      `With unscored tasks at their worst it is ${showLift(bounds.worst)}.`,
    verdict === 'UNDECIDED' && doubts[0] && `No pass is possible: ${doubts[0].message}`,
  );
}

function boardSummary({ leaderboard, benchmarks, settings }: CompareResult): string {
  const rivals = leaderboard.filter(({ rank }) => rank.low === 1).map(({ name }) => name);
  const { name, score } = leaderboard[0]!;
  const over = benchmarks.length > 1 ? ` over ${countOf(benchmarks.length, 'benchmark')}` : '';
  const systems = countOf(leaderboard.length, 'system');
  if (leaderboard.every((entry) => entry.score === null))
    return `None of the ${systems} has a score in every benchmark. Compare logs of the same benchmarks, or give ${optionName('subset')}.`;
  const leads = `${name} is first of ${systems}${score === null ? '' : ` with ${fixed(score)}`}${over}${settings.corrected ? ", by people's labels" : ''}`;
  if (rivals.length === 1) return `${leads}, and is shown to be the best.`;
  return `${leads}, but ${withThousands(rivals.length)} systems could be the best: ${listSome(rivals)}.`;
}

export function verdictOf(result: CompareResult): Report['verdict'] {
  const { verdict } = result;
  if (verdict === null) return { label: 'RANKED', tone: 'unsure', summary: boardSummary(result) };
  return { label: verdict, tone: TONES[verdict], summary: pairSummary(verdict, result) };
}

export function nextSteps(result: CompareResult): string[] {
  const { verdict, passed, tasksNeeded, bounds, doubts, settings } = result;
  if (verdict === null)
    return [`For a verdict on two of them, give ${optionName('baseline')} and ${optionName('candidate')}.`];
  if (passed) return ['Report the difference with its interval, and each benchmark beside it.'];
  if (verdict !== 'UNDECIDED')
    return [`Read the tasks that broke. ${optionName('html')} and ${optionName('json')} list them.`];
  const distance = signed(tasksNeeded?.distance).slice(1);
  return present([
    bounds && 'Finish both runs: until then, what is unscored counts against the candidate.',
    settings.corrected === true && 'Have people label more tasks, the same ones for both systems.',
    doubts.length > 0 && 'Mend what the warnings name, and compare again.',
    tasksNeeded &&
      `About ${countOf(tasksNeeded.tasks, 'task')} in all would decide it, if the true difference is ${distance} ${settings.margin > 0 ? 'from the margin' : 'in size'}.`,
    tasksNeeded &&
      settings.margin === 0 &&
      `To pass a change that is no worse, give ${optionName('margin')}: the largest loss that you accept.`,
  ]);
}
