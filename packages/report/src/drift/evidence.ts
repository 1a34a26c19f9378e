import { countOf, groupBy, listSome } from '@floor/core';
import type { DriftResult, GapTest, TieBreak } from '@floor/drift';
import { facts, paragraph, type Part, section, table } from '../blocks.js';
import { fixed, pValue, signed } from '../format.js';
import type { Section } from '../report.js';
import { floorAgainstDrift, movedAgainstNull, similarityByGap } from './plots.js';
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

export function floorSection(result: DriftResult): Part<Section> {
  if (result.perCell.length === 0) return false;
  const { medianFloor, medianDrift, cellsWithFloor, domains, leftOut, p, sizeP } = result;
  const ofDomains = domains?.adjP === null ? '' : ` (p = ${pValue(domains?.adjP)})`;
  const figures = facts(
    ['Waves', describeWaves(result)],
    ['Moved', describeMoved(result)],
    ['Median similarity', `${fixed(medianFloor)} within a wave (the floor), ${fixed(medianDrift)} across`],
    ['Median delta', !!cellsWithFloor && withRange(result.medianDelta, result.medianDeltaInterval)],
    ['Shuffled labels', p !== null && `p = ${pValue(p)} for the count, ${pValue(sizeP)} for the size`],
    ['Confirmed', p !== null && describeConfirmed(result)],
    ['Cited domains', domains?.cellsWithFloor && `${domains.verdict}${ofDomains}: ${describeMoved(domains)}`],
    ['Duplicates', leftOut?.duplicates && `${countOf(leftOut.duplicates, 'row')} counted once`],
  );
  const plots = [
    cellsWithFloor && floorAgainstDrift(result),
    result.nullMoved.length && movedAgainstNull(result),
  ];
  return section('Floor test of wording', figures, ...plots);
}

const TIE_BREAK_LABELS: Record<TieBreak, string> = {
  first: 'first in file (the rule)',
  last: 'last in file',
  mostSimilar: 'most similar',
  leastSimilar: 'least similar',
  mean: 'mean',
};

export function gapSection(gap: GapTest | null): Part<Section> {
  if (!gap) return false;
  const finding = paragraph(
    `From the shortest gap to the longest, similarity in ${countOf(gap.cells, 'cell')} changes by a median of ${withRange(gap.median, gap.interval)}.`,
    `Over the five ways to break a tie between equal gaps, it runs from ${signed(gap.range.low)} to ${signed(gap.range.high)}.`,
    gap.droppedCells > 0 && `Left out: ${countOf(gap.droppedCells, 'cell')} with one gap only.`,
  );
  const ways = table(Object.keys(TIE_BREAK_LABELS) as TieBreak[], {
    'Tie-break': (way) => TIE_BREAK_LABELS[way],
    Median: (way) => signed(gap.tieBreaks[way], 4),
    Fell: (way) => gap.tieBreakSigns[way].negative,
    Rose: (way) => gap.tieBreakSigns[way].positive,
    'Sign test p': (way) => pValue(gap.tieBreakSigns[way].signP),
  });
  return section('Gap test', finding, ways, similarityByGap(gap));
}
