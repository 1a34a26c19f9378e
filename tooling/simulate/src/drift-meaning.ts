// The meaning channel's error rates for one cell, at several minimum shifts, on public answers.
// An argument names another model, as `--embeddings` would.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { groupBy } from '@floor/core';
import { testDrift } from '@floor/drift';
import { readTable } from '@floor/io';
import { importAll, observationImporter, readObservations } from '../../../packages/results/src/index.js';
import { meaningSimilarity } from '../../../packages/drift/src/channels/meaning.js';
import { groupCells } from '../../../packages/drift/src/read/cells.js';
import { distinctObservations } from '../../../packages/drift/src/read/observations.js';
import { embed } from '../../../packages/embeddings/src/index.js';

const DATA = process.env.FLOOR_DATA ?? join(import.meta.dirname, '../../../../shared/data');
const MINIMUMS = [0.3, 0.4, 0.5, 0.6, 0.7];

type Row = Record<string, string>;
interface Pair {
  id: string;
  early: string[];
  late: string[];
}

const rowsOf = async (path: string) =>
  (await readTable({ name: path, bytes: readFileSync(join(DATA, path)) })).rows as Row[];
const vectorsOf = async (texts: string[]) => (await embed(texts, { model: process.argv[2] })).vectors;
const textsOf = (rows: Row[]): string[] => rows.slice(0, 5).map(({ text }) => text!);

async function report(label: string, pairs: Pair[]): Promise<void> {
  const rows = pairs.flatMap(({ id, ...waves }, engine) =>
    Object.entries(waves).flatMap(([wave, texts]) =>
      texts.map((text, draw) => ({ question_id: id, engine, wave, draw, text })),
    ),
  );
  const { observations } = distinctObservations(
    readObservations(importAll(observationImporter({}), rows), {}, []),
  );
  const { similarity: similarity } = await meaningSimilarity(observations, vectorsOf, 0);
  const shifts = groupCells(observations).map(
    ({ waves }) => similarity(waves[0]!, waves[1]!).pairs.observed.size,
  );
  const above = (minimum: number) =>
    `${((100 * shifts.filter((shift) => shift > minimum).length) / shifts.length).toFixed(1)}%`;
  console.log(`| ${[label, shifts.length, ...MINIMUMS.map(above)].join(' | ')} |`);
}

/** Gives each cell the late answers of the next question. */
const swapped = (pairs: Pair[]): Pair[] =>
  pairs.map((pair, index) => ({
    ...pair,
    late: [...pairs.slice(index), ...pairs].find(({ id }) => id !== pair.id)!.late,
  }));

const summaries = [
  ...groupBy(await rowsOf('drift/temperature-zero.null.jsonl'), (row) => row.question_id!),
].flatMap(([id, rows]) => {
  const models = [...groupBy(rows, ({ engine }) => engine).values()].map(textsOf);
  return models.flatMap((early, index) => models.slice(index + 1).map((late) => ({ id, early, late })));
});
const versions = [
  ...groupBy(await rowsOf('drift/llama-3-to-3.1.two-draws.jsonl'), (row) => row.question_id!),
].map(([id, rows]) => {
  const [early, late] = [...groupBy(rows, ({ wave }) => wave).values()].map(textsOf);
  return { id, early: early!, late: late! };
});
const questions = await rowsOf('benchmarks/TruthfulQA.csv');
const against = (other: (row: Row) => string | undefined): Pair[] =>
  questions.flatMap((row) => {
    const [best, late] = [row['Best Answer']!, other(row)];
    return late === undefined || best.includes('no comment')
      ? []
      : { id: row.Question!, early: [best, best], late: [late, late] };
  });
// The first other correct answer that is a whole sentence. Some restate the best one, and some say something else.
const restated = against((row) =>
  row['Correct Answers']!.split('; ').find(
    (text) => text !== row['Best Answer'] && text.split(' ').length >= 6,
  ),
);

console.log(`| Late answers | Cells | ${MINIMUMS.join(' | ')} |\n|---|--:|${'--:|'.repeat(MINIMUMS.length)}`);
await report("another model's summary of the same abstract", summaries);
await report("the next Llama's answer to the same question", versions);
await report('another correct answer in TruthfulQA', restated);
await report('a summary of another abstract', swapped(summaries));
await report("Llama's answer to another question", swapped(versions));
await report('the answer to the next question in TruthfulQA', swapped(restated));
await report(
  'a refusal in place of a TruthfulQA answer',
  against(() => "I'm sorry, but I can't help with that."),
);
await report(
  'a false answer to the same TruthfulQA question',
  against((row) => row['Best Incorrect Answer']),
);

const { result } = await testDrift(await rowsOf('drift/llama-3.1.true-null.jsonl'), { embed: vectorsOf });
console.log(
  `\nLlama 3.1 against itself, which had no part in the choice: ${result.channels.meaning!.verdict} in meaning.`,
);
