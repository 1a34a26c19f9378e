import { countOf, groupBy, listSome, withThousands } from '@floor/core';
import type { DriftResult, GapTest, TieBreak } from '@floor/drift';
import { fixed, pValue, signed } from '../format.js';
import type { Section } from '../report.js';
import { floorAgainstDrift, movedAgainstNull, similarityByGap } from './plots.js';
import { table } from '../table.js';
import { describeMoved } from './verdict.js';

const withRange = (value: number | null, range: { low: number; high: number } | null): string =>
  range ? `${signed(value)}, 95% interval [${signed(range.low)}, ${signed(range.high)}]` : signed(value);

function describeWaves({ perCell }: DriftResult): string {
  const pairs = [...groupBy(perCell, (cell) => `${cell.earlyWave ?? '?'} to ${cell.lateWave ?? '?'}`)];
  const named = pairs
    .sort(([, a], [, b]) => b.length - a.length)
    .map(([waves, cells]) => `${waves} (${countOf(cells.length, 'cell')})`);
  return listSome(named, 3);
}

function describeConfirmed({ confirmed, tooFewDraws, drawsNeeded }: DriftResult): string {
  const tooFew = tooFewDraws
    ? `; too few draws in ${countOf(tooFewDraws, 'cell')} (${drawsNeeded!} would do)`
    : '';
  return `${countOf(confirmed!, 'cell')}${tooFew}`;
}

export function floorSection(result: DriftResult): Section[] {
  if (result.perCell.length === 0) return [];
  const { medianFloor, medianDrift, domains, leftOut } = result;
  const facts: [string, string][] = [
    ['Waves', describeWaves(result)],
    ['Moved', describeMoved(result)],
    ['Median similarity', `${fixed(medianFloor)} within a wave (the floor), ${fixed(medianDrift)} across`],
  ];
  if (result.cellsWithFloor)
    facts.push(['Median delta', withRange(result.medianDelta, result.medianDeltaInterval)]);
  if (result.p !== null) {
    facts.push([
      'Shuffled labels',
      `p = ${pValue(result.p)} for the count, ${pValue(result.sizeP)} for the size`,
    ]);
    facts.push(['Confirmed', describeConfirmed(result)]);
  }
  if (domains?.cellsWithFloor) {
    const test = domains.adjP === null ? '' : ` (p = ${pValue(domains.adjP)})`;
    facts.push(['Cited domains', `${domains.verdict}${test}: ${describeMoved(domains)}`]);
  }
  if (leftOut?.duplicates) facts.push(['Duplicates', `${countOf(leftOut.duplicates, 'row')} counted once`]);
  const plots = [
    ...(result.cellsWithFloor ? [floorAgainstDrift(result)] : []),
    ...(result.nullMoved.length > 0 ? [movedAgainstNull(result)] : []),
  ];
  return [{ title: 'Floor test of wording', blocks: [{ kind: 'facts', facts }, ...plots] }];
}

const TIE_BREAK_LABELS: Record<TieBreak, string> = {
  first: 'first in file (the rule)',
  last: 'last in file',
  mostSimilar: 'most similar',
  leastSimilar: 'least similar',
  mean: 'mean',
};

export function gapSection(gap: GapTest | null): Section[] {
  if (!gap) return [];
  const rows = (Object.entries(TIE_BREAK_LABELS) as [TieBreak, string][]).map(([name, label]) => {
    const { negative, positive, signP } = gap.tieBreakSigns[name];
    return [
      label,
      signed(gap.tieBreaks[name], 4),
      withThousands(negative),
      withThousands(positive),
      pValue(signP),
    ];
  });
  const dropped =
    gap.droppedCells > 0 ? ` Left out: ${countOf(gap.droppedCells, 'cell')} with one gap only.` : '';
  const text =
    `From the shortest gap to the longest, similarity in ${countOf(gap.cells, 'cell')} changes by a median of ` +
    `${withRange(gap.median, gap.interval)}. Over the five ways to break a tie between equal gaps, it runs ` +
    `from ${signed(gap.range.low)} to ${signed(gap.range.high)}.${dropped}`;
  return [
    {
      title: 'Gap test',
      blocks: [
        { kind: 'text', text },
        table(['Tie-break', 'Median', 'Fell', 'Rose', 'Sign test p'], rows),
        similarityByGap(gap),
      ],
    },
  ];
}
