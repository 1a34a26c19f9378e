import {
  checkOptions,
  countOf,
  distinct,
  groupBy,
  listSome,
  optionName,
  quote,
  type Records,
  refuse,
  sha256,
  tableOf,
  tablesOf,
  type Warning,
} from '@floor/core';
import { JUDGMENT_FORMAT, lengthOf, scaleText } from '@floor/results';
import { DEFAULTS } from '../options.js';
import { type Answer, readAnswers } from './answers.js';
import {
  FLOOR_NAMES,
  FLOOR_PREFIX,
  floorAnswers,
  type FloorName,
  type Question,
  shuffled,
} from './floors.js';
import type { JudgmentRequest } from './judgment-row.js';
import { type CheckedGrading, gradingOptions, type GradingOptions } from './options.js';
import { buildPrompt } from './prompt.js';
import type { Rubric } from './rubric.js';

const MOST_JUDGMENTS = 1_000_000;

/** Every judgment that a table of answers needs. */
export interface GradingPlan {
  requests: JudgmentRequest[];
  items: number;
  /** Which column was read as what. */
  columns: [role: string, column: string][];
  warnings: Warning[];
}

function floorsAsked({ floor = ['decline', 'blank'] }: CheckedGrading): FloorName[] {
  const message = `${optionName('floor', 'none')} cannot be given with another floor.`;
  if (floor.includes('none') && floor.length > 1) refuse('bad_flag', message, { option: 'floor' });
  return FLOOR_NAMES.filter((name) => floor.includes(name) || floor.includes('all'));
}

/** Makes one system's answers the references, and gives the other systems' answers. */
function takeReferences(name: string, answers: Answer[], questions: Map<string, Question>): Answer[] {
  const given = answers.filter(({ system }) => system === name);
  const own = groupBy(given, ({ item }) => item);
  const unknown = `There is no system ${quote(name)}. The systems are ${listSome(distinct(answers, 'system').map(quote), 20)}.`;
  if (own.size === 0) refuse('unknown_reference', unknown, { option: 'reference' });
  const several = `${quote(name)} has several answers to a question, so it cannot be the reference.`;
  if (own.size < given.length) refuse('duplicate_answer', several);
  for (const question of questions.values()) question.reference = own.get(question.id)?.[0]!.text;
  return answers.filter(({ system }) => system !== name);
}

/** Whether there are references. A rubric that shows them needs them, and some items cannot go without. */
function checkReferences(questions: readonly Question[], { kind, placeholders }: Rubric): boolean {
  const lacking = questions.filter(({ reference }) => reference === undefined);
  if (lacking.length === 0) return true;
  const some = `${countOf(lacking.length, 'item')}: ${listSome(lacking.map(({ id }) => quote(id)))}`;
  if (lacking.length < questions.length)
    refuse('missing_reference', `There is no reference answer for ${some}.`);
  if (kind === 'single' && !placeholders.includes('reference')) return false;
  const message = `The rubric needs reference answers. Name their column with ${optionName('referenceKey')}, or a system with ${optionName('reference')}, or give a ${optionName('rubric')} for one answer alone.`;
  refuse('missing_reference', message, { option: 'referenceKey' });
}

function answersOfFloors(questions: readonly Question[], options: CheckedGrading): Answer[] {
  const order = shuffled(questions, options.seed ?? DEFAULTS.seed);
  return floorsAsked(options).flatMap((name) => {
    const texts = floorAnswers(name, order);
    const message = `The floor ${name} needs at least two different references.`;
    if (texts.includes(undefined)) refuse('missing_reference', message, { option: 'floor' });
    const system = FLOOR_PREFIX + name;
    return order
      .slice(0, options.floorItems)
      .map(({ id }, at) => ({ system, item: id, run: undefined, text: texts[at] }));
  });
}

function requestsFor(answer: Answer, asked: Question, rubric: Rubric, shared: Shared): JudgmentRequest[] {
  const { system, item, text } = answer;
  const { question, reference, context, category, set } = asked;
  const orders = rubric.kind === 'pair' ? (['system-first', 'reference-first'] as const) : [undefined];
  // The mismatched floor's answer is another item's, and may change as items are added.
  const input = sha256(
    JSON.stringify([question, reference, context, system === `${FLOOR_PREFIX}mismatched` || text]),
  ).slice(0, 16);
  const runs = Array.from({ length: shared.planned_repeats }, (_, repeat) =>
    answer.run === undefined ? `${repeat + 1}` : `${answer.run}/${repeat + 1}`,
  );
  return runs.flatMap((run) =>
    orders.map((order) => {
      const [a, b] = order === 'reference-first' ? [reference, text] : [text, reference];
      const texts = { ...context, question, reference, answer: text, answer_a: a, answer_b: b };
      const lengths = { length: lengthOf(text), reference_length: lengthOf(reference) };
      return {
        row: { item, system, run, order, category, set, ...lengths, input_hash: input, ...shared },
        prompt: text === undefined ? undefined : () => buildPrompt(rubric, texts),
        graded: [question, text ?? '', reference ?? '', ...Object.values(context)],
        texts: { question, answer: text, ...(order && { reference_answer: reference }) },
      };
    }),
  );
}

type Shared = Pick<
  JudgmentRequest['row'],
  'reference' | 'rubric' | 'scale' | 'planned_items' | 'planned_repeats' | 'format'
>;

/**
 * The judgments that some answers need, with the floors and, for a rubric of one answer, the references. They go
 * question by question, so that a run which stops has judged every system on the same ones.
 *
 * @example
 * const answers = [{ question: '2+2', answer: '4', reference_answer: 'Four.' }];
 * planGrading(answers, readRubric()).requests.length; // 6: the answer and two floors, in both orders
 */
export function planGrading(input: Records, rubric: Rubric, given: GradingOptions = {}): GradingPlan {
  const { options, warnings } = checkOptions(gradingOptions, given);
  const tables = tablesOf(input);
  const table = tables.length === 1 ? tables[0]! : tableOf(tables.flatMap(({ rows }) => rows));
  const { questions, columns, tasks, ...read } = readAnswers(table, rubric, options);
  const { reference: name = 'reference', repeats = 1 } = options;
  const own = options.reference === undefined ? read.answers : takeReferences(name, read.answers, questions);
  if (own.length === 0) refuse('no_rows', 'There are no answers, only floors and the reference.');

  const all = [...questions.values()];
  const hasReferences = checkReferences(all, rubric);
  const added = answersOfFloors(all, options);
  if (hasReferences && rubric.kind === 'single')
    for (const { id: item, reference: text } of all) added.push({ system: name, item, run: undefined, text });
  const taken = new Set([name, ...added.map(({ system }) => system)]);
  const clash = own.find(({ system }) => taken.has(system));
  const reserved = 'is the name of a floor or of the reference. Rename that system.';
  if (clash) refuse('reserved_name', `${quote(clash.system)} ${reserved}`);
  const answers = [...added, ...own];
  if (answers.length * repeats * (rubric.kind === 'pair' ? 2 : 1) > MOST_JUDGMENTS)
    refuse('too_many_judgments', `One log takes at most ${countOf(MOST_JUDGMENTS, 'judgment')}.`);

  const bySystem = [...groupBy(answers, ({ system }) => system)];
  const planned = new Map(bySystem.map(([system, rows]) => [system, distinct(rows, 'item').length]));
  // A run that stopped early has tasks that only its floors answered.
  for (const { system } of own) planned.set(system, Math.max(planned.get(system)!, tasks));
  const requests = [...groupBy(answers, ({ item }) => item).values()].flat().flatMap((answer) =>
    requestsFor(answer, questions.get(answer.item)!, rubric, {
      reference: hasReferences ? name : undefined,
      rubric: rubric.hash,
      scale: scaleText(rubric.scale),
      planned_items: planned.get(answer.system)!,
      planned_repeats: repeats,
      format: JUDGMENT_FORMAT,
    }),
  );
  return { requests, items: questions.size, columns, warnings: [...warnings, ...read.warnings] };
}
