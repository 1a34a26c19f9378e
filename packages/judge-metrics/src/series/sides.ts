import { countOf, type Warning } from '@floor/core';
import type { Judgment, Winner } from '@floor/results';

const OPPOSITE: Record<Winner, Winner> = { system: 'reference', reference: 'system', tie: 'tie' };
const OTHER_ORDER = new Map([
  ['system-first', 'reference-first'],
  ['reference-first', 'system-first'],
]);

/** The same judgment, from the reference's side. */
function turned(judgment: Judgment): Judgment {
  const { battles, winner, order, systemFirst } = judgment;
  return {
    ...judgment,
    solver: judgment.reference!,
    reference: judgment.solver,
    order: order && OTHER_ORDER.get(order),
    systemFirst: systemFirst === undefined ? undefined : !systemFirst,
    axes: judgment.referenceAxes,
    referenceAxes: judgment.axes,
    winner: winner && OPPOSITE[winner],
    battles: battles && { wins: battles.losses, ties: battles.ties, losses: battles.wins },
    length: judgment.referenceLength,
    referenceLength: judgment.length,
  };
}

/** The one model that takes part in every pair, if there is exactly one. */
function commonOpponent(pairs: readonly Judgment[]): string | undefined {
  const inAll = [pairs[0]?.solver, pairs[0]?.reference].filter((name) =>
    pairs.every(({ solver: system, reference }) => system === name || reference === name),
  );
  return inAll.length === 1 ? inAll[0] : undefined;
}

/**
 * Turns each pair of named models so that the reference is on the reference's side. Where nothing tells
 * which that is, the pair is reported from both sides.
 */
export function chooseSides(
  judgments: Judgment[],
  asked: string | undefined,
  warnings: Warning[],
): Judgment[] {
  const pairs = judgments.filter(({ source }) => source.format.sides);
  if (pairs.length === 0) return [...judgments];
  const named = pairs.some(({ solver: system, reference }) => system === asked || reference === asked);
  const common = commonOpponent(pairs.filter(({ source }) => source.format.sides === 'open'));
  const leftOut = new Set<string>();
  const chosen = judgments.flatMap((judgment) => {
    const { sides } = judgment.source.format;
    if (!sides || (!named && sides === 'named')) return [judgment];
    const reference = named ? asked : common;
    if (judgment.reference === reference) return [judgment];
    if (reference === undefined && judgment.solver === judgment.reference) return [judgment];
    if (judgment.solver === reference) return [turned(judgment)];
    if (reference === undefined) return [judgment, turned(judgment)];
    leftOut.add(`${judgment.source.file}\0${judgment.row}`);
    return [];
  });
  const message = `Left out: ${countOf(leftOut.size, 'row')} in which neither side is the reference.`;
  if (leftOut.size > 0) warnings.push({ code: 'other_pairs', message });
  return chosen;
}
