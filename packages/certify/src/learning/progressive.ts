import { dealFolds, itemsOfRows, pick } from '@floor/probes/engine';
import { ranks, seeded } from '@floor/stats';
import type { PreparedBenchmark } from '../audit/prepared-benchmark.js';
import { perRow, type AnalysisSet } from '../audit/analysis-set.js';
import type { LearningData } from './learning-data.js';
import { type Columns, columnsOf, namedAsLearners, trainReaders } from './readers.js';

const BLOCKS = 10;

/**
 * An analysis set's rows, in blocks of units. Each block is scored by a model of the earlier ones alone (Dawid's prequential
 * test, 1984). No score has then seen its own label or a later one, so a permutation test needs no refit.
 */
function blocksOf({ seed }: PreparedBenchmark, { design, indices, unitOfItem }: AnalysisSet): number[][] {
  const blockOf = perRow(dealFolds(unitOfItem, seeded(seed, 'blocks'), BLOCKS), design.rowStarts);
  return Array.from({ length: BLOCKS }, (_, block) =>
    [...indices.keys()].filter((row) => blockOf[row] === block),
  );
}

/** Each block has a model of its own, so only ranks within the block can be compared. */
const rankShares = (scores: Float64Array): Float64Array =>
  ranks(scores).map((rank) => (rank - 0.5) / scores.length);

/** Some learners' scores of an analysis set, block by block. `rows` are those that were scored; the first block's get ½. */
export async function progressiveReaders(
  prepared: PreparedBenchmark,
  data: LearningData,
  analysed: AnalysisSet,
  learners: readonly string[],
): Promise<(Columns & { rows: Uint32Array })[]> {
  const blocks = blocksOf(prepared, analysed);
  const indicesOf = (rows: readonly number[]): Uint32Array =>
    Uint32Array.from(rows, (row) => analysed.indices[row]!);
  const scored = blocks.slice(1).filter((rows) => rows.length > 0);
  const fits = scored.map((rows, block) => ({
    learn: indicesOf(blocks.slice(0, block + 1).flat()),
    score: indicesOf(rows),
  }));
  const plan = { readers: namedAsLearners(learners), fits, isCrossFitted: false };
  return (await trainReaders(prepared, data, [plan])).map((reader) => ({
    name: reader.name,
    rows: Uint32Array.from(scored.flat()).sort(),
    columns: columnsOf(reader, prepared, analysed).columns.map((scores) => {
      const shares = new Float64Array(scores.length).fill(0.5);
      for (const items of scored.map((rows) => itemsOfRows(rows, analysed.design.rowStarts)))
        rankShares(pick(scores, items)).forEach((share, i) => (shares[items[i]!] = share));
      return shares;
    }),
  }));
}
