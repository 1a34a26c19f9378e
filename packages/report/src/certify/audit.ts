import type { AuditResult } from '@floor/certify';
import { baseName, countOf, optionName, shellWord } from '@floor/core';
import { fixed, percent } from '../format.js';
import { levelOf } from '../level.js';
import type { Report } from '../report.js';
import { cueSections, probeSections, readingOf, surestSections } from './audit-evidence.js';
import { changeSections } from './changes.js';
import { describeGiveaway } from './cues.js';
import { describeProbe } from './probes.js';

export const LIMITS_OF_A_PASS =
  'A pass says that these probes do not recover the labels. It does not say that the labels are right, that the set is uncontaminated, or that no reader can.';

const isWordless = (warnings: AuditResult['warnings']): boolean =>
  warnings.some(({ code }) => code === 'nothing_to_probe');

export const A_STAR = 'A* is how well a probe ranks the labels: 0.5 is chance, and 1 is perfect.';

/** The share of rows that the training split may copy before a pass says so in its headline. */
const FEW_COPIES = 0.05;

function verdictOf(result: AuditResult): Report['verdict'] {
  const { verdict, blind, worst, power, tested, warnings, overlap, n } = result;
  const reader = `A reader of the wording alone gets ${percent(blind.accuracy, 1)} right, against ${percent(blind.chance, 1)} by chance.`;
  if (verdict === 'LEAKS' && overlap && worst!.name.startsWith('recall_'))
    return {
      label: verdict,
      tone: 'bad',
      summary: `${percent(overlap.n / n)} of the rows are in the training split too, and remembering them beats chance (${describeProbe(worst)}). ${A_STAR}`,
    };
  const [giveaway] = result.giveaways;
  if (giveaway && worst!.adjP >= 0.05)
    return {
      label: verdict,
      tone: 'bad',
      summary: `Some rows give their answer away (${describeGiveaway(giveaway)}). ${reader}`,
    };
  if (verdict === 'LEAKS')
    return {
      label: verdict,
      tone: 'bad',
      summary: `The wording points to the label (${describeProbe(worst)}). ${reader} ${A_STAR}`,
    };
  if (verdict === 'CLEAN') {
    const copied = overlap ? (overlap.exact.length + overlap.near.length) / n : 0;
    const doubt =
      copied > FEW_COPIES
        ? ` But ${percent(copied)} of the rows are in the training split too, and a tuned model may remember them.`
        : '';
    return {
      label: verdict,
      tone: doubt ? 'unsure' : 'good',
      summary: `Nothing was found by ${levelOf(result.level, result.probes)}.${doubt} A leak of A* ${fixed(power.detectableAstar, 2)} or more would most likely have shown. ${A_STAR}`,
    };
  }
  if (isWordless(warnings))
    return {
      label: verdict,
      tone: 'unsure',
      summary: 'No probe beats chance, but there is no wording to probe.',
    };
  const why = power.canReject
    ? `${countOf(tested, 'distinct row')} are too few to rule a leak out: this shape needs ${countOf(power.floor, 'row')}`
    : 'the labels can be rearranged in too few ways for any probe to reach 0.05';
  return { label: verdict, tone: 'unsure', summary: `No probe beats chance, but ${why}.` };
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
  if (isWordless(warnings))
    return ['Check how the file was read, above, and name the columns that hold its texts.'];
  if (verdict === 'CLEAN')
    return [`Get a certificate that others can replay: \`${certifyCommand}\``, LIMITS_OF_A_PASS];
  if (verdict === 'TOO_SMALL') {
    return [
      power.canReject
        ? `Add at least ${countOf(power.floor - tested, 'distinct row')}.`
        : `Use a finer ${optionName('groupKey')}, or a ${optionName('stratumKey')} within which the labels differ.`,
    ];
  }
  const weighing = `${weightsFile === undefined ? `write weights with ${optionName('emitWeights')}. They` : 'let the weights'} take the cues out of each model's score`;
  return [
    ...(worst?.name.startsWith('position_')
      ? [`Shuffle the options. If your harness already does, say so with ${optionName('shuffled')}.`]
      : []),
    `Get a worksheet of the rows to edit, and the fixes that need none: \`${repairCommand}\``,
    ...(tested > power.floor ? [`Or look for a large subset without the leak: \`${certifyCommand}\``] : []),
    ...(weights?.balanced
      ? [
          `Or keep every row, and ${weighing}: \`floor lift LOG --weights ${shellWord(weightsFile ?? 'FILE')}\``,
        ]
      : []),
  ];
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
    sections: [
      readingOf(result),
      ...changeSections(result),
      ...probeSections(result),
      ...cueSections(result),
      ...surestSections(result),
    ],
    warnings: result.warnings,
    next: nextSteps(result, certifyCommand, followUps),
  };
}
