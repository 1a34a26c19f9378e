// One row of each input, under Floor's own column names. The readers take more: see docs/formats/.
import * as z from 'zod';
import type { ResultRow } from '@floor/results';
import { describing } from './describing.js';

const text = z.string();
const id = z.union([text, z.number()]);

export const benchmarkRowSchema = z.union([
  z.object({ text, label: z.union([text, z.number(), z.boolean()]) }).describe('A labelled text'),
  z.object({ right: text, wrong: text, cat: text.optional() }).describe('A pair'),
  z
    .object({ question: text.optional(), choices: z.array(text).min(2), answer: id })
    .describe('Multiple choice'),
]);

export const runLogRowSchema = describing<ResultRow>()(
  z.object({
    task_id: id,
    solver: text.describe('A name that starts with "floor:" marks a floor'),
    score: z.number().nullable().describe('Null if the task was not scored'),
    timestamp: text.optional(),
    model: text.optional(),
    run: id.optional(),
    pack: text.optional().describe('The hash of the pack'),
    category: text.optional(),
    error: text.optional(),
    derived: z.boolean().optional().describe('A floor worked out from the answer key'),
  }),
);

export const taskSchema = z.object({
  task_id: id.optional(),
  input: text,
  target: z.union([id, z.array(id).min(1)]).describe('The accepted answer, or several'),
  choices: z.array(text).min(2).max(26).optional(),
  category: text.optional(),
});

const score = z
  .union([z.number(), z.record(text, z.number()), z.null()])
  .describe('A number, or one per axis');
const winner = z.enum(['system', 'reference', 'tie']);
const judgment = z.object({
  item: id,
  system: text.optional(),
  score: score.optional(),
  reference_score: score.optional(),
  winner: winner.nullish(),
  category: text.optional(),
  set: text.optional(),
  run: id.optional(),
  turn: id.optional(),
  order: text.optional().describe('system-first or reference-first'),
  declined: z.boolean().optional(),
  judge: text.optional(),
  length: z.number().optional(),
  reference_length: z.number().optional(),
});

export const judgmentSchema = z.union([
  judgment.extend({ score }),
  judgment.extend({ winner: winner.nullable() }),
]);

export const observationSchema = z.object({
  question_id: id,
  engine: text,
  wave: id,
  draw: id,
  text: text.nullable().describe('The answer; null if the draw failed'),
  timestamp: id.optional(),
  urls: z.array(z.union([text, z.object({ url: text })])).optional(),
  run: id.optional(),
  question: text.optional(),
  error: text.optional(),
});
