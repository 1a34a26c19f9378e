import { learnerNamed } from '@floor/probes/learners';
import type { LearningData } from '../learning/learning-data.js';
import { progressiveReaders } from '../learning/progressive.js';
import { recallReaders } from '../learning/recall.js';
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
  /** These are tested beside the probes, with their scores held fixed. */
  tested: (Columns & { description: string; isCrossFitted?: boolean })[];
}

/** The audit's readers. Some learn from the tested rows even beside a training split, for a cue that only these have. */
export async function auditReaders(
  prepared: PreparedBenchmark,
  data: LearningData,
  analysed: AnalysisSet,
): Promise<AuditReaders> {
  const onVectors = data.rows.vectors ? EMBEDDING_LEARNERS : [];
  const fromSplit = data.training ? [...WORD_LEARNERS, ...onVectors] : [];
  const fromOwn = data.training ? ['trees', 'marks'] : WORD_LEARNERS;
  const blind = await trainReaders(prepared, data, [
    ...(data.training
      ? [
          {
            readers: fromSplit.map((learner) => [`trained_${learner}`, learner] as const),
            ...fromTraining(data),
          },
        ]
      : []),
    {
      readers: namedAsLearners([...fromOwn, ...onVectors]),
      ...crossFitted(prepared, data, analysed, 'learn'),
    },
  ]);
  const tested = (reader: Reader, description: string): AuditReaders['tested'][number] => ({
    ...columnsOf(reader, prepared, analysed),
    description,
    isCrossFitted: reader.isCrossFitted,
  });
  const onOwnVectors =
    onVectors.length > 0 ? await progressiveReaders(prepared, data, analysed, onVectors) : [];
  return {
    blind,
    tested: [
      ...[...fromSplit, ...fromOwn].map((learner, at) =>
        tested(
          blind[at]!,
          learnerNamed(learner).description + (at < fromSplit.length ? ', from the training split' : ''),
        ),
      ),
      ...recallReaders(prepared.benchmark, data).map((reader) =>
        tested(reader, 'the answer of the same or a similar row in the training split'),
      ),
      ...onOwnVectors.map((reader) => ({ ...reader, description: learnerNamed(reader.name).description })),
    ],
  };
}
