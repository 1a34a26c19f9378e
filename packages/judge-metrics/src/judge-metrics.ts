import { InputError, type JobControls, type Table, tableOf, type Warning } from '@floor/core';
import { cautions, requireComplete } from './cautions.js';
import { compareJudges } from './checks/agreement.js';
import { accountForLabels, checkHuman, readLabels } from './checks/human.js';
import { checkLength } from './checks/length.js';
import { checkPosition } from './checks/position.js';
import { checkBar } from './estimate/bar.js';
import { findDecline } from './estimate/decline.js';
import { compareSystems } from './estimate/differences.js';
import type { Decline } from './estimate/estimate.js';
import { describeSystem } from './estimate/system.js';
import { type FrozenPlan, openPlan, shortfalls } from './plan/follow.js';
import { joinCategories } from './read/categories.js';
import { readJudgments } from './read/read-judgments.js';
import type { JudgeResult, PlanRecord, SystemResult } from './result.js';
import { assembleSeries } from './series/assemble.js';
import { checkRange, chooseScale } from './series/range.js';
import { useReference } from './series/reference.js';
import { sameYardstick, type Series } from './series/series.js';
import { chooseSides } from './series/sides.js';
import { parseSettings, RATIO_NAMED, type Settings, type SettingsInput } from './settings.js';

/** Records in memory, or a table that also has a file name for messages. */
export type Rows = readonly object[] | Table;

/** The settings of an analysis, and its further inputs. */
export interface JudgeOptions extends SettingsInput, Omit<JobControls, 'pool'> {
  /** Rows of `{item, category}`, for formats that have no category of their own. */
  categories?: Rows;
  /** People's labels for some of the items, in Floor's own rows. */
  human?: Rows;
  /** Takes the settings from a frozen plan. Options that contradict it break it. */
  plan?: FrozenPlan;
}

const isTable = (value: unknown): value is Table =>
  typeof value === 'object' &&
  value !== null &&
  'columns' in value &&
  'rows' in value &&
  Array.isArray(value.rows);

function asTable(rows: Rows, name: string): Table {
  if (isTable(rows)) return rows;
  const given: unknown = rows;
  if (Array.isArray(given) && given.every((row) => typeof row === 'object' && row !== null))
    return tableOf(rows, name);
  throw new InputError({ code: 'bad_rows', file: name, message: 'The rows must be a list of objects.' });
}

/** From tables to series: read, check the range, and put each system against its reference. */
function prepare(
  tables: readonly Table[],
  categories: Table | undefined,
  settings: Settings,
  warnings: Warning[],
) {
  const { judgments, sources } = readJudgments(tables, warnings);
  if (categories) joinCategories(judgments, categories, warnings);
  const scale = chooseScale(judgments, settings.scale, warnings);
  if (scale) checkRange(judgments, scale, settings.outOfRange, warnings);
  const assembled = assembleSeries(chooseSides(judgments, settings.reference, warnings), scale, warnings);
  const all =
    settings.reference === undefined ? assembled : useReference(assembled, settings.reference, warnings);
  if (settings.missing === 'fail') requireComplete(all);
  if (settings.bar !== undefined && !all.some(({ role }) => role === 'candidate')) {
    const message = 'There is no system to hold against the bar, only floors and the reference.';
    throw new InputError({ code: 'bar_not_measurable', message, flag: '--bar' });
  }
  return { all, scale, inputs: sources.map(({ file, format, rows }) => ({ file, format: format.id, rows })) };
}

function measureAll(all: readonly Series[], settings: Settings, { signal, onProgress }: JobControls) {
  const declines = new Map<Series, Decline | undefined>();
  return all.map((series, done) => {
    signal?.throwIfAborted();
    onProgress?.({ stage: 'Resampling', done, total: all.length });
    const peers = all.filter((other) => sameYardstick(series, other));
    if (!declines.has(peers[0]!)) declines.set(peers[0]!, findDecline(peers, settings));
    const subject = { series, settings, decline: declines.get(peers[0]!) };
    return {
      ...subject,
      ...describeSystem(subject),
      reference: peers.find(({ role }) => role === 'reference'),
    };
  });
}

/** A broken plan gives no figures, so that none can be quoted as planned. */
const brokenPlan = (plan: PlanRecord, warnings: Warning[]): JudgeResult => ({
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
export function judgeMetrics(input: Rows | readonly Table[], options: JudgeOptions = {}): JudgeResult {
  const warnings: Warning[] = [];
  const asked = parseSettings(options);
  const { record = null, plan } = options.plan ? openPlan(options.plan, options) : {};
  if (record && !plan) return brokenPlan(record, warnings);
  const settings = plan ? parseSettings(plan) : asked;

  const tables = Array.isArray(input) && input.every(isTable) ? input : [asTable(input, 'rows')];
  const categories = options.categories && asTable(options.categories, 'categories');
  const { all, scale, inputs } = prepare(tables, categories, settings, warnings);
  const violations = plan ? shortfalls(plan, all) : [];
  if (record && violations.length > 0) return brokenPlan({ ...record, violations }, warnings);

  const labels = options.human && readLabels(asTable(options.human, 'human'), scale, settings, warnings);
  const measured = measureAll(all, settings, options);
  if (labels) accountForLabels(labels, measured, warnings);
  const systems = measured.map((one): SystemResult => ({
    ...one.figures,
    bar: checkBar(one, plan),
    position: checkPosition(one.series),
    length: checkLength(one.series, one.estimate.items, one.reference),
    human: labels ? checkHuman(one, labels, warnings) : null,
  }));
  const differences = compareSystems(measured, warnings);

  const { bar: value, metric, interval } = settings;
  const missed = systems.some(({ bar }) => bar?.met === false);
  return {
    format: 'floor-judge/1',
    verdict: value === undefined ? 'MEASURED' : missed ? 'BAR_MISSED' : 'BAR_MET',
    scale,
    bar:
      value === undefined
        ? null
        : { value, metric: RATIO_NAMED[metric], interval, strict: plan?.strict ?? false },
    systems,
    differences,
    judges: compareJudges(measured),
    plan: record,
    settings,
    inputs,
    warnings: [...cautions(systems, all), ...warnings],
  };
}
