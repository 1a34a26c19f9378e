import { compareText, countOf, groupBy, InputError, listSome, optionName, quote } from '@floor/core';
import type { CellName } from '../findings.js';
import type { Attempt, Observation } from './observations.js';
import { inNaturalOrder } from './wave-order.js';

const DAY_MS = 86_400_000;
// A cell's pairs grow with the square of its draws.
const MOST_DRAWS = 500;

/** The first and last moment of some draws, in milliseconds. */
export interface TimeSpan {
  start: number;
  end: number;
}

/** One cell's draws in one wave. */
export interface Wave {
  name: string;
  draws: Observation[];
  span: TimeSpan | null;
  /** The span of the wave over all the engine's cells. */
  wholeSpan: TimeSpan | null;
}

export interface CellWaves extends CellName {
  /** From the earliest to the latest. */
  waves: Wave[];
}

/** The waves to compare, by name. Each cell's first and last are the default. */
export interface WaveChoice {
  early?: string;
  late?: string;
}

export const cellKey = ({ questionId, engine }: CellName): string => JSON.stringify([questionId, engine]);

function spanOf(draws: readonly Attempt[]): TimeSpan | null {
  let [start, end] = [Infinity, -Infinity];
  for (const { time } of draws) {
    if (time) [start, end] = [Math.min(start, time.ms), Math.max(end, time.ms)];
  }
  return start <= end ? { start, end } : null;
}

const dayOf = (span: TimeSpan): number => Math.floor(span.start / DAY_MS);

/** The UTC date of the wave's first draw. */
export const dateOf = ({ span }: Wave): string | null =>
  span && new Date(span.start).toISOString().slice(0, 'YYYY-MM-DD'.length);

export const daysBetween = (a: Wave, b: Wave): number | null =>
  a.span && b.span && Math.abs(dayOf(b.span) - dayOf(a.span));

const byDraw = (a: Observation, b: Observation): number =>
  compareText(a.run, b.run) ||
  compareText(a.draw, b.draw) ||
  compareText(a.time?.iso ?? '', b.time?.iso ?? '');

/** Waves in order, each with its span: by date if all have one, and otherwise by name or first appearance. */
export function orderWaves(observations: readonly Attempt[]): {
  waves: Map<string, { span: TimeSpan | null; rank: number }>;
  by: 'date' | 'name' | 'appearance';
} {
  const spans = new Map(
    [...groupBy(observations, ({ wave }) => wave)].map(([name, all]) => [name, spanOf(all)]),
  );
  const dated = [...spans.values()].every(Boolean);
  const { names, byName } = inNaturalOrder([...spans.keys()]);
  if (dated) names.sort((a, b) => spans.get(a)!.start - spans.get(b)!.start);
  return {
    waves: new Map(names.map((name, rank) => [name, { span: spans.get(name)!, rank }])),
    by: dated ? 'date' : byName ? 'name' : 'appearance',
  };
}

/** Sorts observations into cells and waves. Unless two waves start together or lack dates, row order does not matter. */
export function groupCells(observations: readonly Observation[]): CellWaves[] {
  const engines = [...groupBy(observations, ({ engine }) => engine)];
  const orders = new Map(engines.map(([engine, own]) => [engine, orderWaves(own).waves]));

  const cells = [...groupBy(observations, cellKey).values()].map((own): CellWaves => {
    const { questionId, engine } = own[0]!;
    const whole = orders.get(engine)!;
    const waves = [...groupBy(own, ({ wave }) => wave)].map(([name, draws]) => ({
      name,
      draws: requireFewDraws(draws).sort(byDraw),
      span: spanOf(draws),
      wholeSpan: whole.get(name)!.span,
    }));
    // Within a day the order is that of the whole capture, so that interleaved waves face one way in every cell.
    waves.sort((a, b) => whole.get(a.name)!.rank - whole.get(b.name)!.rank);
    if (waves.every(({ span }) => span)) waves.sort((a, b) => dayOf(a.span!) - dayOf(b.span!));
    return { questionId, engine, waves };
  });
  return cells.sort((a, b) => compareText(a.questionId, b.questionId) || compareText(a.engine, b.engine));
}

function requireFewDraws(draws: Observation[]): Observation[] {
  if (draws.length <= MOST_DRAWS) return draws;
  const { questionId, engine, wave } = draws[0]!;
  throw new InputError({
    code: 'limit_exceeded',
    message:
      `Question ${quote(questionId)} has ${countOf(draws.length, 'draw')} from ${quote(engine)} in wave ` +
      `${quote(wave)}, and the limit is ${MOST_DRAWS}. Check that ${optionName('idKey')} names the question, or keep a sample.`,
  });
}

/** Refuses a choice of waves that the observations cannot meet. */
export function checkWaves(cells: readonly CellWaves[], choice: WaveChoice): void {
  const names = [...new Set(cells.flatMap(({ waves }) => waves.map(({ name }) => name)))];
  const known = listSome(names.map(quote), 20);
  if (names.length === 0) {
    const message = 'No row holds an answer: each has no text, or has a value in its "error" column.';
    throw new InputError({ code: 'no_answers', message, option: 'textKey' });
  }
  if (names.length === 1) {
    const message = `There is only one wave with answers, ${known}. Drift needs two waves to compare.`;
    throw new InputError({ code: 'one_wave', message });
  }
  for (const side of ['early', 'late'] as const) {
    if (choice[side] === undefined || names.includes(choice[side])) continue;
    const message = `There is no wave ${quote(choice[side])}. The waves are ${known}.`;
    throw new InputError({ code: 'unknown_wave', message, option: side });
  }
  if (choice.early !== undefined && choice.early === choice.late) {
    const message = `${optionName('early')} and ${optionName('late')} both name the wave ${quote(choice.early)}. Name two waves.`;
    throw new InputError({ code: 'one_wave', message });
  }
  if (!cells.some((cell) => chooseWaves(cell, choice))) {
    const message = `No question and engine has both an early and a late wave. The waves are ${known}.`;
    throw new InputError({ code: 'no_paired_cells', message });
  }
}

/** The early and the late wave of a cell, if it has both. */
export function chooseWaves({ waves }: CellWaves, choice: WaveChoice): [Wave, Wave] | undefined {
  const early = choice.early === undefined ? waves[0] : waves.find(({ name }) => name === choice.early);
  const late = choice.late === undefined ? waves.at(-1) : waves.find(({ name }) => name === choice.late);
  return early && late && early !== late ? [early, late] : undefined;
}

/** A cell's early wave with each wave after it, up to the late one. A late wave that comes first stands alone. */
export function wavesSinceEarly(cell: CellWaves, choice: WaveChoice): [Wave, Wave][] {
  const names = cell.waves.map(({ name }) => name);
  const first = choice.early === undefined ? 0 : names.indexOf(choice.early);
  const last = choice.late === undefined ? names.length - 1 : names.indexOf(choice.late);
  if (first < 0 || last < 0) return [];
  return cell.waves
    .slice(last < first ? last : first + 1, last + 1)
    .map((wave) => [cell.waves[first]!, wave]);
}

/** Whether the draws of two waves answer more than one wording of the question. */
export function isReworded(a: Wave, b: Wave): boolean {
  const wordings = new Set([...a.draws, ...b.draws].map(({ question }) => question));
  wordings.delete(undefined);
  return wordings.size > 1;
}
