import { baseName, countOf, optionName, type Warning, withThousands } from '@floor/core';
import type { JudgeResult } from '@floor/judge-metrics';
import { facts, type Part, section } from '../blocks.js';
import type { Report, Section } from '../report.js';
import { columnsText } from './wording.js';

const CAUSES = new Map([
  ['no_score', 'with no score'],
  ['off_scale', 'off the scale'],
  ['cut_off', 'cut off'],
  ['filtered', 'stopped by a content filter'],
  ['request_failed', 'with no reply'],
  ['no_answer', 'with no answer to grade'],
]);

/** How each log of `floor grade` was made. */
export function gradingSection({ inputs }: JudgeResult): Part<Section> {
  const blocks = inputs.map(({ file, rows, grading }) => {
    if (!grading) return false;
    const { calls, failures, rubric, tokens } = grading;
    const failed = Object.entries(failures).map(
      ([cause, count]) => `${withThousands(count)} ${CAUSES.get(cause) ?? cause}`,
    );
    const spent = tokens && `${withThousands(tokens.input)} in, ${withThousands(tokens.output)} out`;
    return facts(
      ['Log', `${baseName(file)}: ${countOf(rows, 'judgment')} from ${countOf(calls, 'call')}`],
      ['Failed', failed.join(', ') || 'none'],
      ['Tokens', spent ?? 'not reported'],
      ['Rubric', rubric.slice(0, 12)],
    );
  });
  return section('Grading', ...blocks);
}

/** What `floor grade` would ask. */
export interface DryRun {
  format: 'floor-grade-dry-run/1';
  /** The calls still to make, if every reply can be read. */
  calls: number;
  judgments: number;
  items: number;
  systems: string[];
  rubric: string;
  columns: Record<string, string>;
  prompt: string;
  warnings: Warning[];
}

const readAs = (columns: Record<string, string>): Section => ({
  title: 'Read as',
  blocks: [{ kind: 'text', text: `Columns: ${columnsText(Object.entries(columns))}.` }],
});

/** What `floor grade --dry-run` prints. @internal */
export function dryRunReport(file: string, dryRun: DryRun): Report {
  const { calls, judgments, items, systems, columns, prompt, warnings } = dryRun;
  const done = calls < judgments ? ` The other ${withThousands(judgments - calls)} need none.` : '';
  const summary = `${countOf(calls, 'call')} to the judge, for ${systems.join(', ')} on ${countOf(items, 'item')}.${done} A reply that cannot be read is asked for once more.`;
  return {
    title: `Grading of ${baseName(file)}`,
    verdict: { label: 'DRY RUN', tone: 'good', summary },
    sections: [readAs(columns), { title: 'One prompt', blocks: [{ kind: 'command', text: prompt }] }],
    warnings,
    next: [`To ask the judge, leave out ${optionName('dryRun')}.`],
  };
}

/** The report on a log, with how the answers behind it were read. @internal */
export const gradeReport = (judged: Report, file: string, columns: Record<string, string>): Report => ({
  ...judged,
  title: `Grading of ${baseName(file)}`,
  sections: [...judged.sections, readAs(columns)],
});
