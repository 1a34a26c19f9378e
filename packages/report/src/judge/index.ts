import { baseName, countOf, groupBy, listSome, optionName, present, sumOf } from '@floor/core';
import type { JudgeResult } from '@floor/judge-metrics';
import type { RunLog } from '@floor/lift';
import { type Fact, facts, folded, note, type Part, section } from '../blocks.js';
import { checksSection as toolFiguresSection } from '../lift/inputs.js';
import type { Report, Section } from '../report.js';
import { categoriesSection, runsSection } from './breakdown.js';
import { checksSection } from './checks.js';
import { differencesSection } from './differences.js';
import { gradingSection } from './grading.js';
import { peopleSection } from './people.js';
import { planSection } from './plan.js';
import { boundsSection, importSection, scoresSection, verdictsSection } from './scores.js';
import { barSection, nextSteps, verdictOf } from './verdict.js';
import { columnsText, labeller } from './wording.js';

export { type DryRun, dryRunReport, gradeReport } from './grading.js';
export { frozenPlanReport } from './plan.js';

function readingSection({ inputs }: JudgeResult): Part<Section> {
  const readings = groupBy(
    inputs.filter(({ grading }) => !grading),
    ({ format, columns }) => (columns ? columnsText(Object.entries(columns)) : `the ${format} format`),
  );
  const lines = [...readings].map(([reading, files]): Fact => {
    const [names, rows] = [files.map(({ file }) => baseName(file)), sumOf(files, (file) => file.rows)];
    return [listSome(names, 2), `${countOf(rows, 'row')}; ${reading}`];
  });
  return section('Read as', facts(...lines));
}

const TERMS: Fact[] = [
  ['Floor-adjusted', "The system's points above the scale's minimum, over the reference's."],
  ['Raw', "The system's points over the reference's, with the minimum counted as earned."],
  ['Above-decline', 'The raw ratio, rescaled so that declining everything is 0.'],
  ['Adequate', "The share of answers at or above the scale's midpoint."],
];

function methodSection({ settings, scale, systems }: JudgeResult): Part<Section> {
  const all = (key: 'reference' | 'judge') =>
    listSome([...new Set(systems.flatMap((own) => own[key] ?? []))]);
  const drawn =
    settings && `95%, from ${settings.resamples} resamples of items and runs, with seed ${settings.seed}.`;
  const setup = facts(
    ['Scale', scale && `${scale.min} to ${scale.max}`],
    ['Reference', all('reference')],
    ['Judge', all('judge')],
    ['Intervals', drawn],
    ...(scale ? TERMS : []),
  );
  const credit =
    'The ratios and the common-mode interval are from the BOAR research record by r4to (CC BY 4.0).';
  return folded(section('Method', setup, note(credit)));
}

/**
 * A judge's result as a person reads it.
 *
 * @example
 * renderMarkdown(judgeReport(judgeMetrics(records, { scale: '1-5' })));
 */
export function judgeReport(result: JudgeResult, toolFigures: RunLog['checks'] = [], sheet?: string): Report {
  const label = labeller(result);
  const files = result.inputs.map(({ file }) => baseName(file));
  const sections = [
    peopleSection,
    barSection,
    scoresSection,
    verdictsSection,
    boundsSection,
    importSection,
    differencesSection,
    runsSection,
    checksSection,
    categoriesSection,
    gradingSection,
    readingSection,
  ].map((section) => section(result, label));
  return {
    title: files.length > 0 ? `Judgments in ${listSome(files, 2)}` : 'Judgments',
    verdict: verdictOf(result, label),
    sections: present([
      // A bar that was moved must be seen with its verdict.
      result.plan?.addenda.length && planSection(result.plan),
      ...sections,
      toolFiguresSection(toolFigures),
      result.plan?.addenda.length === 0 && planSection(result.plan),
      methodSection(result),
    ]),
    warnings: result.warnings,
    next:
      sheet === undefined
        ? nextSteps(result)
        : [
            `Have people fill in the empty cells of ${sheet}, and run this again with ${optionName('human', sheet)} in place of ${optionName('emitSample')}.`,
          ],
  };
}
