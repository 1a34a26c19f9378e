import { countOf, listSome, optionName, quote, type Warning } from '@floor/core';
import { sum } from '@floor/stats';
import { tasksOf } from '@floor/results';
import { type Benchmark, type Design, signOf } from './benchmarks.js';
import type { CompareResult } from './result.js';
import { showScale } from './scales.js';

const names = (all: readonly { name: string }[]): string => listSome(all.map(({ name }) => quote(name)));

/** What a reader should know beside the verdict. */
export function comparisonWarnings(
  design: Design,
  benchmarks: readonly Benchmark[],
  result: Omit<CompareResult, 'warnings'>,
): Warning[] {
  const { settings, macro, pooled } = result;
  const warnings: Warning[] = [];
  const warn = (code: string, message: string): void => void warnings.push({ code, message });

  if (macro && pooled && macro.value * pooled.value < -1e-24) {
    warn(
      'signs_differ',
      'The macro and the pooled difference have opposite signs: the largest benchmarks go one way and the others another. The verdict follows the macro one.',
    );
  }
  const gaps = design.systems
    .map(({ name }, system) => ({
      name,
      tasks: sum(benchmarks.map(({ systems }) => systems[system]!.unscored)),
    }))
    .filter(({ tasks }) => tasks > 0);
  if (gaps.length > 0) {
    const counts = listSome(gaps.map(({ name, tasks }) => `${countOf(tasks, 'task')} of ${name}`));
    const lacksRows = design.systems.some(({ tasks }) => tasks.size < design.tasks.size);
    const remedy = lacksRows ? ` If tasks were left out on purpose, give ${optionName('subset')}.` : '';
    warn(
      'unscored_tasks',
      `Missing or unscored: ${counts}. A claim must hold with these at their worst.${remedy}`,
    );
  }
  const leftOut = settings.subset ? tasksOf(design.systems).size - design.tasks.size : 0;
  if (leftOut > 0)
    warn('subset', `The comparison leaves out ${countOf(leftOut, 'task')} that not every system ran.`);

  const guessed = benchmarks.filter(
    ({ scale, scaleAssumed }) => scaleAssumed && (scale.low !== 0 || scale.high !== 1),
  );
  if (guessed.length > 0) {
    const scales = listSome(guessed.map(({ name, scale }) => `${showScale(scale)} in ${quote(name)}`));
    warn(
      'scale_assumed',
      `Scores are taken to run from ${scales}. If they do not, give ${optionName('scale')} or ${optionName('benchmarkScale')}.`,
    );
  }
  if (settings.leads === 'floorAdjusted') {
    warn(
      'mixed_scales',
      "The benchmarks' scales differ, so only their floor-adjusted scores are averaged. A margin is a share of the way from floor to best score.",
    );
  }
  const lower = benchmarks.filter(({ lowerIsBetter }) => lowerIsBetter);
  if (lower.length > 0 && !settings.lowerIsBetter) {
    warn(
      'mixed_directions',
      `Lower is better in ${names(lower)} alone. The means count a fall there as a rise.`,
    );
  }
  const free = result.benchmarks.filter(
    (row) => row.floor !== null && row.candidate !== null && signOf(row) * (row.candidate - row.floor) <= 0,
  );
  if (free.length > 0)
    warn('at_floor', `${settings.candidate} does no better than a floor in ${names(free)}.`);
  return warnings;
}
