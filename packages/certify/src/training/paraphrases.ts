import { range, type WorkerPool } from '@floor/probes/engine';
import { vectorTable } from '@floor/probes/learners';
import type { Benchmark, BenchmarkRow } from '../benchmark/benchmark.js';
import type { EmbeddedRows } from '../learning/embedded-rows.js';

/** Of centred vectors. docs/calibration.md has what it finds, and what it finds wrongly. */
const LEAST_COSINE = 0.8;
/**
 * Rows of one template are all alike, so a paraphrase must also stand out: it is at most this share as far away as
 * the last of these neighbours (Lowe's ratio test, 2004).
 */
const STANDS_OUT = { share: 0.5, neighbours: 5 };

/** A tested row and a training row, by their indices. */
export interface Paraphrase {
  row: number;
  partner: number;
  cosine: number;
}

/** The same in any order of the options. */
function meanOf(vectors: readonly (Float32Array | undefined)[], size: number): Float32Array {
  const total = new Float32Array(size);
  for (const vector of vectors) vector?.forEach((value, i) => (total[i]! += value / vectors.length));
  return total;
}

/** Each tested row and training row that say the same, by their vectors, with their cosine. */
export async function findParaphrases(
  workers: WorkerPool,
  tested: Benchmark,
  trainRows: readonly BenchmarkRow[],
  { train, size, byText }: EmbeddedRows,
): Promise<Paraphrase[]> {
  const rows = [...tested.rows, ...Array.from(train, (row) => trainRows[row]!)];
  const vectorsOf = ({ texts }: BenchmarkRow) => texts.map((text) => byText.get(text));
  const fields =
    tested.shape === 'labelled'
      ? rows[0]!.texts.map((_, field) => rows.map(({ texts }) => byText.get(texts[field]!)))
      : [
          rows.map((row) => meanOf(vectorsOf(row), size)),
          ...(rows[0]!.question === undefined ? [] : [rows.map(({ question = '' }) => byText.get(question))]),
        ];
  const entries = range(rows.length);
  workers.report('Looking for paraphrases', 0, 1);
  const { count, places, cosines } = await workers.run('nearestVectors', vectorTable(fields, size), {
    queries: entries.slice(0, tested.rows.length),
    candidates: entries.slice(tested.rows.length),
    most: STANDS_OUT.neighbours,
  });
  return [...places.keys()].flatMap((at) => {
    const [row, cosine] = [Math.floor(at / count), cosines[at]!];
    const standsOut = 1 - cosine < STANDS_OUT.share * (1 - cosines[(row + 1) * count - 1]!);
    return cosine >= LEAST_COSINE && standsOut ? [{ row, partner: train[places[at]!]!, cosine }] : [];
  });
}
