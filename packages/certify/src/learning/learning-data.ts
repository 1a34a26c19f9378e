import { rowStartsOf } from '@floor/probes/learners';
import { countOf, type Embed, refuse, type Warning, warningsFrom } from '@floor/core';
import { range, type WorkerPool } from '@floor/probes/engine';
import {
  type Features,
  featuresOf,
  type LabelledRows,
  tokenizeRows,
  type TokenRows,
  type Tokens,
} from '@floor/probes/learners';
import { seeded, shuffle } from '@floor/stats';
import { findUnits, type Units } from '../analysis/units.js';
import type { UserReader } from '../analysis/user-reader.js';
import type { Benchmark, BenchmarkRow } from '../benchmark/benchmark.js';
import {
  describeOverlap,
  type Links,
  linksOf,
  type Overlap,
  type OverlappingRow,
  overlappingRows,
  summariseOverlap,
} from '../training/overlap.js';
import { findParaphrases } from '../training/paraphrases.js';
import { trainingRows } from '../training/training-rows.js';
import { embedRows, itemVectors } from './embedded-rows.js';

/** Past either of these, the learners take a random part of the training split. */
const MOST_CANDIDATES = 8_000_000;
const MOST_TOKENS = 22_000_000;

/** What readers may learn from, beside the tested rows. */
export interface LearningSources {
  /** The files of the training split, if there is one. */
  train: readonly Benchmark[];
  embed?: Embed | undefined;
  users?: readonly UserReader[];
}

interface Training {
  rows: readonly BenchmarkRow[];
  links: Links;
  /** The rows to learn from, numbered after the tested ones. */
  trainedOn: Uint32Array;
  overlap: Overlap;
  overlapping: OverlappingRow[];
}

/** What the learners read: the tested rows, and then any training rows. */
export interface LearningData {
  rows: LabelledRows & Features;
  /** Tested row r has the candidates, which are options or classes, from `starts[r]` up to `starts[r + 1]`. */
  starts: Uint32Array;
  units: Units;
  /** The tested rows' texts, without their questions. */
  tokens: Pick<Tokens, 'starts' | 'types' | 'spellings'>;
  training: Training | undefined;
  warnings: Warning[];
}

function refuseTraining(tested: Benchmark, { file }: Benchmark, { exact }: Overlap): never {
  const cause =
    2 * exact.length > tested.rows.length
      ? `It holds the same rows as ${tested.file}, and a split cannot be its own training split.`
      : `Each of its rows shares a group or a text with a row of ${tested.file}, so none is left to learn from.`;
  refuse('train_is_tested', cause, { file, option: 'train' });
}

const trainingWarnings = ({ rows, trainedOn: { length }, overlap }: Training, tested: Benchmark): Warning[] =>
  warningsFrom({
    train_overlap: overlap.n > 0 && describeOverlap(overlap, tested),
    train_sampled:
      length < rows.length - overlap.trainRows &&
      `The training split is over the limit on the learners' memory, so they learned from ${countOf(length, 'row')} of it, drawn at random.`,
    train_small:
      length < tested.rows.length / 2 &&
      `The readers learned from only ${countOf(length, 'row')}, so they are weak. A model with more data like it may do better.`,
  });

/** The training rows to learn from, by index: those linked to no tested row, or a random part of them if there are too many. */
function rowsToLearn(
  { classes }: Benchmark,
  { tokens, textStarts }: TokenRows,
  { isLinked }: Links,
): Uint32Array {
  const free = range(isLinked.length).filter((row) => isLinked[row] === 0);
  const candidates = classes.length > 0 ? classes.length * (textStarts.length - 1) : textStarts.at(-1)!;
  const share = Math.min(MOST_CANDIDATES / candidates, MOST_TOKENS / tokens.starts[textStarts.at(-1)!]!);
  if (share >= 1) return free;
  const count = Math.ceil(share * free.length);
  return shuffle(free, seeded('training')).slice(0, count).sort();
}

export async function learningDataOf(
  workers: WorkerPool,
  benchmark: Benchmark,
  { train, embed }: LearningSources,
  shuffled = false,
): Promise<LearningData> {
  const { shape, classes } = benchmark;
  const testedCount = benchmark.rows.length;
  const trainRows = train.length > 0 ? trainingRows(benchmark, train) : [];
  const embedded = embed && (await embedRows(benchmark, trainRows, embed));
  /** The training rows that follow the tested ones in `all`, by index. */
  let included = range(trainRows.length);
  let all = [...benchmark.rows, ...trainRows];
  let tokens = tokenizeRows(all);

  let training: Training | undefined;
  if (train.length > 0) {
    const paraphrases = embedded && (await findParaphrases(workers, benchmark, trainRows, embedded));
    const links = linksOf(benchmark, trainRows, tokens, paraphrases);
    const overlapping = overlappingRows(benchmark, train, links);
    const overlap = summariseOverlap(overlapping, links, paraphrases !== undefined);
    let trainedOn = rowsToLearn(benchmark, tokens, links);
    if (trainedOn.length === 0) refuseTraining(benchmark, train[0]!, overlap);
    if (trainedOn.length < trainRows.length - overlap.trainRows) {
      all = [...benchmark.rows, ...Array.from(trainedOn, (row) => trainRows[row]!)];
      [included, tokens, trainedOn] = [trainedOn, tokenizeRows(all), range(trainedOn.length)];
    }
    trainedOn = trainedOn.map((row) => testedCount + row);
    training = { rows: trainRows, links, trainedOn, overlap, overlapping };
  }
  const layout = {
    classCount: classes.length,
    itemStarts: shape === 'labelled' ? range(all.length + 1) : rowStartsOf(all),
    answers: new Uint32Array(all.length).map((_, row) => all[row]!.answer),
  };
  const starts = tokens.tokens.starts.slice(0, tokens.textStarts[testedCount]! + 1);
  const types = tokens.tokens.types.slice(0, starts.at(-1));
  const spellings = tokens.tokens.spellings.slice(0, 1 + types.reduce((a, b) => Math.max(a, b), 0));
  const withVectors = new Set(embedded?.train);
  const isEmbedded = (row: number): boolean =>
    row < testedCount || withVectors.has(included[row - testedCount]!);
  return {
    rows: {
      ...layout,
      ...featuresOf(tokens, layout, shape === 'choice' && !shuffled),
      ...(embedded && { vectors: itemVectors(benchmark, all, embedded, isEmbedded) }),
    },
    starts: layout.itemStarts.slice(0, testedCount + 1).map((item) => item * Math.max(1, classes.length)),
    units: findUnits(benchmark, tokens),
    tokens: { starts, types, spellings },
    training,
    warnings: [...(training ? trainingWarnings(training, benchmark) : []), ...(embedded?.warnings ?? [])],
  };
}
