import type { AuditResult } from '@floor/certify';
import { baseName, countOf, optionName, present, sentences, shellWord } from '@floor/core';
import { percent } from '../format.js';
import { levelOf } from '../level.js';
import type { Report } from '../report.js';
import { cueSections, probeSection, readingSection, surestSection } from './audit-evidence.js';
import { changeSections } from './changes.js';
import { describeGiveaway } from './cues.js';
import { readAs } from './scope.js';

export const LIMITS_OF_A_PASS =
  'A pass says that these classifiers do not recover the labels. It does not say that the labels are right, that the set is uncontaminated, or that no stronger model can.';

const isWordless = (warnings: AuditResult['warnings']): boolean =>
  warnings.some(({ code }) => code === 'nothing_to_probe');

/** The share of rows that the training split may copy before a pass says so in its headline. */
const FEW_COPIES = 0.05;

/** Below this many points, a leak is worth mending and moves no ranking much. */
const SMALL_LEAK = 3;

/** How much of a score a classifier gets for nothing. */
export function freePoints({ accuracy, chance }: AuditResult['blind'], leaks: boolean): string {
  const points = Math.round(100 * (accuracy - chance));
  const places = points < 10 ? 1 : 0;
  const gets = `A classifier that knows no facts gets ${percent(accuracy, places)} right. Chance is ${percent(chance, places)}`;
  if (!leaks) return `${gets}.`;
  if (points >= SMALL_LEAK) return `${gets}, so ${points} points are free.`;
  return `${gets}, so the leak is small: ${points < 1 ? 'under 1 point' : `about ${countOf(points, 'point')}`} of a score.`;
}

function whereItLeaks({ worst, overlap, giveaways, cues, rules, n }: AuditResult): string | false {
  const [giveaway] = giveaways;
  if (overlap && worst!.name.startsWith('recall_'))
    return `${percent(overlap.n / n)} of the rows are in the training split too, and remembering them beats chance.`;
  if (giveaway && worst!.adjP >= 0.05)
    return `Some rows give their answer away (${describeGiveaway(giveaway)}).`;
  const within =
    worst!.stratum === undefined || worst!.stratum === '_all' ? '' : `, within ${worst!.stratum}`;
  return (
    (cues.length + rules.length === 0 || within !== '') && `It shows most in ${worst!.description}${within}.`
  );
}

function verdictOf(result: AuditResult): Report['verdict'] {
  const { verdict: label, blind, power, tested, warnings, overlap, n } = result;
  const free = freePoints(blind, label === 'LEAKS');
  if (label === 'LEAKS') return { label, tone: 'bad', summary: sentences(free, whereItLeaks(result)) };
  if (label === 'CLEAN') {
    const copied = overlap ? (overlap.exact.length + overlap.near.length) / n : 0;
    const doubt =
      copied > FEW_COPIES &&
      `But ${percent(copied)} of the rows are in the training split too, and a tuned model may remember them.`;
    const found = `Nothing was found by ${levelOf(result.level, result.probes)}.`;
    const detectable = countOf(Math.ceil(100 * (power.detectableAstar - 0.5)), 'point');
    const summary = sentences(found, doubt, free, `A leak of ${detectable} would most likely have shown.`);
    return { label, tone: doubt ? 'unsure' : 'good', summary };
  }
  if (isWordless(warnings))
    return { label, tone: 'unsure', summary: 'No leak was found, but there is no wording to test.' };
  const worth =
    power.effectiveRows < tested ? `, which go together and are worth ${power.effectiveRows},` : '';
  const why = power.canReject
    ? `${countOf(tested, 'distinct row')}${worth} are too few to rule a leak out: this shape needs ${countOf(power.floor, 'row')}`
    : 'the labels can be rearranged in too few ways for any test to find one';
  return { label, tone: 'unsure', summary: `No leak was found, but ${why}.` };
}

/** What else a leak's report may offer: a command, and the file that its weights were written to. */
interface FollowUps {
  repairCommand?: string;
  weightsFile?: string | undefined;
}

function nextSteps(
  { verdict, power, tested, worst, warnings, weights }: AuditResult,
  certifyCommand: string,
  { repairCommand = 'floor repair FILE --out DIR', weightsFile }: FollowUps,
): string[] {
  if (isWordless(warnings)) return ['Check how the file was read, and name the columns that hold its texts.'];
  if (verdict === 'CLEAN')
    return [`Get a certificate that others can replay: \`${certifyCommand}\``, LIMITS_OF_A_PASS];
  if (verdict === 'TOO_SMALL') {
    return [
      power.canReject
        ? `Add at least ${countOf(power.floor - power.effectiveRows, 'distinct row')}.`
        : `Use a finer ${optionName('groupKey')}, or a ${optionName('stratumKey')} within which the labels differ.`,
    ];
  }
  const weighing = `${weightsFile === undefined ? `write weights with ${optionName('emitWeights')}. They` : 'let the weights'} take the cues out of each model's score`;
  return present([
    worst?.name.startsWith('position_') &&
      `Shuffle the options. If your harness already does, say so with ${optionName('shuffled')}.`,
    `Get a worksheet of the rows to edit, and the fixes that need none: \`${repairCommand}\``,
    tested > power.floor && `Or look for a large subset without the leak: \`${certifyCommand}\``,
    weights?.balanced &&
      `Or keep every row, and ${weighing}: \`floor lift LOG --weights ${shellWord(weightsFile ?? 'FILE')}\``,
  ]);
}

/**
 * An audit as a person reads it. `certifyCommand` is offered as the next step.
 *
 * @example
 * auditReport((await audit(records)).result).verdict.label; // 'CLEAN', 'LEAKS' or 'TOO_SMALL'
 */
export function auditReport(
  result: AuditResult,
  certifyCommand = 'floor certify FILE --out DIR',
  followUps: FollowUps = {},
): Report {
  return {
    title: `Audit of ${baseName(result.file)}`,
    verdict: verdictOf(result),
    sections: present([
      ...changeSections(result),
      ...cueSections(result),
      surestSection(result),
      readAs(result.n, result.described),
      readingSection(result),
      probeSection(result),
    ]),
    warnings: result.warnings,
    next: nextSteps(result, certifyCommand, followUps),
  };
}
