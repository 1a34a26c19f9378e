import { countOf, present, quote, sentences } from '@floor/core';
import type { PlanChange, PlanLock, PlanRecord } from '@floor/judge-metrics';
import { type Fact, facts, type Part, section } from '../blocks.js';
import type { Report, Section } from '../report.js';

const valueText = (value: unknown): string => (value === null ? 'not set' : quote(value));
const changeText = ({ field, from, to }: PlanChange): string =>
  `${field}: ${valueText(from)} to ${valueText(to)}`;

/** The plan's hash and its trail of addenda. */
export function planSection({ name, hash, frozen, addenda }: Omit<PlanRecord, 'violations'>): Part<Section> {
  const trail = addenda.map(({ date, hash, reason, changes }, index): Fact => [
    `Addendum ${index + 1}`,
    `${date} (${hash.slice(0, 12)}); ${changes.map(changeText).join('; ')}. Reason: ${reason}`,
  ]);
  const when = sentences(frozen.date, addenda.length > 0 && `(${frozen.hash.slice(0, 12)})`);
  return section('Plan', facts(['Name', name], ['Hash', hash], ['Frozen', when], ...trail));
}

/** What `floor freeze plan` did. @internal */
export function frozenPlanReport(lock: PlanLock, file: string, changed: boolean): Report {
  const { addenda, date, hash } = lock;
  const done = addenda.length > 0 ? 'The change is recorded as an addendum.' : 'The plan is frozen.';
  const trail = addenda.length > 0 ? `, with ${countOf(addenda.length, 'addendum', 'addenda')}` : '';
  const summary = changed ? done : `The plan still matches its lock${trail}.`;
  const record = { name: null, hash: addenda.at(-1)?.hash ?? hash, frozen: { date, hash }, addenda };
  return {
    title: `Analysis plan ${file}`,
    verdict: { label: 'FROZEN', tone: 'good', summary },
    sections: present([planSection(record)]),
    warnings: [],
    next: [
      'Commit the plan and its lock, or publish the hash, before the judge runs. Then report by it: `floor judge JUDGMENTS --plan PLAN`',
    ],
  };
}
