import { log, mean, quantileOfSorted, ranks } from '@floor/stats';
import type { LearningData } from '../learning/learning-data.js';
import { crossFitted, fromTraining, type Reader, trainReaders } from '../learning/readers.js';
import { recallReaders } from '../learning/recall.js';
import type { AnalysisSet } from './analysis-set.js';
import { fieldReaders, readersIn } from './panel.js';
import type { PreparedBenchmark } from './prepared-benchmark.js';
import type { UserReader } from './user-reader.js';

/** Marks with at least this log odds ratio get a weight of their own in the mix, so that weaker marks cannot dilute it. */
const DECISIVE_MARK = 2.5;

export interface SourceReaders {
  readers: Reader[];
  /** The scores that go into the mix. */
  mixed: Float32Array[];
  /** Those of them that hold only decisive marks, and so next to no noise. */
  decisive: Float32Array[];
}

function layOut(
  given: UserReader['scores'],
  values: ArrayLike<number>,
  { starts }: LearningData,
): Float32Array {
  const scores = new Float32Array(starts.at(-1)!);
  let from = 0;
  given.forEach((own, row) => own?.forEach((_, place) => (scores[starts[row]! + place] = values[from++]!)));
  return scores;
}

/** A user's scores as logits: probabilities by their logarithm, and each about its row's mean, with the wildest pulled in. */
function logitsOf({ scores }: UserReader): number[] {
  const areShares = scores.every((own) => (own ?? []).every((score) => score >= 0 && score <= 1));
  const centred = scores.flatMap((own) => {
    const logits = (own ?? []).map((score) => (areShares ? log(score + 1e-4) : score));
    return logits.map((logit) => logit - mean(logits));
  });
  const most = quantileOfSorted(Float64Array.from(centred, Math.abs).sort(), 0.995) || 1;
  return centred.map((logit) => Math.max(-1, Math.min(1, logit / most)));
}

function asReader({ name, scores: given, isCrossFitted }: UserReader, data: LearningData): Reader {
  // Only the order counts in a test, and ranks keep it where 32 bits would round two scores together.
  const scores = layOut(given, ranks(given.flatMap((own) => own ?? [])), data);
  const answered = given.includes(null) ? Uint8Array.from(given, (own) => Number(own !== null)) : undefined;
  return { name, description: 'your own reader', scores, isCrossFitted, trainedOn: null, answered };
}

/** Trains the readers of a whole benchmark, on its training split or else fold by fold. */
export async function readSource(
  prepared: PreparedBenchmark,
  source: AnalysisSet,
  users: readonly UserReader[],
): Promise<SourceReaders> {
  const { data, benchmark } = prepared;
  const heldOut = readersIn('heldOut', data);
  const readers = [...readersIn('mixed', data), ...heldOut, ...fieldReaders(data)];
  const folds = crossFitted(prepared, source, 'learn');
  const plans = [{ readers, ...(data.training ? fromTraining(data) : folds) }];
  if (data.training) plans.push({ readers: readersIn('refit', data), ...folds });
  const learned = await trainReaders(prepared, plans);
  const recall = recallReaders(benchmark, data);
  const own = users.map((user) => asReader(user, data));
  const chosen = learned.filter(({ name }) => heldOut.every((reader) => !name.endsWith(reader.name)));
  const decisive = chosen
    .filter(({ name }) => name.endsWith('marks'))
    .map(({ scores }) => scores.map((score) => (Math.abs(score) < DECISIVE_MARK ? 0 : score)));
  // A twin with the opposite answer tells as much as one with the same, so recall may also be read backwards.
  const backwards = recall.map(({ scores }) => scores.map((score) => -score));
  return {
    readers: [...learned, ...recall, ...own],
    decisive,
    mixed: [
      ...[...chosen, ...recall, ...own].map(({ scores }) => scores),
      ...users.map((user) => layOut(user.scores, logitsOf(user), data)),
      ...decisive,
      ...backwards,
    ],
  };
}
