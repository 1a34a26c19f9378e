import { countOf, listSome, type Warning, warningsFrom } from '@floor/core';
import { Passage } from '@floor/probes';
import { tokenizeRows } from '@floor/probes/learners';
import { binomialMasses, mean, seeded, sum } from '@floor/stats';
import { findUnits } from '../analysis/units.js';
import type { RowChanges } from '../audit/changes.js';
import type { Benchmark } from '../benchmark/benchmark.js';
import { LEAK_LEVEL } from '../evidence.js';
import { linksOf, type Overlap, overlappingRows, summariseOverlap } from '../training/overlap.js';
import type { AnswerSet } from './answer-set.js';

/** Each question is held against the answers of this many other rows. */
const OTHERS = 100;

/** The rows in which something happens, beside what the answers of other rows would give. */
interface Excess {
  ids: string[];
  expected: number;
  p: number;
  leaks: boolean;
}

/** What an audit of free answers found. MEASURED is no pass, since no reader can be trained on them. */
export interface AnswersAudit extends Pick<AnswerSet, 'file' | 'described' | 'idColumn'> {
  verdict: 'LEAKS' | 'MEASURED';
  shape: 'free';
  n: number;
  /** The rows that repeat an earlier one, and the sets of rows with one question and different answers. */
  copies: string[];
  conflicts: string[][];
  /** The rows whose question holds their answer. A passage does not count. */
  answerInQuestion: Excess;
  /** The rows that the training split has too, and those of them where it has the answer. Null without one. */
  overlap: Overlap | null;
  remembered: Excess | null;
  /** The scores of trivial solvers, best first, where the caller has run them. */
  floors: { name: string; score: number }[];
  /** Against an earlier version, where the caller has one. */
  changes?: RowChanges;
  warnings: Warning[];
}

const wordsOf = (text: string): string => ` ${new Passage(text).lowerTokens.join(' ')} `;
const keysOf = ({ rows }: AnswerSet): string[][] =>
  rows.map(({ answers }) => answers.map(wordsOf).filter((words) => words.trim() !== ''));

/** Questions as labelled texts, for the searches for copies. */
function asBenchmark(set: AnswerSet, withPassage: boolean): Benchmark {
  const numbers = new Map<string, number>();
  const rows = keysOf(set).map((keys, at) => {
    const [{ position, id, question, passage }, key] = [set.rows[at]!, keys.toSorted().join()];
    const answer = numbers.get(key) ?? numbers.set(key, numbers.size).size - 1;
    return { position, id, texts: [withPassage ? `${passage}\n${question}` : question], answer };
  });
  const nothing = { mapping: {}, fields: [], classes: [], otherColumns: [], dropped: [], warnings: [] };
  return { ...set, ...nothing, shape: 'labelled', rows };
}

/** The rows in which `holds` is true of their own answers. The binomial test is cautious where rows' chances differ. */
function excessOf(
  { rows }: AnswerSet,
  keys: readonly string[][],
  texts: ReadonlyMap<number, (key: string) => boolean>,
  level: number,
): Excess {
  const random = seeded('answers');
  const ids: string[] = [];
  let expected = 0;
  for (const [row, holds] of texts) {
    const isOwn = keys[row]!.some(holds);
    if (isOwn) ids.push(rows[row]!.id);
    const others = Array.from({ length: OTHERS }, () =>
      Number(keys[(row + 1 + random.below(keys.length - 1)) % keys.length]!.some(holds)),
    );
    expected += (Number(isOwn) + (keys.length - 1) * mean(others)) / keys.length;
  }
  const p =
    ids.length > expected ? sum(binomialMasses(texts.size, expected / texts.size).subarray(ids.length)) : 1;
  return { ids, expected, p, leaks: p < level };
}

/**
 * Audits questions with free answers for copies, conflicts, questions that hold their answers, and overlap with a training split.
 *
 * @example
 * auditAnswers(readAnswerSet(records)).verdict; // 'MEASURED', or 'LEAKS'
 */
export function auditAnswers(set: AnswerSet, train: readonly AnswerSet[] = []): AnswersAudit {
  const { rows, ...read } = set;
  const keys = keysOf(set);
  const level = LEAK_LEVEL / (train.length > 0 ? 2 : 1);
  const { standIn, conflicts } = findUnits(asBenchmark(set, true));
  const distinct = [...rows.keys()].filter((row) => standIn[row] === row);
  const questions = distinct.map((row) => {
    const words = wordsOf(rows[row]!.question);
    return [row, (key: string) => words.includes(key)] as const;
  });
  const answerInQuestion = excessOf(set, keys, new Map(questions), level);

  const [tested, splits] = [asBenchmark(set, false), train.map((split) => asBenchmark(split, false))];
  const [trainRows, trainKeys] = [splits.flatMap((split) => split.rows), train.flatMap(keysOf)];
  const links =
    train.length > 0 ? linksOf(tested, trainRows, tokenizeRows([...tested.rows, ...trainRows])) : undefined;
  const partners = [...(links?.closest ?? [])]
    .sort(([a], [b]) => a - b)
    .map(([row, { partner }]) => [row, (key: string) => trainKeys[partner]!.includes(key)] as const);
  const remembered = links ? excessOf(set, keys, new Map(partners), level) : null;

  const idOf = (row: number): string => rows[row]!.id;
  const blank = rows.filter(({ answers }) => answers.length === 0).map(({ id }) => id);
  return {
    verdict: answerInQuestion.leaks || remembered?.leaks ? 'LEAKS' : 'MEASURED',
    shape: 'free',
    ...read,
    n: rows.length,
    copies: [...rows.keys()].filter((row) => standIn[row] !== row).map(idOf),
    conflicts: conflicts.map((members) => members.map(idOf)),
    answerInQuestion,
    overlap: links ? summariseOverlap(overlappingRows(tested, splits, links), links, false) : null,
    remembered,
    floors: [],
    warnings: warningsFrom({
      blank_answers:
        blank.length > 0 && `No answer is given in ${countOf(blank.length, 'row')} (${listSome(blank)}).`,
    }),
  };
}
