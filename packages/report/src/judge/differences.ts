import { countOf, withThousands } from '@floor/core';
import type { Difference, JudgeResult, Metric } from '@floor/judge-metrics';
import { details, note, type Part, section, table } from '../blocks.js';
import { signed, withInterval } from '../format.js';
import type { Section } from '../report.js';
import { type Labeller, metricColumns, METRICS, RATIOS } from './wording.js';

const MOST_DIFFERENCES_IN_BRIEF = 6;

export function differencesSection({ differences }: JudgeResult, label: Labeller): Part<Section> {
  const pair = ({ first, second, ...rest }: Difference) => `${first} − ${label({ name: second, ...rest })}`;
  const figure = (difference: Difference, metric: Metric): string => withInterval(difference[metric], signed);
  const brief = table<Difference>(differences.slice(0, MOST_DIFFERENCES_IN_BRIEF), {
    Systems: pair,
    ...metricColumns([...new Set(differences.map(({ metric }) => metric))], figure),
    Distinct: ({ distinct }) => (distinct ? 'yes' : 'no'),
    'Items needed': ({ distinct, itemsNeeded }) => !distinct && neededText(itemsNeeded),
  });
  const full = table<Difference>(differences, {
    Systems: pair,
    Items: ({ items }) => items,
    ...metricColumns(METRICS, figure),
  });
  const wide = ({ commonMode }: Difference, ratio: (typeof RATIOS)[number]) =>
    withInterval(commonMode?.[ratio], signed);
  const widened = table(differences, { Systems: pair, ...metricColumns(RATIOS, wide, ', common-mode') });
  const more = differences.length - MOST_DIFFERENCES_IN_BRIEF;
  const terms = note(
    'Paired on shared items.',
    differences.length > 1 && 'The intervals are not adjusted for the number of pairs.',
    more > 0 && `The page and the JSON have ${countOf(more, 'more pair')}.`,
  );
  return section('Differences', brief, terms, details('Every pair on every scale', full, widened));
}

const neededText = (needed: number | null) =>
  needed === null ? 'out of reach' : `about ${withThousands(needed)}`;
