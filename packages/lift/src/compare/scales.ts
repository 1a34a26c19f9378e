import { distinct, listSome, optionName, quote, refuse } from '@floor/core';
import type { LoggedBenchmark } from '@floor/results';
import { type Interval, widest } from '@floor/stats';
import { refuseOption, requireDirection, statedRange } from '../analysis/options.js';
import type { CheckedCompareOptions } from './options.js';

/** What a benchmark's scores mean. */
export interface Scoring {
  scale: Interval;
  /** Whether the scale was guessed from the scores. */
  scaleAssumed: boolean;
  lowerIsBetter: boolean;
}

/** One benchmark as the log has it, with the span of each system's scores. */
interface Seen {
  name: string;
  logged: LoggedBenchmark | undefined;
  bySystem: readonly (Interval & { system: string })[];
}

const USUAL_TOPS = [1, 5, 10, 100];
const UNLIKE_RATIO = 5;

export const showScale = ({ low, high }: Interval): string => `${low} to ${high}`;

const usualEnd = (size: number): number => USUAL_TOPS.find((top) => size <= top + 1e-9) ?? size;
/** The least usual scale that holds some scores. */
export const usualScale = ({ low, high }: Interval): Interval => ({
  low: low < 0 ? -usualEnd(-low) : 0,
  high: usualEnd(high),
});
const areShares = ({ low, high }: Interval): boolean => low >= 0 && high > 0 && high <= 1;
const arePercentages = ({ high }: Interval): boolean => high > 10;

/** Percentages beside shares would make any system look better. Where a scale is stated, only that is refused. */
function refuseUnlikeSystems({ name, bySystem }: Seen, stated: boolean): void {
  const tops = bySystem.filter(({ high }) => high > 0).sort((a, b) => a.high - b.high);
  const [least, most] = [tops[0], tops.at(-1)];
  if (!least || !most || most.high <= 1) return;
  const blatant = areShares(least) && arePercentages(most);
  if (!blatant && (stated || most.high < (least.high > 1 ? UNLIKE_RATIO * least.high : 2))) return;
  const remedy = blatant
    ? optionName('benchmarkScale', `${name}=0-${usualEnd(most.high)}`)
    : optionName('scale');
  const message = `In ${quote(name)} the scores of ${quote(least.system)} reach ${least.high} and those of ${quote(most.system)} reach ${most.high}, so they seem to be on different scales. Convert one, or state their common scale with ${remedy}.`;
  refuse('mixed_scales', message);
}

function ownScales(names: string[], { benchmarkScale = [], lowerIsBetterIn = [] }: CheckedCompareOptions) {
  const known = `one of the benchmarks, which are ${listSome(names.map(quote), 50)}`;
  for (const name of lowerIsBetterIn) if (!names.includes(name)) refuseOption('lowerIsBetterIn', known, name);
  const scales = new Map<string, string>();
  for (const text of benchmarkScale) {
    const [, name = '', scale = ''] = /^(.*)=([^=]*)$/s.exec(text) ?? [];
    if (!names.includes(name)) refuseOption('benchmarkScale', `name=min-max, for ${known}`, text);
    scales.set(name, scale);
  }
  return scales;
}

/** Each benchmark's scale and direction: as the options say, or else its log, or else the least usual scale that fits. */
export function scoringOf(all: readonly Seen[], options: CheckedCompareOptions): Scoring[] {
  const own = ownScales(distinct(all, 'name'), options);
  const spans = all.map(({ bySystem }) => widest([{ low: Infinity, high: -Infinity }, ...bySystem]));
  return all.map((benchmark, i) => {
    const { name, logged } = benchmark;
    const seen = spans[i]!;
    const directions = [
      options.lowerIsBetter,
      options.lowerIsBetterIn?.includes(name),
      logged?.lowerIsBetter,
    ];
    const lowerIsBetter = directions.includes(true);
    const known = (scale: Interval): Scoring => ({ scale, scaleAssumed: false, lowerIsBetter });
    if (own.has(name)) return known(statedRange('benchmarkScale', own.get(name)!, seen));
    refuseUnlikeSystems(benchmark, (options.scale ?? logged?.scale ?? null) !== null);
    // A scale of percentages would hold shares too, and hide any loss in them.
    if (options.scale !== undefined && !(areShares(seen) && spans.some(arePercentages)))
      return known(statedRange('scale', options.scale, seen));
    if (logged?.scale) return known(widest([logged.scale, seen]));
    if (!lowerIsBetter) requireDirection(logged, seen);
    return { scale: usualScale(seen), scaleAssumed: true, lowerIsBetter };
  });
}

export const shareOneScale = (all: readonly Scoring[]): boolean =>
  all.every(({ scale }) => scale.low === all[0]!.scale.low && scale.high === all[0]!.scale.high);
