import {
  countOf,
  type Embed,
  optionName,
  refuse,
  unitVectors,
  type Warning,
  warningsFrom,
  withThousands,
} from '@floor/core';
import { range } from '@floor/probes/engine';
import { type Features, vectorTable } from '@floor/probes/learners';
import { seeded, shuffle } from '@floor/stats';
import * as z from 'zod';
import type { Benchmark, BenchmarkRow } from '../benchmark/benchmark.js';
import { isEnglish } from '../benchmark/cells.js';

/** Texts times their vectors' length. It keeps a regression, and the vectors file, within their limits. */
const MOST_NUMBERS = 64_000_000;

export const embeddingsSchema = z.object({
  model: z.string(),
  revision: z.string().nullable(),
  dimensions: z.int(),
  texts: z.int(),
  /** The texts that were longer than the model reads. */
  cut: z.int(),
  /** Of the vectors file. */
  sha256: z.string(),
});

/** What made a result's vectors, where the caller knows. */
export type Embeddings = z.infer<typeof embeddingsSchema>;

/** The vectors of the tested rows' texts, and of as many training rows' as the limit allows. */
export interface EmbeddedRows {
  /** The training rows that have vectors, by index. */
  train: Uint32Array;
  size: number;
  byText: ReadonlyMap<string, Float32Array>;
  warnings: Warning[];
}

/** A reader on vectors that say nothing would look weak, and pass for evidence. */
function refuseAlike(byText: EmbeddedRows['byText']): void {
  const fingerprint = (vector: Float32Array): number =>
    vector.reduce((total, value, i) => total + value * Math.sqrt(i + 2), 0);
  const distinct = new Set([...byText.values()].map(fingerprint)).size;
  const message = `${countOf(byText.size, 'distinct text')} have only ${countOf(distinct, 'distinct vector')}, so no reader could learn from them. Choose a model that knows their script and reads them whole.`;
  if (2 * distinct < byText.size || (distinct === 1 && byText.size > 1))
    refuse('bad_vectors', message, { option: 'embeddings' });
}

export async function embedRows(
  tested: Benchmark,
  trainRows: BenchmarkRow[],
  embed: Embed,
): Promise<EmbeddedRows> {
  const hasTraining = trainRows.length > 0;
  // No reader sees a question. It serves only to find paraphrases in the training split.
  const textsOf = ({ texts, question }: BenchmarkRow): readonly string[] =>
    hasTraining && question !== undefined ? [...texts, question] : texts;
  const own = tested.rows.flatMap(textsOf);
  // One vector tells their length, so that too many texts are refused before the long wait.
  const [first] = (await unitVectors(own.filter((text) => text.trim() !== '').slice(0, 1), embed)).values();
  const size = first?.length ?? 1;
  const most = Math.floor(MOST_NUMBERS / size);
  const mostTested = hasTraining ? Math.floor(most / 2) : most;
  const tooMany = `It has ${countOf(own.length, 'text')} to embed. With ${countOf(size, 'number')} in a vector, the limit is ${withThousands(mostTested)}.`;
  if (own.length > mostTested) refuse('limit_exceeded', tooMany, { file: tested.file, option: 'sample' });

  let room = most - own.length;
  const train = shuffle(range(trainRows.length), seeded('embedding'))
    .filter((row) => (room -= textsOf(trainRows[row]!).length) >= 0)
    .sort();
  const byText = await unitVectors([...own, ...[...train].flatMap((row) => textsOf(trainRows[row]!))], embed);
  refuseAlike(byText);
  const warnings = warningsFrom({
    embeddings_language:
      !isEnglish(tested.rows) &&
      `The texts do not read as English. A model that does not know their language, such as the default one, may miss cues: try ${optionName('embeddings', 'multilingual')}.`,
    train_partly_embedded:
      train.length < trainRows.length &&
      `The training split is over the limit on vectors. The embedding readers, and the search for paraphrases, took ${countOf(train.length, 'row')} of it, drawn at random.`,
  });
  return { train, size, byText, warnings };
}

/** The vectors of some rows' items: each option's own, or a labelled row's fields side by side. */
export function itemVectors(
  { shape }: Benchmark,
  rows: readonly BenchmarkRow[],
  { size, byText }: EmbeddedRows,
  isEmbedded: (row: number) => boolean,
): NonNullable<Features['vectors']> {
  const entries: (readonly string[])[] = [];
  const entryOf = rows.flatMap(({ texts }, row) =>
    (shape === 'labelled' ? [texts] : texts.map((text) => [text])).map((item) =>
      isEmbedded(row) ? entries.push(item) - 1 : -1,
    ),
  );
  const fields = entries[0]!.map((_, field) => entries.map((item) => byText.get(item[field]!)));
  return { ...vectorTable(fields, size), entryOf: Int32Array.from(entryOf) };
}
