import {
  checkOptions,
  type GivenOptions,
  groupBy,
  InputError,
  type JobControls,
  listSome,
  optionName,
  pickOptions,
  refuse,
  type Table,
  tablesOf,
  type Warning,
} from '@floor/core';
import {
  areSources,
  importAll,
  judgmentImporter,
  LogImporter,
  type LogSource,
  readJudgments,
  type RunLog,
  sheetOptions,
  type SheetOptions,
  TOLERANCE,
} from '@floor/results';
import { cautions, requireComplete } from './cautions.js';
import { compareJudges } from './checks/judges.js';
import { controlLength } from './checks/length.js';
import { checkPosition } from './checks/position.js';
import { checkBar, intervalOf } from './estimate/bar.js';
import { findDecline } from './estimate/decline.js';
import { compareSystems } from './estimate/differences.js';
import type { Decline, Subject } from './estimate/estimate.js';
import { bestFloorOf } from './estimate/floors.js';
import { describeSystem } from './estimate/system.js';
import { judgeOptions, METRIC_NAMED, type Settings, settingsOf } from './options.js';
import { checkHuman } from './people/corrected.js';
import { accountForLabels, peopleOn, readLabels } from './people/labels.js';
import { sampleToLabel } from './people/sample.js';
import { type FrozenPlan, openPlan, shortfalls } from './plan/follow.js';
import type { JudgeResult, PlanRecord, SystemResult } from './result.js';
import { assembleSeries } from './series/assemble.js';
import { joinCategories, unifyCategories } from './series/categories.js';
import { withExpectedItems } from './series/coverage.js';
import { checkRange, chooseScale } from './series/range.js';
import { useReference } from './series/reference.js';
import { hasContent } from './series/runs.js';
import { sameYardstick, type Series } from './series/series.js';
import { chooseSides } from './series/sides.js';

/** Records in memory, or a table that also has a file name for messages. */
export type Rows = readonly object[] | Table;

/** The settings of an analysis, and its further inputs. */
export interface JudgeOptions extends GivenOptions<typeof judgeOptions>, Omit<JobControls, 'pool'> {
  /** Rows of `{item, category}`, for formats that have no category of their own. */
  categories?: Rows;
  /** People's labels for some of the items, in Floor's own rows. */
  human?: Rows;
  /** Takes the settings from a frozen plan. Options that contradict it break it. */
  plan?: FrozenPlan;
}

function tablesIn(rows: Rows | readonly Table[], name: string): Table[] {
  try {
    return tablesOf(rows).map((table) => (table.file === 'rows' ? { ...table, file: name } : table));
  } catch (error) {
    throw error instanceof InputError
      ? new InputError({ ...error.faults[0]!, code: 'bad_rows', file: name })
      : error;
  }
}

/** Refuses to hold against a bar logs that support no pass. */
function requireSound({ doubts, cutOff }: RunLog): void {
  const reason = doubts[0]?.message ?? (cutOff.length && `The log of ${listSome(cutOff)} is cut off.`);
  if (reason) refuse('bar_not_measurable', reason, { option: 'bar' });
}

/** From files to series: read, check the range, and put each system against its reference. */
function prepare(
  importer: LogImporter,
  categories: Table | undefined,
  settings: Settings,
  sheet: SheetOptions,
  warnings: Warning[],
) {
  const { judgments, sources, log } = readJudgments(importer, { ...sheet, scale: settings.scale }, warnings);
  const unread = warnings.find(({ code }) => code === 'unreadable_scores');
  if (unread && !judgments.some(hasContent))
    refuse('no_scores', `No score could be read. ${unread.message}`, { option: 'scorePattern' });
  if (categories) joinCategories(judgments, categories, warnings);
  unifyCategories(judgments, warnings);
  const scale = chooseScale(judgments, settings.scale, warnings);
  if (scale) checkRange(judgments, scale, settings.outOfRange, warnings);
  const reference =
    settings.reference ?? sources.find(({ grading }) => grading?.reference)?.grading!.reference;
  const assembled = assembleSeries(chooseSides(judgments, reference, warnings), scale, warnings);
  const paired = reference === undefined ? assembled : useReference(assembled, reference, warnings);
  const all = withExpectedItems(paired, settings);
  if (settings.missing === 'fail') requireComplete(all);
  if (settings.bar !== undefined && !all.some(({ role }) => role === 'candidate')) {
    const message = 'There is no system to hold against the bar, only floors and the reference.';
    refuse('bar_not_measurable', message, { option: 'bar' });
  }
  const inputs = sources.map(({ file, format, rows, columns, grading }) => ({
    file,
    format: format.id,
    rows,
    ...(columns && { columns: Object.fromEntries(columns) }),
    ...(grading && { grading: grading.record }),
  }));
  if (log && settings.bar !== undefined) requireSound(log);
  return { all, scale, inputs, ...(log && { checks: log.checks }) };
}

function measureAll(all: readonly Series[], settings: Settings, { signal, onProgress }: JobControls) {
  const declines = new Map<Series, Decline | undefined>();
  return all.map((series, done) => {
    signal?.throwIfAborted();
    onProgress?.({ stage: 'Resampling', done, total: all.length });
    const peers = all.filter((other) => sameYardstick(series, other));
    if (!declines.has(peers[0]!)) declines.set(peers[0]!, findDecline(peers, settings));
    const subject = { series, settings, decline: declines.get(peers[0]!) };
    return { ...subject, ...describeSystem(subject), peers };
  });
}

/** A ratio that was tested whole takes the test's interval, so that the two never disagree. */
function withTestedInterval(system: SystemResult, subject: Subject): SystemResult {
  const [ratio, interval] = [METRIC_NAMED[subject.settings.metric], intervalOf(subject)];
  if (ratio === 'mean' || subject.people) return system;
  const [check] = system.bar?.checks ?? [];
  const isWhole = Math.abs((check?.value ?? NaN) - (system[ratio]?.value ?? NaN)) < TOLERANCE;
  if (check?.set !== null || !isWhole || system.incompleteItems.length > 0) return system;
  const { commonMode, [ratio]: figure } = system;
  const ends = { low: check.low, high: check.high };
  if (interval === 'item') return { ...system, [ratio]: figure && { ...figure, ...ends } };
  const widened = commonMode?.[ratio];
  return widened ? { ...system, commonMode: { ...commonMode, [ratio]: { ...widened, ...ends } } } : system;
}

/** With no reference a bar is on the mean. One that may have been meant for a ratio would be met by any score. */
function settleMetric(settings: Settings, all: readonly Series[]): void {
  const { bar } = settings;
  if (bar === undefined || all.some(({ hasReference, hasScores }) => hasReference || !hasScores)) return;
  const { min, span } = all[0]!;
  if (bar >= min + span || (min + span > 1 ? bar <= Math.max(1, min) : bar < min)) {
    const message = `With no reference, the bar is on the mean score, from ${min} to ${min + span}. Give one within that, or ${optionName('reference')} for a ratio.`;
    refuse('bar_not_measurable', message, { option: 'bar' });
  }
  settings.metric = 'mean';
}

/** The result of a broken plan. It has no figures, so that none can be quoted as planned. @internal */
export const brokenPlan = (plan: PlanRecord, warnings: Warning[] = []): JudgeResult => ({
  format: 'floor-judge/1',
  verdict: 'PLAN_BROKEN',
  scale: null,
  bar: null,
  systems: [],
  differences: [],
  judges: [],
  plan,
  settings: null,
  inputs: [],
  warnings,
});

/**
 * A judge's scores with the free points removed, with intervals and checks on the judge. Takes rows in any
 * format that Floor knows, or a list of tables, one per file. Throws an `InputError` for bad input.
 *
 * @example
 * judgeMetrics([{ item: 1, system: 'a', score: 3, reference_score: 5 }], { scale: '1-5' });
 */
export function judgeMetrics(
  input: Rows | readonly (Table | LogSource)[] | LogImporter,
  options: JudgeOptions = {},
): JudgeResult {
  const { options: asked, warnings } = checkOptions(judgeOptions, options, ['categories', 'human', 'plan']);
  const { record = null, plan } = options.plan ? openPlan(options.plan, asked) : {};
  if (record && !plan) return brokenPlan(record, warnings);
  const settings = settingsOf(plan ?? asked);
  const sheet = pickOptions(sheetOptions, asked);
  // A log of `floor grade` was read with the plan's pattern when it was made.
  if (plan?.scorePattern !== undefined && plan.rubric === undefined) sheet.scorePattern = plan.scorePattern;

  const categories = options.categories && tablesIn(options.categories, 'categories')[0];
  const importer =
    input instanceof LogImporter
      ? input
      : importAll(judgmentImporter(sheet), areSources(input) ? input : tablesIn(input, 'rows'));
  const { all, scale, ...read } = prepare(importer, categories, settings, sheet, warnings);
  if ((plan ?? asked).metric === undefined) settleMetric(settings, all);
  const violations = plan ? shortfalls(plan, all) : [];
  if (record && violations.length > 0) return brokenPlan({ ...record, violations }, warnings);

  const names = [...new Set(all.flatMap(({ role, name }) => (role === 'candidate' ? name : [])))];
  const labels =
    options.human &&
    readLabels(tablesIn(options.human, 'human')[0]!, scale, settings, sheet, names, warnings);

  const measured = measureAll(all, settings, options).map((one) =>
    labels ? { ...one, people: peopleOn(one, labels, warnings) } : one,
  );
  if (labels) accountForLabels(labels, measured, warnings);
  const groups = groupBy(measured, ({ peers }) => peers[0]);
  const lengths = new Map([...groups.values()].flatMap((peers) => [...controlLength(peers)]));
  const systems = measured.map((one) => {
    const peers = groups.get(one.peers[0])!.map(({ figures }) => figures);
    const system: SystemResult = {
      ...one.figures,
      bestFloor: one.series.role === 'candidate' ? bestFloorOf(peers) : null,
      bar: checkBar(one, one.peers, plan),
      position: checkPosition(one.series),
      ...(lengths.get(one.series) ?? { length: null, lengthControlled: null }),
      human: checkHuman(one, one.estimate.items),
    };
    return withTestedInterval(system, one);
  });

  const differences = compareSystems(measured, warnings);

  const { bar: value, metric } = settings;
  const interval = measured.some((one) => intervalOf(one) === 'common-mode') ? 'common-mode' : 'item';
  const strict = plan?.strict ?? false;
  const missed = systems.some(({ bar }) => bar?.met === false);
  return {
    format: 'floor-judge/1',
    verdict: value === undefined ? 'MEASURED' : missed ? 'BAR_MISSED' : 'BAR_MET',
    scale,
    bar: value === undefined ? null : { value, metric: METRIC_NAMED[metric], interval, strict },
    systems,
    differences,
    judges: compareJudges(measured),
    ...(asked.sampleSize && { sample: sampleToLabel(measured, asked.sampleSize, settings.seed) }),
    plan: record,
    settings,
    ...read,
    warnings: [...cautions(systems, all), ...warnings],
  };
}
