import { checkOptions, type GivenOptions, option, optionName, refuse, type Warning } from '@floor/core';
import { CONTEXT_KEYS, type LogInput, matrixOf, openLog } from '@floor/results';
import { detectableDistance, type Interval, powerOf, type Spread, spreadOf, tasksNeeded } from '@floor/stats';
import { amountOn, type LogContext, refuseOption, scoreOptions, statedRange } from '../analysis/options.js';
import { gainsOf } from '../compare/gains.js';
import { layOut } from '../compare/lay-out.js';
import { type CheckedCompareOptions, compareOptions } from '../compare/options.js';
import { chooseSystems } from '../compare/systems.js';

/** Without a pilot: how often two systems disagree on a pass, and for graded scores their spread and height on the scale. */
const ASSUMED = { disagreement: 0.2, deviation: 0.2, height: 0.7 };
const MOST_PAIRS = 20;

/** The options of `planPower`, besides those that say how a pilot is read. @internal */
export const powerOptions = {
  gain: option.amount('the true gain to show, such as 0.05 or 5%'),
  tasks: option.integer('the tasks that there are, to learn what they can show', { min: 2, max: 1e9 }),
  margin: compareOptions.margin,
  power: option.number('the chance of showing it (default: 0.8)', { min: 0.5, below: 1 }),
  scale: scoreOptions.scale,
  lowerIsBetter: scoreOptions.lowerIsBetter,
  baseline: option.text("the pilot's baseline, if it has more than two systems", { value: 'name' }),
  candidate: option.text("the pilot's candidate", { value: 'name' }),
};

/** What to plan for, and the log of a pilot. */
export interface PowerOptions extends GivenOptions<typeof powerOptions>, LogContext {
  pilot?: LogInput | undefined;
}

/** So many tasks show this gain with this chance; `floor power --json` prints it. */
export interface PowerResult {
  format: 'floor-power/1';
  /** Null if no number of tasks would do. */
  tasks: number | null;
  /** Null if so few tasks can show no gain. */
  gain: number | null;
  power: number;
  margin: number;
  scale: Interval;
  /** Which of the three was worked out. */
  solvedFor: 'tasks' | 'gain' | 'power';
  /** The standard deviation of the difference on one task, and what it is taken from. */
  deviation: number;
  basis: string;
  hasPilot: boolean;
  /** The tasks needed for gains around this one. */
  table: { gain: number; tasks: number | null }[];
  warnings: Warning[];
}

interface Basis extends Pick<PowerResult, 'scale' | 'basis' | 'warnings'> {
  spreadAt: (gain: number) => Spread;
}

function assumed(scale: Interval): Basis {
  const width = scale.high - scale.low;
  if (scale.low === 0 && scale.high === 1) {
    // A gain is at least as many tasks that turn.
    const variance = (gain: number): number => Math.max(ASSUMED.disagreement, gain) - gain * gain;
    const spreadAt = (gain: number) => ({
      variance: variance(gain),
      units: 1,
      step: 1,
      events: [],
      level: 0.025,
    });
    const basis =
      'With no pilot, it assumes passes and fails, and that the two systems disagree on one task in five.';
    return { scale, warnings: [], spreadAt, basis };
  }
  const events = [{ size: 1, seen: 0, cost: ASSUMED.height * width }];
  const spread = {
    variance: (ASSUMED.deviation * width) ** 2,
    units: 1,
    step: undefined,
    events,
    level: 0.05,
  };
  const basis =
    'With no pilot, it assumes graded scores at 70% of the scale, whose differences spread by a fifth of it.';
  return { scale, warnings: [], spreadAt: () => spread, basis };
}

function fromPilot(pilot: LogInput, options: CheckedCompareOptions, context: LogContext): Basis {
  const source = openLog(pilot, context);
  const log = matrixOf(source.rows);
  const isAlone = log.candidates.length === 1 && (options.baseline ?? options.candidate) === undefined;
  const systems = isAlone ? log.candidates : chooseSystems(log, options);
  const { benchmarks, scale, settings, warnings } = layOut(source, log, systems, options, context);
  // Systems that correlate at a half differ by as much as each varies.
  const pairs = (isAlone ? [0] : [...systems.keys()].slice(1, MOST_PAIRS + 1)).flatMap((system) => {
    const samples = gainsOf(benchmarks, [system, system - 1], settings.leads);
    return samples.length > 0 ? { system, spread: spreadOf(samples) } : [];
  });
  const middle = pairs.sort((a, b) => a.spread.variance - b.spread.variance)[pairs.length >> 1];
  if (!middle?.spread.variance) {
    const message = 'The pilot shows no spread between tasks to plan by. Run more tasks, or plan without it.';
    refuse('no_spread', message);
  }
  const { system, spread } = middle;
  const basis = isAlone
    ? `The spread is that of ${systems[0]!.name} in the pilot, and assumes another system whose scores correlate with its own at 0.5.`
    : `The spread is that of ${systems[system]!.name} against ${systems[system - 1]!.name} in the pilot${pairs.length > 1 ? ', a middling pair' : ''}.`;
  const step = isAlone && systems[0]!.passFail && !settings.clustered ? 1 : spread.step;
  return { scale, basis, spreadAt: () => ({ ...spread, step }), warnings: [...source.warnings, ...warnings] };
}

/**
 * The tasks that `compareSystems` needs to show a gain or to hold a margin, the gain that so many tasks can show, or the
 * chance that they show a given one.
 *
 * @example
 * planPower({ gain: 0.1 }).tasks; // about 170 tasks that pass or fail
 */
export function planPower(given: PowerOptions): PowerResult {
  const { options, warnings } = checkOptions(powerOptions, given, [...CONTEXT_KEYS, 'pilot']);
  if ((options.gain ?? options.tasks ?? options.margin) === undefined) {
    const message = `Give ${optionName('gain')} or ${optionName('margin')} for the tasks needed, or ${optionName('tasks')} for the gain that they can show.`;
    refuse('missing_flag', message, { option: 'gain' });
  }
  const { scale, spreadAt, basis, ...more } = given.pilot
    ? fromPilot(given.pilot, options, given)
    : assumed(statedRange('scale', options.scale ?? '0-1', { low: Infinity, high: -Infinity }));
  const margin = amountOn(scale, 'margin', options.margin);
  const spreadFor = (distance: number): Spread => ({ ...spreadAt(Math.abs(distance - margin)), margin });
  const { power: wanted = 0.8 } = options;
  const tasksFor = (gain: number): number | null =>
    tasksNeeded(spreadFor(gain + margin), gain + margin, wanted);

  const solvedFor = options.tasks === undefined ? 'tasks' : options.gain === undefined ? 'gain' : 'power';
  const least =
    solvedFor === 'gain' && detectableDistance(spreadFor, options.tasks!, scale.high - scale.low, wanted);
  const gain = least === false ? amountOn(scale, 'gain', options.gain) : least && least - margin;
  if (solvedFor !== 'gain' && gain! + margin === 0)
    refuseOption('gain', 'a gain above 0, or a margin', options.gain ?? 0);
  const tasks = options.tasks ?? tasksFor(gain!);
  const table = [0.01, 0.02, 0.05, 0.1, 0.2].map((share) =>
    Number((share * (scale.high - scale.low)).toPrecision(12)),
  );
  return {
    format: 'floor-power/1',
    tasks,
    gain,
    power: solvedFor === 'power' ? powerOf(spreadFor(gain! + margin), tasks!, gain! + margin) : wanted,
    margin,
    scale,
    solvedFor,
    deviation: Math.sqrt(spreadAt(Math.abs(gain ?? 0)).variance),
    basis,
    hasPilot: given.pilot !== undefined,
    table: table.map((each) => ({ gain: each, tasks: tasksFor(each) })),
    warnings: [...warnings, ...more.warnings],
  };
}
