import { present } from '@floor/core';
import type { DriftResult } from '@floor/drift';
import { folded, note, pageSection, type Part } from '../blocks.js';
import type { Block, Report } from '../report.js';
import { cellsSection, changedSection, talliesSection } from './changes.js';
import { channelsSection } from './channels.js';
import { floorSection, gapSection } from './evidence.js';
import { mentionsSection } from './mentions.js';
import { sensitivitySection } from './sensitivity.js';
import { timelineSection } from './timeline.js';
import { nextSteps, verdictOf } from './verdict.js';

function limitsOf({ channels }: DriftResult): Part<Block> {
  return note(
    'The wording test measures wording, not meaning.',
    channels.facts && 'Facts are numbers, dates, options, yes or no, negation, and names with a capital.',
    channels.meaning &&
      'Meaning counts a move towards another topic. It misses most contradictions, and errs on about one in nine one-line answers.',
    'A change of account, settings or instrument between waves looks the same as a change in the engine, and so ' +
      'do draws that are not independent.',
    'The floor test is by Denes Csaszar ("The floor test, run 08284347", CC BY 4.0).',
  );
}

/**
 * Describes a drift result. `subject` names its input in the title.
 *
 * @example driftReport((await testDrift(records)).result, 'answers.jsonl').verdict.label // 'NO_DRIFT'
 */
export function driftReport(result: DriftResult, subject: string): Report {
  const evidence = [
    timelineSection(result),
    channelsSection(result),
    floorSection(result),
    talliesSection(result),
    sensitivitySection(result),
    gapSection(result.gap),
    cellsSection(result),
    pageSection('Limits', limitsOf(result)),
  ].map((each) => result.verdict !== 'BASELINE' && folded(each));
  return {
    title: `Drift in ${subject}`,
    verdict: verdictOf(result),
    sections: present([changedSection(result), mentionsSection(result.mentions), ...evidence]),
    warnings: result.warnings,
    next: nextSteps(result),
  };
}
