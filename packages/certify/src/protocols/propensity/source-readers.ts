// Steps 1 and 2 of the protocol: the readers of the source, and their mix.
import { aStar } from '@floor/probes';
import { log, ranks } from '@floor/stats';
import type { PreparedBenchmark } from '../../audit/prepared-benchmark.js';
import type { AnalysisSet } from '../../audit/analysis-set.js';
import type { CellResult } from '../../evidence.js';
import type { LearningData } from '../../learning/learning-data.js';
import { mixScores } from '../../learning/mix.js';
import { crossFitted, fromTraining, type Reader, trainReaders } from '../../learning/readers.js';
import type { UserReader } from '../user-reader.js';
import { recallReaders } from '../../learning/recall.js';
import { readersIn, SETTINGS } from './settings.js';

export interface SourceReaders {
  readers: Reader[];
  /** The scores that go into the mix. */
  mixed: Float32Array[];
}

function asReader({ name, scores: given }: UserReader, { starts }: LearningData): Reader {
  // Only the order counts, and ranks keep it where 32 bits would round two scores together.
  const ranked = ranks(given.flatMap((own) => own ?? []));
  const scores = new Float32Array(starts.at(-1)!);
  let from = 0;
  given.forEach((own, row) => own && scores.set(ranked.subarray(from, (from += own.length)), starts[row]));
  const answered = Uint8Array.from(given, (own) => Number(own !== null));
  return { name, scores, isCrossFitted: false, trainedOn: null, answered };
}

export async function readSource(
  prepared: PreparedBenchmark,
  data: LearningData,
  source: AnalysisSet,
  users: readonly UserReader[],
): Promise<SourceReaders> {
  const heldOut = readersIn('heldOut', data);
  const learners = [...readersIn('mixed', data), ...heldOut];
  const folds = crossFitted(prepared, data, source, 'learn');
  const plans = data.training
    ? [
        { readers: learners, ...fromTraining(data) },
        { readers: [SETTINGS.ownMarks], ...folds },
      ]
    : [{ readers: learners, ...folds }];
  const learned = await trainReaders(prepared, data, plans);
  const recall = recallReaders(prepared.benchmark, data);

  const chosen = learned.filter(({ name }) => !heldOut.some(([own]) => own === name));
  const decisive = chosen
    .filter(({ name }) => name.endsWith('marks'))
    .map(({ scores }) => scores.map((score) => (Math.abs(score) < SETTINGS.decisiveMark ? 0 : score)));
  // A twin with the opposite answer tells as much as one with the same, so recall may also be read backwards.
  const backwards = recall.map(({ scores }) => scores.map((score) => -score));
  return {
    readers: [...learned, ...recall, ...users.map((user) => asReader(user, data))],
    mixed: [...[...chosen, ...recall].map(({ scores }) => scores), ...decisive, ...backwards],
  };
}

/** The ranks of the few fixed probes that lean most in the source, as scores to mix. A training split may lack their cues. */
export function leaningProbes(
  { views, benchmark }: PreparedBenchmark,
  { starts }: LearningData,
  cells: readonly CellResult[],
): Float32Array[] {
  const { classes } = benchmark;
  const { level, most } = SETTINGS.leaningProbes;
  const pOf = ({ draws, auroc }: CellResult): number =>
    draws.filter((drawn) => drawn >= aStar(auroc) - 1e-12).length / draws.length;
  return cells
    .filter((cell) => cell.stratum === undefined && pOf(cell) < level)
    .sort((a, b) => a.adjP - b.adjP || aStar(b.auroc) - aStar(a.auroc))
    .slice(0, most)
    .map(({ name, field, class: tested, auroc }) => {
      const reading = views
        .find((view) => view.field === field)!
        .readings.find(({ probe }) => probe.name === name)!;
      const offset = classes.length === 0 ? 0 : tested === undefined ? 1 : classes.indexOf(tested);
      const scores = new Float32Array(starts.at(-1)!);
      ranks('scores' in reading ? reading.scores : []).forEach((rank, item, all) => {
        scores[item * Math.max(1, classes.length) + offset] =
          Math.sign(auroc - 0.5) * (rank / all.length - 0.5);
      });
      return scores;
    });
}

/** Each candidate's probability, by the mix that best fits the source, and the same as a reader. */
export function mixOf(
  data: LearningData,
  source: AnalysisSet,
  { readers, mixed }: SourceReaders,
): { reader: Reader; probabilities: Float64Array } {
  const everyRow = Array.from({ length: data.starts.length - 1 }, (_, row) => row);
  const probabilities = mixScores(data, mixed, [{ learn: source.indices, score: everyRow }]);
  return {
    reader: { ...readers[0]!, name: 'mix', scores: new Float32Array(probabilities.map(log)) },
    probabilities,
  };
}
