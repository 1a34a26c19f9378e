import { countOf, present } from '@floor/core';
import type { PowerResult } from '@floor/lift';
import { paragraph, section, table } from '../blocks.js';
import { fixed, percent, signed } from '../format.js';
import type { Report } from '../report.js';

function summaryOf({ tasks, gain, power, margin, solvedFor }: PowerResult): string {
  if (tasks === null) return 'No number of tasks would show so small a gain.';
  if (gain === null) return `${countOf(tasks, 'task')} are too few to show any gain reliably.`;
  const truth = gain === 0 ? 'an equal system' : `a true gain of ${signed(gain)}`;
  const shown = margin > 0 ? `${truth} to be no worse by more than ${margin}` : truth;
  return `${solvedFor === 'tasks' ? 'About ' : ''}${countOf(tasks, 'task')} show ${shown} in ${percent(power)} of comparisons.`;
}

/** A plan for a comparison as a person reads it. @internal */
export function powerReport(result: PowerResult): Report {
  const { scale, deviation, basis, warnings } = result;
  const others = table(result.table, {
    'True gain': ({ gain }) => signed(gain),
    'Tasks needed': ({ tasks }) => tasks ?? 'too many',
  });
  const text = `${basis} The difference on one task then has a standard deviation of ${fixed(deviation)}.`;
  return {
    title: `Power on a scale of ${scale.low} to ${scale.high}`,
    verdict: { label: 'PLANNED', tone: 'unsure', summary: summaryOf(result) },
    sections: present([section('Other gains', others, paragraph(text))]),
    warnings,
    next: [
      result.hasPilot
        ? 'Run that many new tasks, and then: `floor compare LOGS --baseline NAME`'
        : 'For your own spread, run both systems on some tasks: `floor power PILOT --gain 5%`',
    ],
  };
}
