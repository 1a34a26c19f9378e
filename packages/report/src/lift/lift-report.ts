import { baseName, listSome, present, withThousands } from '@floor/core';
import type { LiftResult, RunLog } from '@floor/lift';
import type { Report } from '../report.js';
import { checksSection, type Inputs, methodSection } from './inputs.js';
import { costSection, repeatsSection } from './repeats.js';
import {
  candidatesSection,
  categoriesSection,
  claimsSection,
  comparisonsSection,
  floorsSection,
  sampleSizeSection,
  unscoredSection,
} from './sections.js';
import { nextSteps, verdictOf } from './verdict.js';
import { weightedSection } from './weighted.js';

/**
 * A lift as a person reads it. `inputs` says how each file was read, and `checks` what each tool itself reported.
 * @example renderText(liftReport(await measureLift(rows)))
 */
export function liftReport(result: LiftResult, inputs: Inputs = [], checks: RunLog['checks'] = []): Report {
  const files = inputs.map(({ file }) => baseName(file));
  const { resamples, seed, clustered, lowerIsBetter } = result.settings;
  const method = `The per-task lift has a percentile bootstrap (${withThousands(resamples)} resamples, seed ${seed}), unless it sets the verdict. A lift is over the floors that were tried: a stronger trivial solver may exist.`;
  const sections = [
    candidatesSection(result),
    sampleSizeSection(result),
    weightedSection(result),
    unscoredSection(result),
    floorsSection(result),
    claimsSection(result),
    comparisonsSection(result),
    categoriesSection(result),
    repeatsSection(result.solvers),
    costSection(result.solvers, lowerIsBetter),
    checksSection(checks),
    methodSection(inputs, clustered, method),
  ];
  return {
    title: files.length > 0 ? `Lift in ${listSome(files, 2)}` : 'Lift over the floor',
    verdict: verdictOf(result),
    sections: present(sections),
    warnings: result.warnings,
    next: nextSteps(result),
  };
}
