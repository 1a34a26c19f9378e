import {
  compareText,
  countOf,
  type Fault,
  groupBy,
  InputError,
  isBlank,
  listSome,
  quote,
  type Table,
  type Warning,
} from '@floor/core';
import { readAnswers } from './answers.js';
import type { Benchmark, BenchmarkRow } from './benchmark.js';
import { cellAt, type Column, columnOf, joinMessages, messagesOf, textOf } from './cells.js';
import { canonicalLabel, readClasses } from './classes.js';
import { findProse } from './find-columns.js';
import { conflict } from './flags.js';
import type { Mapping } from './mapping.js';
import { type Options, readOptions } from './options.js';

type Content = Pick<BenchmarkRow, 'texts' | 'answer' | 'question'>;

/** A table read in one shape, before ids are added and invalid rows are dealt with. */
export interface Reading extends Pick<
  Benchmark,
  'shape' | 'mapping' | 'described' | 'fields' | 'classes' | 'warnings'
> {
  /** For each row of the table, what it holds or what is wrong with it. */
  contents: (Content | Fault)[];
}

const sourceOf = (column: Column): string => column.key ?? column.file;

function noLabel({ file, key, cells }: Column, position: number, noun: 'label' | 'answer'): Fault {
  const cell = cells[position];
  const problem = typeof cell === 'object' ? `is not one ${noun}` : `stands for "no ${noun}"`;
  const message = isBlank(cell) ? `The ${noun} is blank.` : `${quote(cell)} ${problem}.`;
  return { code: `missing_${noun}`, file, column: key, message };
}

function describeQuestion(mapping: Mapping, otherwise?: string): Reading['described'] {
  const source = mapping.questionKey ?? otherwise;
  return source === undefined ? [] : [['question', source]];
}

export function readLabelled(table: Table, mapping: Mapping, labels: Column): Reading {
  const fields = mapping.textKey!;
  const { names, indexes, warnings } = readClasses(labels, mapping.positiveLabel);
  const contents = table.rows.map((row, position) => {
    const answer = indexes[position]!;
    return answer < 0
      ? noLabel(labels, position, 'label')
      : { texts: fields.map((key) => textOf(cellAt(row, key))), answer };
  });
  const described: Reading['described'] = [
    ['text', fields.join(', ')],
    ['label', sourceOf(labels)],
  ];
  return { shape: 'labelled', mapping, described, fields, classes: names, contents, warnings };
}

/** Two chats share their opening messages, which are the question. What follows is what differs. */
function pairContent(right: unknown, wrong: unknown): Content {
  const [first, second] = [messagesOf(right), messagesOf(wrong)];
  if (!first || !second) return { texts: [textOf(right), textOf(wrong)], answer: 0 };
  let shared = 0;
  while (shared < Math.min(first.length, second.length) - 1 && first[shared] === second[shared]) shared++;
  const texts = [first, second].map((messages) => joinMessages(messages.slice(shared)));
  return shared > 0
    ? { texts, answer: 0, question: joinMessages(first.slice(0, shared)) }
    : { texts, answer: 0 };
}

export function readPaired(table: Table, mapping: Mapping): Reading {
  const { rightKey, wrongKey, questionKey } = mapping;
  const contents = table.rows.map((row) => {
    const content = pairContent(cellAt(row, rightKey!), cellAt(row, wrongKey!));
    if (questionKey !== undefined) content.question = textOf(cellAt(row, questionKey));
    return content;
  });
  const hasQuestion = contents.some(({ question }) => question !== undefined);
  const described: Reading['described'] = [
    ['right', rightKey!],
    ['wrong', wrongKey!],
    ...describeQuestion(mapping, hasQuestion ? 'the messages that both share' : undefined),
  ];
  return { shape: 'paired', mapping, described, fields: [], classes: [], contents, warnings: [] };
}

/** Packed rows with a spare marker, or with more options than is usual, may have been cut in the wrong place. */
function packingWarnings(options: readonly Options[]): Warning[] {
  if (!options.some(({ uncertain }) => uncertain !== undefined)) return [];
  const sizes = [...groupBy(options, ({ texts }) => texts.length)];
  const [usual] = sizes.sort(([, a], [, b]) => b.length - a.length)[0]!;
  const rows = options.flatMap(({ texts, uncertain }, at) =>
    uncertain || texts.length > usual ? [at + 1] : [],
  );
  if (rows.length === 0) return [];
  const message = `The packed options of ${countOf(rows.length, 'row')} could be cut in another way (row ${listSome(rows)}). Check them, or give the options as a list.`;
  return [{ code: 'uncertain_options', message }];
}

function haveSameOptions(contents: readonly Content[]): boolean {
  const keysOf = ({ texts }: Content): string =>
    JSON.stringify(texts.map((text) => canonicalLabel(text) ?? '').sort(compareText));
  if (contents.length < 2) return false;
  const first = keysOf(contents[0]!);
  return contents.every((content) => keysOf(content) === first);
}

/** With the same options in every row, only the question can give the answer away. */
function asLabelled(table: Table, choice: Reading, answers: Column): Reading {
  const { mapping, contents } = choice;
  if (!contents.some((content) => 'question' in content)) {
    const [questionKey, ...rivals] = findProse(table, [...mapping.choicesKey!, mapping.answerKey]);
    if (questionKey !== undefined && rivals.length === 0)
      return readChoice(table, { ...mapping, questionKey }, answers);
    throw new InputError({
      code: 'missing_question',
      file: table.file,
      message:
        'Every row has the same options, so only the question can be read. Name it with --question-key.',
      flag: '--question-key',
    });
  }
  const cells = contents.map((content) => ('texts' in content ? content.texts[content.answer] : undefined));
  const { names, indexes } = readClasses({ ...answers, cells }, mapping.positiveLabel, { areOptions: true });
  return {
    ...choice,
    shape: 'labelled',
    described: [...choice.described, ['read as', 'labelled questions, since every row has the same options']],
    fields: [mapping.questionKey ?? mapping.choicesKey![0]!],
    classes: names,
    contents: contents.map((content, position) =>
      'texts' in content ? { texts: [content.question ?? ''], answer: indexes[position]! } : content,
    ),
  };
}

export function readChoice(table: Table, mapping: Mapping, answers: Column): Reading {
  const keys = mapping.choicesKey!;
  const { options, layout } = readOptions(table, keys);
  const { indexes, described, base } = readAnswers(answers, options, mapping.answerBase);
  const isPackedInQuestion =
    keys.length === 1 && (mapping.questionKey ?? keys[0]) === keys[0] && options.some(({ stem }) => stem);
  const questions =
    mapping.questionKey === undefined ? undefined : columnOf(table, mapping.questionKey).cells;

  const contents = options.map(({ texts, stem }, position): Content | Fault => {
    if (texts.length < 2) {
      const found = quote(keys.length > 1 ? texts : cellAt(table.rows[position]!, keys[0]!));
      return {
        code: 'too_few_options',
        column: keys[0],
        message: `Two options or more cannot be read from ${found}.`,
      };
    }
    const cell = answers.cells[position];
    if (isBlank(cell)) return noLabel(answers, position, 'answer');
    const answer = indexes[position]!;
    if (answer < 0 || isBlank(texts[answer])) {
      const problem = answer < 0 ? `names none of the ${texts.length} options` : 'names an empty option';
      return {
        code: 'bad_answer',
        file: answers.file,
        column: answers.key,
        message: `The answer ${quote(cell)} ${problem}.`,
      };
    }
    if (isPackedInQuestion) return { texts, answer, question: stem ?? '' };
    return questions ? { texts, answer, question: textOf(questions[position]) } : { texts, answer };
  });

  const choice: Reading = {
    shape: 'choice',
    mapping: { ...mapping, answerBase: base ?? mapping.answerBase },
    described: [
      ...describeQuestion(mapping, isPackedInQuestion ? `${keys[0]!}, before the options` : undefined),
      ['options', layout],
      ['answer', `${sourceOf(answers)}, as ${described}`],
    ],
    fields: [],
    classes: [],
    contents,
    warnings: packingWarnings(options),
  };
  if (haveSameOptions(contents.filter((content) => 'texts' in content)))
    return asLabelled(table, choice, answers);
  if (mapping.positiveLabel !== undefined)
    throw conflict('--positive-label is for labelled texts, and this is multiple choice.');
  return choice;
}
