import type { DriftResult } from '@floor/drift';
import type { Report } from '../report.js';
import { cellsSection, changesSection, examplesSection } from './changes.js';
import { floorSection, gapSection } from './evidence.js';
import { sensitivitySection } from './sensitivity.js';
import { nextSteps, verdictOf } from './verdict.js';

const LIMITS =
  'This measures wording, not meaning. A change of account, settings or instrument between waves looks the ' +
  'same as a change in the engine, and so do draws that are not independent. ' +
  'The floor test is by Denes Csaszar ("The floor test, run 08284347", CC BY 4.0).';

/** Describes a drift result. `subject` names its input in the title. */
export function driftReport(result: DriftResult, subject: string): Report {
  return {
    title: `Drift in ${subject}`,
    verdict: verdictOf(result),
    sections: [
      ...floorSection(result),
      ...changesSection(result),
      ...examplesSection(result),
      ...sensitivitySection(result),
      ...gapSection(result.gap),
      ...cellsSection(result),
      { title: 'Limits', blocks: [{ kind: 'note', text: LIMITS }] },
    ],
    warnings: result.warnings,
    next: nextSteps(result),
  };
}
