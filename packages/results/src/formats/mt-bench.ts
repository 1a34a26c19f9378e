import { countOf, listSome, optionName, quote, toNumber, toText } from '@floor/core';
import { bracketedIn } from '../rating/rating.js';
import { figuresBySystem, meanFigure, POINTS, scoresOf } from '../judgments/figures.js';
import { REFERENCE_FIRST, type Statement, SYSTEM_FIRST } from '../judgments/judgment.js';
import { hasColumns, lengthOf, type TableRecord, unpack } from '../tables/record.js';
import { judgeFormat, taskAt } from '../judgments/judge-format.js';
import type { Winner } from '../row.js';

/** FastChat's mark for a judgment with no rating in it. */
const UNPARSED = -1;

// The winners are already mapped back to models, in both orders. Here model_2 is the system.
const WINNERS = new Map<string, Winner | undefined>([
  ['model_1', 'reference'],
  ['model_2', 'system'],
  ['tie', 'tie'],
  ['error', undefined],
]);

function placeOf(record: TableRecord): Pick<Statement, 'row' | 'task_id' | 'cluster' | 'judge'> {
  // `judge` is [model, prompt name], and the prompt differs from question to question.
  const judge = unpack(record.value('judge') ?? record.value('judge_model'));
  return { ...taskAt(record, record.required('question_id')), judge: toText([judge].flat()[0]) };
}

/** FastChat's `*_single.jsonl`: one score from 1 to 10 for each turn. */
export const mtBenchSingle = judgeFormat({
  id: 'mt-bench-single',
  tool: 'MT-Bench',
  scale: { min: 1, max: 10 },
  counts: 0,
  appends: true,
  detect: (table) =>
    hasColumns(table, 'question_id', 'model', 'score') &&
    !hasColumns(table, 'reference_score') &&
    (hasColumns(table, 'judge', 'turn') || hasColumns(table, 'tstamp')),
  read(records, table) {
    const misread: string[] = [];
    const statements = records.map((record): Statement => {
      const score = toNumber(record.value('score'));
      const last = bracketedIn(record.text('judgment') ?? '').at(-1)?.value ?? score;
      if (last !== score) misread.push(`row ${record.row} (${quote(score)}, not ${last!})`);
      const axes = score === undefined || score === UNPARSED ? undefined : [score];
      return { ...placeOf(record), solver: record.required('model'), axes };
    });
    const message = `${table.file}: in ${countOf(misread.length, 'row')} the score is not the last rating in the judge's own text: ${listSome(misread, 3)}. FastChat takes the first, which may be a quotation. To read the text instead, give ${optionName('scoreKey', 'judgment')}.`;
    const figures = figuresBySystem(statements, (rows) => {
      const ofTurn = (turn: number) => scoresOf(rows.filter(({ task_id }) => task_id.endsWith(`/${turn}`)));
      const turns = [1, 2].map((turn) => meanFigure(`turn ${turn}`, ofTurn(turn)));
      return [meanFigure('average', scoresOf(rows)), ...turns.filter(({ n }) => n > 0)];
    });
    return { statements, figures, warnings: { score_differs_from_text: misread.length && message } };
  },
});

/** FastChat's `*_pair.jsonl`, and the ku-nlp variant: both orders in one row. */
export const mtBenchPair = judgeFormat({
  id: 'mt-bench-pair',
  tool: 'MT-Bench',
  sides: 'open',
  appends: true,
  detect: (table) => hasColumns(table, 'question_id', 'model_1', 'model_2', 'g1_winner', 'g2_winner'),
  read(records) {
    const pairs = records.map((record) => ({
      shared: {
        ...placeOf(record),
        solver: record.required('model_2'),
        reference: record.required('model_1'),
        length: lengthOf(record.value('answer_2')),
        referenceLength: lengthOf(record.value('answer_1')),
      },
      first: record.choice('g1_winner', WINNERS),
      second: record.choice('g2_winner', WINNERS),
    }));
    const statements = pairs.flatMap(({ shared, first, second }): Statement[] => [
      { ...shared, ...REFERENCE_FIRST, winner: first },
      { ...shared, ...SYSTEM_FIRST, winner: second },
    ]);
    const bothSides = pairs.flatMap(({ shared: { solver, reference, judge }, first, second }) => {
      if (!first || !second) return [];
      const points = POINTS[first === second ? first : 'tie'];
      return [
        { solver, reference, judge, points },
        { solver: reference, reference: solver, judge, points: 1 - points },
      ];
    });
    const figures = figuresBySystem(bothSides, (rows) => {
      const points = rows.map((row) => row.points);
      const shareAt = (level: number) => points.map((value) => Number(value === level));
      return [
        meanFigure('adjusted win rate', points),
        meanFigure('win rate', shareAt(1)),
        meanFigure('loss rate', shareAt(0)),
      ];
    });
    return { statements, figures };
  },
});
