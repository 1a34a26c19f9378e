import { learnerNamed } from '@floor/probes/learners';
import type { LearningData } from '../learning/learning-data.js';
import { progressiveReaders } from '../learning/progressive.js';
import {
  type Columns,
  columnsOf,
  crossFitted,
  fromTraining,
  namedAsLearners,
  type Reader,
  trainReaders,
} from '../learning/readers.js';
import type { PreparedBenchmark } from './prepared-benchmark.js';
import type { AnalysisSet } from './analysis-set.js';

const WORD_LEARNERS = ['linear', 'trees', 'word_odds', 'marks'];
const EMBEDDING_LEARNERS = ['embedding_linear', 'embedding_neighbours'];

interface AuditReaders {
  /** These join the probes in the blind reader. */
  blind: Reader[];
  /** These are tested beside the probes. None has seen the label that it scores, so none needs a refit. */
  tested: (Columns & { description: string })[];
}

/** The audit's readers. Those on vectors also learn from the tested rows, as the probes do, for a cue that only these have. */
export async function auditReaders(
  prepared: PreparedBenchmark,
  data: LearningData,
  analysed: AnalysisSet,
): Promise<AuditReaders> {
  const onVectors = data.rows.vectors ? EMBEDDING_LEARNERS : [];
  const learners = [...WORD_LEARNERS, ...onVectors];
  const folds = crossFitted(prepared, data, analysed, 'learn');
  const fromSplit = data.training ? learners : [];
  const blind = await trainReaders(
    prepared,
    data,
    data.training
      ? [
          { readers: learners.map((learner) => [`trained_${learner}`, learner]), ...fromTraining(data) },
          { readers: namedAsLearners(onVectors), ...folds },
        ]
      : [{ readers: namedAsLearners(learners), ...folds }],
  );
  const trained = fromSplit.map((learner, at) => ({
    ...columnsOf(blind[at]!, prepared, analysed),
    description: `${learnerNamed(learner).description}, from the training split`,
  }));
  const own = onVectors.length > 0 ? await progressiveReaders(prepared, data, analysed, onVectors) : [];
  const described = own.map((reader) => ({ ...reader, description: learnerNamed(reader.name).description }));
  return { blind, tested: [...trained, ...described] };
}
