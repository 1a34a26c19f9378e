import { sumOf } from '@floor/core';
import { Passage } from '@floor/probes';
import { log, type Random, shuffle } from '@floor/stats';
import type { BenchmarkRow } from '../benchmark/benchmark.js';
import type { Null } from './label-null.js';

/** An option stands for one of another row only if they share this much of their words. */
const LEAST_JACCARD = 0.5;

/**
 * For each option of a row, the option of the unit's first row that it stands for. Twin rows often list the
 * same options in another order; where they do not clearly do so, options correspond by place.
 */
function slotsOf(texts: readonly string[], first: readonly string[]): number[] {
  const byPlace = [...texts.keys()];
  if (texts === first || texts.length !== first.length || texts.length === 2) return byPlace;
  const anchors = first.map((text) => new Passage(text));
  const slots = texts.map((text, place) => {
    const passage = new Passage(text);
    const similarity = anchors.map((each) =>
      passage.text === each.text ? Infinity : passage.similarity(each),
    );
    const best = Math.max(...similarity);
    return best < LEAST_JACCARD ? -1 : similarity[place] === best ? place : similarity.indexOf(best);
  });
  return new Set([-1, ...slots]).size === slots.length + 1 ? slots : byPlace;
}

/** A unit of several rows. One permutation of the slots moves the answers of all rows with as many options. */
function sharedDraw(
  unit: readonly number[],
  rows: readonly BenchmarkRow[],
  rowStarts: Uint32Array,
  random: Random,
): Null['draw'] {
  const orders = new Map(unit.map((row) => [rows[row]!.texts.length, [...rows[row]!.texts.keys()]]));
  const members = unit.map((row) => {
    const { texts, answer } = rows[row]!;
    const slots = slotsOf(texts, rows[unit[0]!]!.texts);
    const itemOfSlot = slots.map((_, slot) => rowStarts[row]! + slots.indexOf(slot));
    return { order: orders.get(texts.length)!, slot: slots[answer]!, itemOfSlot };
  });
  return (drawn) => {
    for (const order of orders.values()) shuffle(order, random);
    for (const { order, slot, itemOfSlot } of members) drawn[itemOfSlot[order[slot]!]!] = 1;
  };
}

/** The null for options: the right one is redrawn in each row, by one permutation per unit. */
export function optionNull(
  rows: readonly BenchmarkRow[],
  units: readonly number[][],
  rowStarts: Uint32Array,
  random: Random,
): Null {
  const alone = Uint32Array.from(units.flatMap((unit) => (unit.length === 1 ? unit : [])));
  const shared = units.flatMap((unit) => (unit.length > 1 ? sharedDraw(unit, rows, rowStarts, random) : []));
  return {
    logArrangements: sumOf(units, (unit) => log(rows[unit[0]!]!.texts.length)),
    draw(drawn) {
      drawn.fill(0);
      for (const row of alone)
        drawn[rowStarts[row]! + random.below(rowStarts[row + 1]! - rowStarts[row]!)] = 1;
      for (const draw of shared) draw(drawn);
    },
  };
}
