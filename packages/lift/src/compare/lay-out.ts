import { listSome, optionName, quote, refuse, type Warning } from '@floor/core';
import { type Matrix, type RunLog, type Solver, tasksOf } from '@floor/results';
import type { Interval } from '@floor/stats';
import { readLabels } from '../analysis/labels.js';
import { amountOn, type LogContext } from '../analysis/options.js';
import { weighTasks } from '../analysis/weights.js';
import { type Benchmark, benchmarksOf, type Design, headroom, tasksToCompare } from './benchmarks.js';
import type { CheckedCompareOptions } from './options.js';
import type { CompareSettings } from './result.js';
import { shareOneScale, showScale } from './scales.js';

const MOST_SYSTEMS = 2000;
const MOST_SCORES = 50_000_000;

/** Every system is laid out over every task, and every two are compared. */
export function refuseTooLarge({ systems, tasks }: Design): void {
  if (systems.length <= MOST_SYSTEMS && systems.length * tasks.size <= MOST_SCORES) return;
  const message = `Floor takes at most 2,000 systems, and 50 million systems × tasks. This one has ${systems.length} × ${tasks.size}.`;
  refuse('limit_exceeded', message, { option: 'solverKey' });
}

function requireSharedTask(benchmarks: Benchmark[], systems: readonly Solver[]): void {
  const isShared = ({ tasks, systems: all }: Benchmark): boolean =>
    tasks.some((_, place) => all.filter(({ scores }) => !Number.isNaN(scores[place])).length > 1);
  if (benchmarks.some(isShared)) return;
  const samples = systems
    .slice(0, 3)
    .map(({ name, tasks }) => `${name} has ${listSome([...tasks.keys()].map(quote), 3)}`);
  const message = `The systems share no scored task, so nothing can be paired: ${samples.join('; ')}.`;
  refuse('no_shared_task', message);
}

/** Points of different scales cannot be averaged, and shares of the way from floor to best score can. */
function leadingAverage(benchmarks: Benchmark[]): CompareSettings['leads'] {
  if (shareOneScale(benchmarks)) return 'macro';
  const lacking = benchmarks.filter((benchmark) => !(headroom(benchmark) > 0));
  if (lacking.length === 0) return 'floorAdjusted';
  const byScale = new Map(benchmarks.map(({ name, scale }) => [showScale(scale), name]));
  const scales = listSome(Array.from(byScale, ([scale, name]) => `${quote(name)} runs from ${scale}`));
  const message = `The benchmarks have different scales (${scales}), and can be averaged only if each has a floor below its best score. There is none in ${listSome(lacking.map(({ name }) => quote(name)))}. Add floors, or if a scale is wrong, state it with ${optionName('benchmarkScale')}.`;
  refuse('mixed_scales', message);
}

/** Some systems' scores on the same tasks, benchmark by benchmark. */
export interface Layout {
  design: Design;
  benchmarks: Benchmark[];
  /** In the units of the leading mean. */
  scale: Interval;
  settings: Omit<CompareSettings, 'baseline' | 'candidate'>;
  warnings: Warning[];
  /** These concern every system. */
  doubts: Warning[];
}

export function layOut(
  source: RunLog,
  log: Matrix,
  systems: readonly Solver[],
  options: CheckedCompareOptions,
  context: LogContext,
): Layout {
  const { subset = false } = options;
  const clustered = context.clustered ?? log.clusters.size > 0;
  const weighed = context.weights && weighTasks(context.weights, tasksOf(systems), log, subset);
  const labels = context.human && readLabels(context.human, log, systems);
  const tasks = tasksToCompare(systems, subset);
  const design = { log, systems, tasks, weights: weighed?.weights, clustered, labels };
  refuseTooLarge(design);
  const benchmarks = benchmarksOf(design, source, options);
  if (systems.length > 1) requireSharedTask(benchmarks, systems);
  const leads = leadingAverage(benchmarks);
  const scale = leads === 'macro' ? benchmarks[0]!.scale : { low: 0, high: 1 };
  const settings = {
    margin: amountOn(scale, 'margin', options.margin),
    leads,
    lowerIsBetter: benchmarks.every(({ lowerIsBetter }) => lowerIsBetter),
    weighted: weighed !== undefined,
    ...(weighed && { level: weighed.level }),
    ...(design.labels && { corrected: true }),
    clustered,
    subset,
  };
  const { warnings = [], doubts = [] } = weighed ?? {};
  return { design, benchmarks, scale, settings, warnings, doubts };
}
