import { compareText, countOf, groupBy, optionName, quote, refuse } from '@floor/core';
import type { CellName, Findings } from '../findings.js';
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
  /** The distinct texts of its question. */
  wordings: string[];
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
  for (const { time } of draws) if (time) [start, end] = [Math.min(start, time.ms), Math.max(end, time.ms)];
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

export interface WaveOrder {
  waves: Map<string, { span: TimeSpan | null; rank: number }>;
  by: NonNullable<Findings['waveOrder']>;
}

/** Waves in order, each with its span: as `given`, by date if all have one, and otherwise by name or first appearance. */
export function orderWaves(attempts: readonly Attempt[], given?: readonly string[]): WaveOrder {
  const spans = new Map([...groupBy(attempts, ({ wave }) => wave)].map(([name, all]) => [name, spanOf(all)]));
  const dated = [...spans.values()].every(Boolean);
  const { names, byName } = inNaturalOrder([...spans.keys()]);
  if (given) names.sort((a, b) => given.indexOf(a) - given.indexOf(b));
  else if (dated) names.sort((a, b) => spans.get(a)!.start - spans.get(b)!.start);
  const waves = new Map(names.map((name, rank) => [name, { span: spans.get(name)!, rank }]));
  return { waves, by: given ? 'given' : dated ? 'date' : byName ? 'name' : 'appearance' };
}

/** Sorts observations into cells and waves. Unless two waves start together or lack dates, row order does not matter. */
export function groupCells(observations: readonly Observation[], given?: readonly string[]): CellWaves[] {
  const engines = [...groupBy(observations, ({ engine }) => engine)];
  const orders = new Map(engines.map(([engine, own]) => [engine, orderWaves(own, given).waves]));

  const cells = [...groupBy(observations, cellKey).values()].map((own): CellWaves => {
    const { questionId, engine } = own[0]!;
    const whole = orders.get(engine)!;
    const waves = [...groupBy(own, ({ wave }) => wave)].map(([name, draws]) => ({
      name,
      draws: requireFewDraws(draws).sort(byDraw),
      wordings: [...new Set(draws.flatMap(({ question }) => question ?? []))],
      span: spanOf(draws),
      wholeSpan: whole.get(name)!.span,
    }));
    // Within a day the order is that of the whole capture, so that interleaved waves face one way in every cell.
    waves.sort((a, b) => whole.get(a.name)!.rank - whole.get(b.name)!.rank);
    if (!given && waves.every(({ span }) => span)) waves.sort((a, b) => dayOf(a.span!) - dayOf(b.span!));
    return { questionId, engine, waves };
  });
  return cells.sort((a, b) => compareText(a.questionId, b.questionId) || compareText(a.engine, b.engine));
}

function requireFewDraws(draws: Observation[]): Observation[] {
  if (draws.length <= MOST_DRAWS) return draws;
  const { questionId, engine, wave } = draws[0]!;
  const message = `Question ${quote(questionId)} has ${countOf(draws.length, 'draw')} from ${quote(engine)} in wave ${quote(wave)}, and the limit is ${MOST_DRAWS}. Check that ${optionName('idKey')} names the question, or keep a sample.`;
  refuse('limit_exceeded', message);
}

/** The early and the late wave of a cell, if it has both. */
export function chooseWaves({ waves }: CellWaves, choice: WaveChoice): [Wave, Wave] | undefined {
  const early = choice.early === undefined ? waves[0] : waves.find(({ name }) => name === choice.early);
  const late = choice.late === undefined ? waves.at(-1) : waves.find(({ name }) => name === choice.late);
  return early && late && early !== late ? [early, late] : undefined;
}

/** Whether the draws of two waves answer more than one wording of the question. */
export const isReworded = (a: Wave, b: Wave): boolean =>
  a.wordings.length + b.wordings.length > 1 && new Set([...a.wordings, ...b.wordings]).size > 1;
