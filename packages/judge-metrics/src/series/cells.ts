import { type Tally, TOLERANCE, type Winner } from '@floor/results';
import { mean } from '@floor/stats';
import type { Item, Series, Slot } from './series.js';

/** One item in one run, with its orders combined. Scores are counted from the scale's minimum. */
export interface AnswerScore extends Tally {
  score: number;
  reference: number;
}

export interface ScoredItem {
  item: Item;
  /** One per run. */
  cells: AnswerScore[];
}

/** What becomes of a missing score: its item is dropped, or it is put at the floor or at an extreme. */
export type Treatment = 'drop' | 'floor' | 'worst' | 'best';

interface Filling {
  score: number;
  reference: number;
  /** Stands for a verdict that is missing; without it, the filled scores are compared. */
  winner?: Winner;
}

const compare = (score: number, reference: number): Winner =>
  Math.abs(score - reference) <= TOLERANCE ? 'tie' : score > reference ? 'system' : 'reference';

const cellFor = (score: number, reference: number, winner: Winner | undefined): AnswerScore => ({
  score,
  reference,
  wins: Number(winner === 'system'),
  ties: Number(winner === 'tie'),
  losses: Number(winner === 'reference'),
});

/** The judge's verdict where there is one; otherwise the higher score wins. */
export const verdictOf = ({ winner, score, reference }: Slot): Winner | undefined =>
  winner ?? (score === null || reference === null ? undefined : compare(score, reference));

export const isGood = (series: Series, slot: Slot): boolean =>
  (!series.hasScores || slot.score !== null) &&
  (!series.hasReference || slot.reference !== null) &&
  (!series.hasVerdicts || verdictOf(slot) !== undefined || slot.judgment?.battles !== undefined);

/** An item counts only with a good row for every order of every run. */
export const isComplete = (series: Series, { slots }: Item): boolean =>
  slots.every((orders) => orders.every((slot) => isGood(series, slot)));

/** Averages the orders. A verdict stands if they agree on it, and is otherwise a tie. */
export function cellOf(series: Series, orders: readonly Slot[], filling?: Filling): AnswerScore {
  const battles = orders[0]!.judgment?.battles;
  if (battles) return { score: 0, reference: 0, ...battles };
  const isReference = series.role === 'reference';
  let [scores, references] = [0, 0];
  let agreed: Winner | undefined;
  for (const slot of orders) {
    const score = slot.score ?? filling?.score ?? 0;
    const reference = isReference ? score : (slot.reference ?? filling?.reference ?? 0);
    const winner = isReference ? 'tie' : (verdictOf(slot) ?? filling?.winner ?? compare(score, reference));
    scores += score;
    references += reference;
    agreed = agreed === undefined || agreed === winner ? winner : 'tie';
  }
  return cellFor(scores / orders.length, references / orders.length, series.hasVerdicts ? agreed : undefined);
}

function meanReference(items: readonly Item[]): number | undefined {
  const known = items.flatMap(({ slots }) => slots.flat().flatMap(({ reference }) => reference ?? []));
  return known.length > 0 ? mean(known) : undefined;
}

function fillingFor(series: Series, treatment: Exclude<Treatment, 'drop'>): (item: Item) => Filling {
  const { span, hasReference } = series;
  if (treatment === 'worst') return () => ({ score: 0, reference: span, winner: 'reference' });
  if (treatment === 'best') return () => ({ score: span, reference: 0, winner: 'system' });
  // A missing reference at the floor would flatter the system, so it takes the reference's usual score.
  const overall = meanReference(series.items) ?? span;
  return (item) => ({
    score: 0,
    reference: meanReference([item]) ?? overall,
    winner: hasReference ? undefined : 'reference',
  });
}

/** The items that enter the sums under a treatment of missing scores. */
export function scoredItems(series: Series, treatment: Treatment): ScoredItem[] {
  const incomplete = new Set(series.items.filter((item) => !isComplete(series, item)));
  const fill = treatment === 'drop' || incomplete.size === 0 ? undefined : fillingFor(series, treatment);
  return series.items
    .filter((item) => fill !== undefined || !incomplete.has(item))
    .map((item) => {
      const filling = incomplete.has(item) ? fill?.(item) : undefined;
      return { item, cells: item.slots.map((orders) => cellOf(series, orders, filling)) };
    });
}

/** One cell per answer: each run's, or their mean where the runs judged the same answer. */
export function answersOf(series: Series, cells: readonly AnswerScore[]): readonly AnswerScore[] {
  if (!series.repeats) return cells;
  const score = mean(cells.map((cell) => cell.score));
  const reference = mean(cells.map((cell) => cell.reference));
  return [cellFor(score, reference, series.hasVerdicts ? compare(score, reference) : undefined)];
}

/** A cell counts once, unless it holds weighted battles. */
export const weightOf = ({ wins, ties, losses }: Tally): number => Math.max(1, wins + ties + losses);

/** Ties count half. */
export const pointsOf = ({ wins, ties }: Tally): number => wins + ties / 2;

export const winOf = (tally: Tally): number => pointsOf(tally) / weightOf(tally);

export const winnerOf = ({ wins, losses }: Tally): Winner => compare(wins, losses);
