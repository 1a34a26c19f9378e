import { compareText, distinct, findColumn, groupBy, optionName, readRoles, type Table } from '@floor/core';
import { seriesKey } from '../judgments/figures.js';
import { REFERENCE_FIRST, type Statement, SYSTEM_FIRST } from '../judgments/judgment.js';
import { lengthOf, type TableRecord } from '../tables/record.js';
import { JUDGMENT_ROLES } from '../judgments/roles.js';
import { itemColumn } from '../tables/sheet-columns.js';
import { scoreReader } from '../tables/sheet-scores.js';
import { asBattles, judgeFormat, taskAt } from '../judgments/judge-format.js';

const { item, winner, category, judge, run } = JUDGMENT_ROLES;
const ROLES = { item: { ...item, need: 'required' }, category, judge, run } as const;
const VERDICT = { ...winner, names: ['winner', ['verdict', 'preference', 'preferred']] } as const;

/** MT-Bench and Chatbot Arena number their voters, whose votes make one result. */
const VOTER = /^(?:expert|author|arena_user|user|human|annotator|rater|voter|worker)[ _-]?\d+$/i;

/** A column for each slot, such as `model_a` and `model_b`, or `score_1` and `score_2`. */
function slotColumns(table: Table, ...stems: string[]): string[] | undefined {
  const find = (...slots: string[]) =>
    findColumn(table, ...stems.flatMap((stem) => slots.map((slot) => `${stem}_${slot}`)));
  const columns = [find('a', '1'), find('b', '2')];
  return columns.every((column) => column !== undefined) ? columns : undefined;
}

/** The slot that a vote is for; null for a tie. */
function slotVoted(record: TableRecord, column: string, names: readonly string[]): number | null | undefined {
  const vote = record.text(column);
  if (vote === undefined || vote === 'error') return undefined;
  if (names.includes(vote)) return names.indexOf(vote);
  if (/^(?:tie|draw|both)/i.test(vote)) return null;
  const slot = /^(?:(?:model|system|response|answer)[ _]?)?(?:([a1])|[b2])$/i.exec(vote);
  if (!slot) record.reject(column, "model_a, model_b, tie or a model's name");
  return slot ? Number(!slot[1]) : undefined;
}

/** The model that every pair has, if there is one. Of two such, the one that always comes first, or else by name. */
function baselineOf(pairs: readonly string[][]): string | undefined {
  const inAll = pairs[0]!.filter((name) => pairs.every((pair) => pair.includes(name))).sort(compareText);
  return inAll.find((name) => pairs.every(([first]) => first === name)) ?? inAll[0];
}

/** One vote to a row on two named models, in either order: MT-Bench's human and GPT-4 votes, and Chatbot Arena. */
export const votes = judgeFormat({
  id: 'votes',
  tool: 'Votes',
  sides: 'named',
  ordersMixed: true,
  detect: (table) => slotColumns(table, 'model', 'system') !== undefined,
  read(records, table, context) {
    const options = context.tableOptions;
    const [sides, texts] = [slotColumns(table, 'model', 'system')!, slotColumns(table, 'answer', 'response')];
    const scored = slotColumns(table, 'score', 'rating');
    const roles = { ...ROLES, winner: { ...VERDICT, need: scored ? undefined : ('required' as const) } };
    const { columns, described } = readRoles(table, roles, options);
    const ids =
      options.itemKey === undefined ? itemColumn(table, columns.item, item.names, sides) : columns.item;
    const pairs = records.map((record) => sides.map((side) => record.required(side)));
    const baseline = baselineOf(pairs);
    const scores = scored?.map((column) => scoreReader(table, [column], context));

    const cast = records.map((record, index): Statement => {
      const names = pairs[index]!;
      const theirs = names.indexOf(baseline ?? names.toSorted(compareText)[0]!);
      const place = taskAt(record, record.required(ids));
      const slot = columns.winner === undefined ? undefined : slotVoted(record, columns.winner, names);
      return {
        ...place,
        solver: names[1 - theirs]!,
        reference: names[theirs]!,
        judge: record.text(columns.judge)?.replace(VOTER, 'people'),
        run: record.text(columns.run),
        category: record.text(columns.category),
        ...(theirs === 0 ? REFERENCE_FIRST : SYSTEM_FIRST),
        axes: scores?.[1 - theirs]!.read(record),
        referenceAxes: scores?.[theirs]!.read(record),
        winner:
          slot === undefined ? undefined : slot === null ? 'tie' : slot === theirs ? 'reference' : 'system',
        length: texts && lengthOf(record.value(texts[1 - theirs])),
        referenceLength: texts && lengthOf(record.value(texts[theirs])),
      };
    });
    for (const reader of scores ?? []) reader.warn();

    const byItem = groupBy(cast, (vote) => `${seriesKey(vote)}\0${vote.task_id}\0${vote.run ?? ''}`);
    const items = [...byItem.values()];
    const isSwapped = items.every((rows) => rows.length === 2 && rows[0]!.order !== rows[1]!.order);
    const statements = scored || isSwapped ? cast : items.map(asBattles);
    const warnings = {
      pooled_votes:
        statements.length < cast.length &&
        `${table.file} has several votes on some items. Each counts, and a question's votes are resampled together. To tell judges apart, give ${optionName('judgeKey')}.`,
      one_order:
        distinct(cast, 'order').length === 1 &&
        `${table.file} always shows the same side first, so any liking for one slot is in the figures.`,
    };
    const read = Object.entries({ item: ids, systems: sides.join(', ') });
    read.push(...described.filter(([role]) => role !== 'item'));
    if (scored) read.push(['scores', scored.join(', ')]);
    return { statements, figures: [], columns: read, warnings };
  },
});
