import { baseName, listSome, withThousands } from '@floor/core';
import type { LiftResult, RunLog } from '@floor/lift';
import type { Report, Section } from '../report.js';
import {
  candidatesSection,
  categoriesSection,
  claimsSection,
  comparisonsSection,
  floorsSection,
  repeatsSection,
  sampleSizeSection,
  unscoredSection,
} from './sections.js';
import { table } from '../table.js';
import { nextSteps, verdictOf } from './verdict.js';

function methodSection({ settings }: LiftResult, inputs: RunLog['inputs']): Section {
  const rows = inputs.map(({ file, tool, scoredBy, rows: count }) => [
    file,
    tool,
    scoredBy,
    withThousands(count),
  ]);
  const text = `Repeats are averaged within each task. Intervals are percentile bootstraps over ${settings.clustered ? 'clusters' : 'tasks'} (${withThousands(settings.resamples)} resamples, seed ${settings.seed}), widened where the differences have long tails, or their normal limit for very many tasks. A lift is over the floors that were tried: a stronger trivial solver may exist.`;
  const read = rows.length > 0 ? [table(['File', 'Read as', 'Score', 'Rows'], rows, 3)] : [];
  return { title: 'Inputs and method', blocks: [...read, { kind: 'note', text }], pageOnly: true };
}

/** A lift as a person reads it. `inputs` says how each file was read. */
export function liftReport(result: LiftResult, inputs: RunLog['inputs'] = []): Report {
  const files = inputs.map(({ file }) => baseName(file));
  const sections = [
    candidatesSection(result),
    floorsSection(result),
    claimsSection(result),
    unscoredSection(result),
    comparisonsSection(result),
    categoriesSection(result),
    repeatsSection(result),
    sampleSizeSection(result),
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
