import { runJudge } from '@floor/pipeline/judge';
import { checkResult } from '../checks.js';
import { jsonFile, linesFile, type Target } from '../target.js';

const IDS = [1, 2, 3];

const boar = IDS.flatMap((id) =>
  ['boarA', 'boarB'].map((order) => ({
    queryId: `q${id}`,
    order,
    ok: true,
    system: 'arm',
    reference: 'base',
    judgeModel: 'j',
    mapped: {
      boar: { correctness: id, completeness: 4, usefulness: 3 },
      ref: { correctness: 5, completeness: 4, usefulness: 3 },
      winner: 'ref',
    },
  })),
);
const each = (row: (id: number) => object): object[] => IDS.map(row);

export const toolJudgments: Target = {
  name: 'tool-judgments',
  weight: 8,
  examples: [
    linesFile('run.judgments.jsonl', boar),
    linesFile(
      'single.jsonl',
      each((id) => ({ question_id: id, turn: 1, model: 'm', judge: ['j', 'single-v1'], score: 3 * id })),
    ),
    linesFile(
      'pair.jsonl',
      each((id) => ({
        question_id: id,
        turn: 1,
        model_1: 'a',
        model_2: 'b',
        g1_winner: 'model_1',
        g2_winner: id > 1 ? 'model_1' : 'tie',
      })),
    ),
    linesFile(
      'review_a_b.jsonl',
      each((id) => ({ question_id: id, reviewer_id: 'j', score: [8, 3 * id] })),
    ),
    jsonFile(
      'annotations.json',
      each((id) => ({
        instruction: `Task ${id}`,
        generator_1: 'base',
        generator_2: 'm',
        output_1: 'short',
        output_2: 'long '.repeat(id),
        annotator: 'j',
        preference: 1 + id / 4,
      })),
    ),
    linesFile(
      'arena.jsonl',
      each((id) => ({
        uid: id,
        model: 'm',
        baseline: 'base',
        games: [{ score: 'B>>A' }, { score: id > 1 ? 'A>B' : 'A=B' }],
      })),
    ),
    jsonFile(
      'vicuna_eval.json',
      each((id) => ({ idx: id, response_source: 'm', gpt4_score: [id, 4, 5] })),
    ),
    jsonFile(
      'biggen.json',
      Object.fromEntries(
        IDS.map((id) => [
          `t${id}`,
          { id: `t${id}`, response_model_name: 'm', capability: 'planning', score: id },
        ]),
      ),
    ),
  ],
  run: async (file) => checkResult(await runJudge([file], { resamples: 200 })),
};
