import { countOf, listSome, optionName, quote, sumOf, type Warning, warningsFrom } from '@floor/core';
import { tasksOf } from '@floor/results';
import { type Benchmark, type Design, signOf } from './benchmarks.js';
import type { CompareResult } from './result.js';
import { showScale } from './scales.js';

const names = (all: readonly { name: string }[]): string => listSome(all.map(({ name }) => quote(name)));

/** What a reader should know beside the verdict. */
export function comparisonWarnings(
  design: Design,
  benchmarks: Benchmark[],
  result: Omit<CompareResult, 'warnings'>,
): Warning[] {
  const { settings, macro, pooled } = result;
  const gaps = design.systems.flatMap(({ name }, system) => {
    const tasks = sumOf(benchmarks, ({ systems }) => systems[system]!.unscored);
    return tasks > 0 ? `${countOf(tasks, 'task')} of ${name}` : [];
  });
  const lacksRows = design.systems.some(({ tasks }) => tasks.size < design.tasks.size);
  const remedy = lacksRows ? ` If tasks were left out on purpose, give ${optionName('subset')}.` : '';
  const leftOut = settings.subset ? tasksOf(design.systems).size - design.tasks.size : 0;
  const guessed = benchmarks.filter(
    ({ scale, scaleAssumed }) => scaleAssumed && (scale.low !== 0 || scale.high !== 1),
  );
  const scales = listSome(guessed.map(({ name, scale }) => `${showScale(scale)} in ${quote(name)}`));
  const lower = !settings.lowerIsBetter && names(benchmarks.filter(({ lowerIsBetter }) => lowerIsBetter));
  const free = result.benchmarks.filter(
    (row) => row.floor !== null && row.candidate !== null && signOf(row) * (row.candidate - row.floor) <= 0,
  );
  return warningsFrom({
    signs_differ:
      (macro?.value ?? 0) * (pooled?.value ?? 0) < -1e-24 &&
      'The macro and the pooled difference have opposite signs: the largest benchmarks go one way and the others another. The verdict follows the macro one.',
    unscored_tasks:
      gaps.length &&
      `Missing or unscored: ${listSome(gaps)}. A claim must hold with these at their worst.${remedy}`,
    subset: leftOut && `The comparison leaves out ${countOf(leftOut, 'task')} that not every system ran.`,
    scale_assumed:
      scales &&
      `Scores are taken to run from ${scales}. If they do not, give ${optionName('scale')} or ${optionName('benchmarkScale')}.`,
    mixed_scales:
      settings.leads === 'floorAdjusted' &&
      "The benchmarks' scales differ, so only their floor-adjusted scores are averaged. A margin is a share of the way from floor to best score.",
    mixed_directions: lower && `Lower is better in ${lower} alone. The means count a fall there as a rise.`,
    at_floor: free.length && `${settings.candidate} does no better than a floor in ${names(free)}.`,
  });
}
