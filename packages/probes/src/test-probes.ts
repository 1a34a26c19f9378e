import { type JobControls, refuse } from '@floor/core';
import { seeded, shuffle, westfallYoung } from '@floor/stats';
import { dealFolds, range } from './design.js';
import { WorkerPool } from './engine/worker-pool.js';
import { aStar, drawStatistics, observe } from './permutation-test.js';
import { readsAsEnglish } from './probes/english.js';
import { Passage } from './probes/passage.js';
import type { Probe } from './probes/probe.js';
import { TEXT_PROBES } from './probes/text-probes.js';
import { readTexts, scorerOf } from './readings.js';

type Label = string | number | boolean;

/** Settings of `testProbes`. */
export interface TestProbesOptions extends JobControls {
  /** Built-in probes or your own. By default, every built-in probe that fits the texts. */
  probes?: readonly Probe[];
  /** The permutations of the labels; 999 by default. */
  draws?: number;
  seed?: number;
}

/** How well one probe tells one class from the rest. */
export interface ProbeTest {
  name: string;
  /** The class that high scores point to if `auroc` is above ½. Of two classes, only the later in sorted order is listed. */
  label: Label;
  auroc: number;
  /** max(auroc, 1 − auroc). */
  astar: number;
  /** Two-sided, for this probe alone. */
  p: number;
  /** Adjusted for all the probes and classes, by Westfall and Young's method. */
  adjP: number;
  /** The AUROC under each permutation. */
  nullDistribution: number[];
}

const MOST_CLASSES = 255;

function classesOf(texts: readonly string[], labels: readonly Label[], draws: number): Label[] {
  const classes = [...new Set(labels)].sort((a, b) => Number(a > b) - Number(a < b));
  const isLabel = (label: unknown): boolean =>
    typeof label === 'string' || typeof label === 'boolean' || Number.isFinite(label);
  const problem = [
    texts.length !== labels.length && `There are ${texts.length} texts and ${labels.length} labels.`,
    texts.some((text) => typeof text !== 'string') && 'Every text must be a string.',
    !classes.every(isLabel) && 'Every label must be a string, a finite number or a boolean.',
    (classes.length < 2 || classes.length > MOST_CLASSES) &&
      `The labels must form 2 to ${MOST_CLASSES} classes, and form ${classes.length}.`,
    !(Number.isInteger(draws) && draws > 0) && 'The draws must be a whole number above 0.',
  ].find((message) => message !== false);
  if (problem) refuse('bad_input', problem);
  return classes;
}

function fittingProbes(texts: readonly string[]): Probe[] {
  const isEnglish = readsAsEnglish(texts.map((text) => new Passage(text)));
  return TEXT_PROBES.filter(({ needs = [] }) => isEnglish || !needs.includes('english'));
}

/**
 * Tests whether labels can be read off texts, by a permutation test in which each fitted probe is refit for every draw.
 * The texts are taken to be independent; `audit` of `@floor/certify` also allows for duplicates, groups and strata.
 *
 * @example
 * const shouts = { name: 'shouts', description: 'exclamation marks', score: ({ text }) => text.split('!').length };
 * const [{ auroc, adjP }] = await testProbes(texts, labels, { probes: [shouts] });
 */
export async function testProbes(
  texts: readonly string[],
  labels: readonly Label[],
  options: TestProbesOptions = {},
): Promise<ProbeTest[]> {
  const { draws = 999, seed = 0 } = options;
  const classes = classesOf(texts, labels, draws);
  const { probes = fittingProbes(texts) } = options;
  const items = range(texts.length);
  const design = {
    items,
    labels: Uint8Array.from(labels, (label) => classes.indexOf(label)),
    classes: classes.length > 2 ? [...classes.keys()] : [1],
    folds: dealFolds(items, seeded(seed, 'folds')),
    subsets: [items],
  };
  const random = seeded(seed, 'draws');
  const draw = (into: Uint8Array): void => into.set(shuffle(design.labels.slice(), random));

  return WorkerPool.with(options, async (workers) => {
    const rows = texts.map((text) => ({ texts: [text] }));
    const readings = await readTexts(workers, probes, rows, 'unicode');
    const scorers = readings.map((reading) => scorerOf(reading, items));
    const { cells } = await observe(workers, design, scorers);
    const plan = { design, scorers, cells, skipFlat: false };
    const drawn = await drawStatistics(workers, plan, { draw, count: draws, stage: 'Testing the probes' });
    const tests = cells.map(({ value }, i) => ({ observed: aStar(value), draws: drawn[i]!.map(aStar) }));
    return westfallYoung(tests, { tolerance: 1e-12, breakTies: true }).map(({ p, adjusted }, i) => ({
      name: probes[cells[i]!.scorer]!.name,
      label: classes[design.classes[cells[i]!.tested]!]!,
      auroc: cells[i]!.value,
      astar: aStar(cells[i]!.value),
      p,
      adjP: adjusted,
      nullDistribution: [...drawn[i]!],
    }));
  });
}
