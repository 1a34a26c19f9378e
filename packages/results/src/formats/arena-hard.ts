import { countOf, groupBy, isBlank, listSome, quote, valueAt } from '@floor/core';
import { figuresBySystem, meanFigure, POINTS, seriesKey } from '../judgments/figures.js';
import { REFERENCE_FIRST, type Statement, SYSTEM_FIRST } from '../judgments/judgment.js';
import { hasColumns, lengthOf, unpack } from '../tables/record.js';
import { asBattles, judgeFormat } from '../judgments/judge-format.js';
import type { Winner } from '../row.js';

/** Arena-Hard counts a strong verdict as three battles. */
const STRONG_WEIGHT = 3;
const VERDICT = /^([AB])(>>|>|=|<|<<)(?!\1)[AB]$/;

interface Game {
  winner: Winner;
  weight: number;
}

/** A verdict names slots, so it takes the system's slot to read it. */
function gameOf(score: unknown, systemSlot: 'A' | 'B'): Game | undefined {
  const [, left, relation] = (typeof score === 'string' && VERDICT.exec(score.trim())) || [];
  if (relation === undefined) return undefined;
  if (relation === '=') return { winner: 'tie', weight: 1 };
  const systemWon = (left === systemSlot) === relation.startsWith('>');
  return { winner: systemWon ? 'system' : 'reference', weight: relation.length === 2 ? STRONG_WEIGHT : 1 };
}

/** The length of an answer, where the file kept the judge's whole prompt. */
function answerLength(game: unknown, slot: 'A' | 'B'): number | undefined {
  const prompt = valueAt(game, 'user_prompt') ?? [valueAt(game, 'prompt.content')].flat().at(-1);
  if (typeof prompt !== 'string') return undefined;
  const opening = `<|The Start of Assistant ${slot}'s Answer|>`;
  const start = prompt.indexOf(opening);
  const end = prompt.lastIndexOf(`<|The End of Assistant ${slot}'s Answer|>`);
  return start >= 0 && end > start ? lengthOf(prompt.slice(start + opening.length, end).trim()) : undefined;
}

const battlePoints = (games: readonly (Game | undefined)[]): number[] =>
  games.flatMap((game) => (game ? Array<number>(game.weight).fill(POINTS[game.winner]) : []));

/** Arena-Hard-Auto's `model_judgment/<judge>/<model>.jsonl`, v0.1 and v2. */
export const arenaHardJudgments = judgeFormat({
  id: 'arena-hard',
  tool: 'Arena-Hard',
  appends: true,
  detect: (table) => hasColumns(table, 'model', 'games'),
  read(records, table) {
    const isV2 = hasColumns(table, 'uid');
    const unreadable: string[] = [];
    const rows = records.map((record) => {
      const value = unpack(record.value('games'));
      if (!Array.isArray(value) || value.length > 2) record.reject('games', 'a list of one or two games');
      const games: unknown[] = Array.isArray(value) ? value : [];
      return {
        row: record.row,
        task_id: record.required(isV2 ? 'uid' : 'question_id'),
        solver: record.required('model'),
        reference: record.text('baseline'),
        judge: record.text('judge'),
        category: record.text('category'),
        length: answerLength(games[0], 'B'),
        referenceLength: answerLength(games[0], 'A'),
        games: (['B', 'A'] as const).slice(0, Math.max(1, games.length)).map((slot, index) => {
          const score = valueAt(games[index], 'score');
          const game = gameOf(score, slot);
          if (!game && !isBlank(score)) unreadable.push(`row ${record.row} (${quote(score)})`);
          return game;
        }),
      };
    });
    const failed = `${table.file}: ${countOf(unreadable.length, 'game')} with a score that is no verdict, taken as failed: ${listSome(unreadable, 3)}.`;
    const statements = rows.flatMap(({ games, ...shared }) =>
      games.map((game, index): Statement => ({
        ...shared,
        ...(index === 0 ? REFERENCE_FIRST : SYSTEM_FIRST),
        winner: game?.winner,
      })),
    );
    // v0.1 skips a failed game; v2 drops its whole row.
    const figures = figuresBySystem(rows, (group) => {
      const counted = isV2 ? group.filter(({ games }) => games.every(Boolean)) : group;
      return [meanFigure('score', battlePoints(counted.flatMap(({ games }) => games)), 100)];
    });
    return { statements, figures, warnings: { unreadable_scores: unreadable.length && failed } };
  },
});

const BATTLE_WINNERS = new Map<string, Winner>([
  ['model_a', 'reference'],
  ['model_b', 'system'],
  ['tie', 'tie'],
  ['tie (bothbad)', 'tie'],
]);

/** Arena-Hard's `arena_hard_battles.jsonl`, where repeated rows are the weights. */
export const arenaHardBattles = judgeFormat({
  id: 'arena-hard-battles',
  tool: 'Arena-Hard',
  sides: 'named',
  ordersMixed: true,
  detect: (table) =>
    hasColumns(table, 'question_id', 'model_a', 'model_b', 'winner') &&
    !hasColumns(table, 'judge') &&
    !hasColumns(table, 'turn') &&
    table.rows.every(
      ({ model_a, winner }) =>
        model_a === table.rows[0]!.model_a && (isBlank(winner) || BATTLE_WINNERS.has(winner as string)),
    ),
  read(records, table) {
    const battles = records.map((record) => ({
      row: record.row,
      task_id: record.required('question_id'),
      solver: record.required('model_b'),
      reference: record.required('model_a'),
      winner: record.choice('winner', BATTLE_WINNERS),
    }));
    const questions = groupBy(battles, (battle) => `${seriesKey(battle)}\0${battle.task_id}`);
    const statements = [...questions.values()].map(asBattles);
    const weighted = `${table.file} does not record the orders, so its counts are of battles, with a strong verdict counted three times. A question's battles are resampled together.`;
    const figures = figuresBySystem(battles, (rows) => {
      const points = rows.flatMap(({ winner }) => (winner ? [POINTS[winner]] : []));
      return [meanFigure('score', points, 100)];
    });
    return { statements, figures, warnings: { weighted_battles: weighted } };
  },
});
