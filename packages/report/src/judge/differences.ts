import { countOf, withThousands } from '@floor/core';
import type { Difference, JudgeResult } from '@floor/judge-metrics';
import { signed, withInterval } from '../format.js';
import type { Block, Section } from '../report.js';
import { type Column, noted, sparseTable } from './blocks.js';
import { type Labeller, METRICS, RATIOS, titleOf } from './wording.js';

const MOST_DIFFERENCES_IN_BRIEF = 6;

export function differencesSection({ differences }: JudgeResult, label: Labeller): Section {
  const pair = ({ first, second, ...rest }: Difference) => `${first} − ${label({ name: second, ...rest })}`;
  const column = (metric: (typeof METRICS)[number]): Column<Difference> => [
    titleOf(metric),
    (difference) => withInterval(difference[metric], signed),
  ];
  const brief = sparseTable(differences.slice(0, MOST_DIFFERENCES_IN_BRIEF), [
    ['Systems', pair],
    ...[...new Set(differences.map(({ metric }) => metric))].map(column),
    ['Distinct', ({ distinct }) => (distinct ? 'yes' : 'no')],
    ['Items needed', ({ distinct, itemsNeeded }) => (distinct ? '' : neededText(itemsNeeded))],
  ]);
  const more = differences.length - MOST_DIFFERENCES_IN_BRIEF;
  const full = sparseTable(differences, [
    ['Systems', pair],
    ['Items', ({ items }) => withThousands(items)],
    ...METRICS.map(column),
  ]);
  const widened = sparseTable(differences, [
    ['Systems', pair],
    ...RATIOS.map((ratio): Column<Difference> => [
      `${titleOf(ratio)}, common-mode`,
      ({ commonMode }) => withInterval(commonMode?.[ratio], signed),
    ]),
  ]);
  const note = [
    'Paired on shared items.',
    differences.length > 1 && 'The intervals are not adjusted for the number of pairs.',
    more > 0 && `The page and the JSON have ${countOf(more, 'more pair')}.`,
  ];
  const details: Block[] =
    full.length > 0
      ? [{ kind: 'details', summary: 'Every pair on every scale', blocks: [...full, ...widened] }]
      : [];
  return { title: 'Differences', blocks: [...noted(brief, note.filter(Boolean).join(' ')), ...details] };
}

const neededText = (needed: number | null) =>
  needed === null ? 'out of reach' : `about ${withThousands(needed)}`;
