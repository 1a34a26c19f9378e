import { countOf, sentences } from '@floor/core';
import type { Agreement, JudgeResult, SystemResult } from '@floor/judge-metrics';
import { type Fact, facts, type Part, section } from '../blocks.js';
import { fixed, percent, signed, withInterval } from '../format.js';
import type { Section } from '../report.js';
import { type Labeller, METRIC_NAMES } from './wording.js';

function agreementText({ agreement, kappa, scoreCorrelation }: Agreement): string {
  return sentences(
    agreement !== null && `Verdicts agree ${percent(agreement)} of the time (kappa ${fixed(kappa, 2)}).`,
    scoreCorrelation !== null && `Scores correlate at ${fixed(scoreCorrelation, 2)}.`,
  );
}

function positionText({ position }: SystemResult): string | null {
  if (!position) return null;
  const { consistent, pairs, consistency, firstSlotAdvantage } = position;
  return sentences(
    `${consistent} of ${countOf(pairs, 'verdict')} (${percent(consistency)}) survive a swap.`,
    firstSlotAdvantage && `The first slot adds ${withInterval(firstSlotAdvantage, signed)} to a win rate.`,
  );
}

/** How far the judge itself can be trusted. */
export function checksSection({ systems, judges }: JudgeResult, label: Labeller): Part<Section> {
  // A pair that is reported from both sides is checked once.
  const candidates = systems.filter(
    ({ role, name, reference, judge }, index) =>
      role === 'candidate' &&
      !systems
        .slice(0, index)
        .some((other) => other.name === reference && other.reference === name && other.judge === judge),
  );
  const positions = candidates.map((system): Fact => [
    candidates.length > 1 ? `Position, ${label(system)}` : 'Position',
    positionText(system),
  ]);
  const pairs = judges.map((pair): Fact => {
    const [first, second] = pair.judges.map((judge) => judge ?? 'the unnamed judge');
    const gap = `${first!} minus ${second!}, ${METRIC_NAMES[pair.metric]}: ${withInterval(pair.difference, signed)}.`;
    return [`Two judges, ${pair.system}`, sentences(gap, agreementText(pair))];
  });
  return section('The judge', facts(...positions, ...pairs));
}
