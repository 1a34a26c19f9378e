import { countOf, quote } from '@floor/core';
import type { PlanChange, PlanLock, PlanRecord } from '@floor/judge-metrics';
import type { Report, Section } from '../report.js';

const valueText = (value: unknown): string => (value === null ? 'not set' : quote(value));
const changeText = ({ field, from, to }: PlanChange): string =>
  `${field}: ${valueText(from)} to ${valueText(to)}`;

/** The plan's hash and its trail of addenda. */
export function planSection({ name, hash, frozen, addenda }: Omit<PlanRecord, 'violations'>): Section {
  const facts: [string, string][] = [
    ['Hash', hash],
    ['Frozen', addenda.length > 0 ? `${frozen.date} (${frozen.hash.slice(0, 12)})` : frozen.date],
    ...addenda.map(({ date, hash, reason, changes }, index): [string, string] => [
      `Addendum ${index + 1}`,
      `${date} (${hash.slice(0, 12)}); ${changes.map(changeText).join('; ')}. Reason: ${reason}`,
    ]),
  ];
  return {
    title: 'Plan',
    blocks: [{ kind: 'facts', facts: name === null ? facts : [['Name', name], ...facts] }],
  };
}

/** What `floor freeze plan` did. @internal */
export function frozenPlanReport(lock: PlanLock, file: string, changed: boolean): Report {
  const { addenda, date, hash } = lock;
  const done = addenda.length > 0 ? 'The change is recorded as an addendum.' : 'The plan is frozen.';
  const trail = addenda.length > 0 ? `, with ${countOf(addenda.length, 'addendum', 'addenda')}` : '';
  return {
    title: `Analysis plan ${file}`,
    verdict: {
      label: 'FROZEN',
      tone: 'good',
      summary: changed ? done : `The plan still matches its lock${trail}.`,
    },
    sections: [
      planSection({ name: null, hash: addenda.at(-1)?.hash ?? hash, frozen: { date, hash }, addenda }),
    ],
    warnings: [],
    next: [
      'Commit the plan and its lock, or publish the hash, before the judge runs. Then report by it: `floor judge JUDGMENTS --plan PLAN`',
    ],
  };
}
