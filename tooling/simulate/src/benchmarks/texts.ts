import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Mapping, readBenchmark } from '@floor/certify';
import { readTable } from '@floor/io';
import { type Random, shuffle } from '@floor/stats';

/** Real texts for one shape of benchmark. Each row is one text, or its options; the real labels are thrown away. */
export interface Shape {
  name: string;
  kind: 'labelled' | 'paired' | 'choice';
  /** The classes of a labelled set. */
  classCount: number;
  /** The rows of each simulated set. */
  size: number;
  rows: (readonly string[])[];
}

const DATA = process.env.FLOOR_DATA ?? '../shared/data';

async function textsOf(name: string, mapping: Mapping = {}): Promise<(readonly string[])[]> {
  const table = await readTable({ name, bytes: readFileSync(join(DATA, 'benchmarks', name)) });
  const { rows } = readBenchmark(table, mapping);
  return [...new Map(rows.map(({ texts }) => [texts.join('\n'), texts])).values()];
}

/** The shapes whose names are given, or all of them. */
export async function loadShapes(names: readonly string[]): Promise<Shape[]> {
  const sentences = await textsOf('snli_test.tsv', { textKey: ['hypothesis'] });
  const shapes: Shape[] = [
    { name: 'two-class', kind: 'labelled', classCount: 2, size: 800, rows: sentences },
    { name: 'three-class', kind: 'labelled', classCount: 3, size: 900, rows: sentences },
    { name: 'paired', kind: 'paired', classCount: 0, size: 790, rows: await textsOf('TruthfulQA.csv') },
    { name: 'choice', kind: 'choice', classCount: 0, size: 500, rows: await textsOf('openbookqa_test.tsv') },
  ];
  return shapes.filter(({ name }) => names.length === 0 || names.includes(name));
}

/** Shapes with texts enough for 1,000 tested units and a training split beside them. */
export async function loadSplitShapes(names: readonly string[]): Promise<Shape[]> {
  const sentences = await textsOf('snli_test.tsv', { textKey: ['hypothesis'] });
  const questions = (await textsOf('mmlu_test_all.parquet')).filter(
    (options) => new Set(options).size === options.length && options.join('').length < 200,
  );
  const shapes: Shape[] = [
    { name: 'two-class', kind: 'labelled', classCount: 2, size: 1000, rows: sentences },
    { name: 'three-class', kind: 'labelled', classCount: 3, size: 1000, rows: sentences },
    {
      name: 'paired',
      kind: 'paired',
      classCount: 0,
      size: 1000,
      rows: questions.map((options) => options.slice(0, 2)),
    },
    { name: 'choice', kind: 'choice', classCount: 0, size: 1000, rows: questions },
  ];
  return shapes.filter(({ name }) => names.length === 0 || names.includes(name));
}

/** MMLU's short questions, without their options. */
export async function loadQuestions(): Promise<string[]> {
  const questions = await textsOf('mmlu_test_all.parquet', { textKey: ['question'], labelKey: 'answer' });
  return questions.flat().filter((text) => text.length < 160);
}

const TRAINING_ROWS = 3000;

/** A shape's texts, parted at random into those to test and those of a training split. */
export function splitOff(shape: Shape, random: Random): { tested: Shape; training: Shape } {
  const rows = shuffle([...shape.rows], random);
  return {
    tested: { ...shape, rows: rows.slice(TRAINING_ROWS) },
    training: { ...shape, size: TRAINING_ROWS, rows: rows.slice(0, TRAINING_ROWS) },
  };
}
