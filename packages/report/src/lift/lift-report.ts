import { baseName, listSome, withThousands } from '@floor/core';
import type { LiftResult, RunLog } from '@floor/lift';
import type { Report, Section } from '../report.js';
import { checksSection, type Inputs, inputsTable } from './inputs.js';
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
import { methodOf, nextSteps, verdictOf } from './verdict.js';
import { weightedSection } from './weighted.js';

function methodSection({ settings }: LiftResult, inputs: Inputs): Section {
  const text = `${methodOf(settings.clustered)} The per-task lift has a percentile bootstrap (${withThousands(settings.resamples)} resamples, seed ${settings.seed}), unless it sets the verdict. A lift is over the floors that were tried: a stronger trivial solver may exist.`;
  return {
    title: 'Inputs and method',
    blocks: [...inputsTable(inputs), { kind: 'note', text }],
    pageOnly: true,
  };
}

/**
 * A lift as a person reads it. `inputs` says how each file was read, and `checks` what each tool itself reported.
 * @example renderText(liftReport(await measureLift(rows)))
 */
export function liftReport(result: LiftResult, inputs: Inputs = [], checks: RunLog['checks'] = []): Report {
  const files = inputs.map(({ file }) => baseName(file));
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
    costSection(result.solvers, result.settings.lowerIsBetter),
    checksSection(checks),
    methodSection(result, inputs),
  ];
  return {
    title: files.length > 0 ? `Lift in ${listSome(files, 2)}` : 'Lift over the floor',
    verdict: verdictOf(result),
    sections: sections.filter(({ blocks }) => blocks.length > 0),
    warnings: result.warnings,
    next: nextSteps(result),
  };
}
