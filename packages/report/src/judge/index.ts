import { baseName, countOf, groupBy, listSome, optionName } from '@floor/core';
import type { JudgeResult } from '@floor/judge-metrics';
import type { RunLog } from '@floor/lift';
import { checksSection as toolFiguresSection } from '../lift/inputs.js';
import type { Report, Section } from '../report.js';
import { noted } from './blocks.js';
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

function readingSection({ inputs }: JudgeResult): Section {
  const readings = groupBy(
    inputs.filter(({ grading }) => !grading),
    ({ format, columns }) => (columns ? columnsText(Object.entries(columns)) : `the ${format} format`),
  );
  const facts = [...readings].map(([reading, files]): [string, string] => [
    listSome(
      files.map(({ file }) => baseName(file)),
      2,
    ),
    `${countOf(
      files.reduce((rows, file) => rows + file.rows, 0),
      'row',
    )}; ${reading}`,
  ]);
  return { title: 'Read as', blocks: facts.length > 0 ? [{ kind: 'facts', facts }] : [] };
}

function methodSection({ settings, scale, systems }: JudgeResult): Section {
  const facts: [string, string][] = [
    ['Floor-adjusted', "The system's points above the scale's minimum, over the reference's."],
    ['Raw', "The system's points over the reference's, with the minimum counted as earned."],
    ['Above-decline', 'The raw ratio, rescaled so that declining everything is 0.'],
    ['Adequate', "The share of answers at or above the scale's midpoint."],
  ];
  const references = [...new Set(systems.flatMap(({ reference }) => reference ?? []))];
  const judges = [...new Set(systems.flatMap(({ judge }) => judge ?? []))];
  const setup: [string, string][] = [
    ['Scale', scale ? `${scale.min} to ${scale.max}` : ''],
    ['Reference', listSome(references)],
    ['Judge', listSome(judges)],
    [
      'Intervals',
      settings
        ? `95%, from ${settings.resamples} resamples of items and runs, with seed ${settings.seed}.`
        : '',
    ],
  ];
  const shown = [...setup.filter(([, value]) => value), ...(scale ? facts : [])];
  return {
    title: 'Method',
    pageOnly: true,
    blocks: noted(
      shown.length > 0 ? [{ kind: 'facts', facts: shown }] : [],
      'The ratios and the common-mode interval are from the BOAR research record by r4to (CC BY 4.0).',
    ),
  };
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
    sections: [
      // A bar that was moved must be seen with its verdict.
      ...(result.plan?.addenda.length ? [planSection(result.plan)] : []),
      ...sections,
      toolFiguresSection(toolFigures),
      ...(result.plan?.addenda.length === 0 ? [planSection(result.plan)] : []),
      methodSection(result),
    ].filter(({ blocks }) => blocks.length > 0),
    warnings: result.warnings,
    next:
      sheet === undefined
        ? nextSteps(result)
        : [
            `Have people fill in the empty cells of ${sheet}, and run this again with ${optionName('human', sheet)} in place of ${optionName('emitSample')}.`,
          ],
  };
}
