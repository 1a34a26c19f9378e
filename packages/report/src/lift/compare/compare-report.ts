import { present } from '@floor/core';
import type { CompareResult, RunLog } from '@floor/lift';
import type { Report } from '../../report.js';
import { checksSection, type Inputs, methodSection } from '../inputs.js';
import { costSection, repeatsSection } from '../repeats.js';
import {
  benchmarksSection,
  changesSection,
  leaderboardSection,
  meansSection,
  scoresSection,
} from './sections.js';
import { nextSteps, verdictOf } from './verdict.js';

/**
 * A comparison or a leaderboard as a person reads it. Its Markdown is a pull-request comment.
 * @example renderMarkdown(compareReport(compareSystems(rows, { baseline: 'main', candidate: 'branch' })))
 */
export function compareReport(
  result: CompareResult,
  inputs: Inputs = [],
  checks: RunLog['checks'] = [],
): Report {
  const { baseline, candidate } = result.settings;
  const own =
    result.verdict === null
      ? [leaderboardSection(result)]
      : [benchmarksSection(result), meansSection(result), changesSection(result)];
  const scope =
    'The intervals speak of more tasks like these, in these benchmarks, and not of other benchmarks.';
  return {
    title: result.verdict === null ? 'Leaderboard' : `${candidate} against ${baseline}`,
    verdict: verdictOf(result),
    sections: present([
      ...own,
      repeatsSection(result.leaderboard),
      costSection(result.leaderboard, result.settings.lowerIsBetter),
      result.verdict === null && scoresSection(result),
      checksSection(checks),
      methodSection(inputs, result.settings.clustered, scope),
    ]),
    warnings: result.warnings,
    next: nextSteps(result),
  };
}
