import {
  commonest,
  compareText,
  countOf,
  expandLiteral,
  type Fault,
  isBlank,
  listSome,
  optionName,
  quote,
  refuse,
  type Row,
  type Table,
  type Warning,
  warningsFrom,
} from '@floor/core';
import { type AnswerKey, readAnswers } from './answers.js';
import type { Benchmark, BenchmarkRow } from './benchmark.js';
import { cellAt, type Column, columnOf, mostly, spread, textOf } from './cells.js';
import { classNamesAt, withNamedOnly } from './class-names.js';
import { canonicalLabel, readClasses } from './classes.js';
import { cutSharedOpenings, readChats } from './dialogue.js';
import { findProse } from './find-columns.js';
import { conflict } from './given.js';
import { holdTurns } from './layouts.js';
import type { Mapping } from './mapping.js';
import { hasRightColumn, listCells, type Options, readOptions, textsIn } from './options.js';
import { promptCutter } from './prompt.js';

type Content = Pick<BenchmarkRow, 'texts' | 'answer' | 'question' | 'asChoice'>;

/** A table read in one shape, before ids are added and invalid rows are dealt with. */
export interface ShapedTable extends Omit<Benchmark, 'file' | 'rows' | 'otherColumns' | 'dropped'> {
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

/** The roles that have a source, in order. */
export const describedBy = (sources: Record<string, string | undefined>): Benchmark['described'] =>
  Object.entries(sources).filter((entry): entry is [string, string] => entry[1] !== undefined);

/** A row's passage as text. One that is a list of sentences or turns has a line for each. */
export function passageOf(row: Row, { passageKey }: Mapping): string {
  const cell = passageKey === undefined ? undefined : cellAt(row, passageKey);
  return isBlank(cell) ? '' : textsIn(cell).map(textOf).join('\n');
}

function withPassage(row: Row, mapping: Mapping, question: string | undefined): string | undefined {
  if (mapping.passageKey === undefined) return question;
  return [passageOf(row, mapping), question].filter(Boolean).join('\n\n');
}

export function readLabelled(table: Table, mapping: Mapping, labels: Column): ShapedTable {
  const fields = mapping.textKey!;
  const known = classNamesAt(table, labels);
  const place = known?.indexOf(mapping.positiveLabel!) ?? -1;
  const positive = place < 0 ? mapping.positiveLabel : String(place);
  const { names, indexes, warnings } = readClasses(known ? withNamedOnly(labels, known) : labels, positive);
  const classes = names.map((name) => known?.[Number(name)] ?? name);
  const contents = table.rows.map((row, position) => {
    const answer = indexes[position]!;
    if (answer < 0) return noLabel(labels, position, 'label');
    return { texts: fields.map((key) => textOf(cellAt(row, key))), answer };
  });
  const described = describedBy({ text: fields.join(', '), label: sourceOf(labels) });
  return { shape: 'labelled', mapping, described, fields, classes, contents, warnings };
}

export function readPaired(table: Table, mapping: Mapping): ShapedTable {
  const { rightKey, wrongKey, questionKey } = mapping;
  const questions = questionKey === undefined ? undefined : columnOf(table, questionKey).cells.map(textOf);
  const hasTurns = holdTurns(table, [rightKey!, wrongKey!]);
  const chatAt = (row: Row, key: string): unknown =>
    hasTurns
      ? textsIn(expandLiteral(cellAt(row, key))).map((content) => ({ role: '', content }))
      : cellAt(row, key);
  const whole = table.rows.map((row) => readChats(chatAt(row, rightKey!), chatAt(row, wrongKey!)));
  const pairs = cutSharedOpenings(whole, questions);
  const contents = pairs.map(({ texts, question }, at) => {
    return { texts, answer: 0, question: withPassage(table.rows[at]!, mapping, questions?.[at] ?? question) };
  });
  const shared = pairs.some(({ question }) => question !== undefined)
    ? 'the messages that both share'
    : undefined;
  const [passage, question] = [mapping.passageKey, questionKey ?? shared];
  const described = describedBy({ right: rightKey, wrong: wrongKey, passage, question });
  return { shape: 'paired', mapping, described, fields: [], classes: [], contents, warnings: [] };
}

/** Packed rows with a spare marker, or with more options than is usual, may have been cut in the wrong place. */
function packingWarnings(options: readonly Options[]): Warning[] {
  if (!options.some(({ uncertain }) => uncertain !== undefined)) return [];
  const usual = commonest(options.map(({ texts }) => texts.length))!;
  const rows = options.flatMap(({ texts, uncertain }, at) =>
    uncertain || texts.length > usual ? at + 1 : [],
  );
  const message = `The packed options of ${countOf(rows.length, 'row')} could be cut in another way (row ${listSome(rows)}). Check them, or give the options as a list.`;
  return warningsFrom({ uncertain_options: rows.length > 0 && message });
}

function haveSameOptions(contents: readonly Content[]): boolean {
  const keysOf = ({ texts }: Content): string =>
    JSON.stringify(texts.map((text) => canonicalLabel(text) ?? '').sort(compareText));
  if (contents.length < 2) return false;
  const first = keysOf(contents[0]!);
  return contents.every((content) => keysOf(content) === first);
}

/** With the same options in every row, only the question can give the answer away. */
function asLabelled(table: Table, choice: ShapedTable, answers: Column): ShapedTable {
  const { mapping, contents } = choice;
  if (!contents.some((content) => 'texts' in content && content.question !== undefined)) {
    const [questionKey, ...rivals] = findProse(table, [...mapping.choicesKey!, mapping.answerKey]);
    if (questionKey !== undefined && rivals.length === 0)
      return readChoice(table, { ...mapping, questionKey }, answers);
    const message = `Every row has the same options, so only the question can be read. Name it with ${optionName('questionKey')}.`;
    refuse('missing_question', message, { file: table.file, option: 'questionKey' });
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
      'texts' in content
        ? { texts: [content.question ?? ''], answer: indexes[position]!, asChoice: content }
        : content,
    ),
  };
}

/** The right option is the text of its own column. */
function answersInColumn(table: Table, key: string, options: readonly Options[]): AnswerKey {
  const indexes = Int32Array.from(listCells(table, key), (cell, row) => {
    const [right, ...others] = textsIn(cell);
    return others.length > 0 ? -1 : options[row]!.texts.indexOf(textOf(right));
  });
  return { indexes, by: 'text', described: "the option's text" };
}

/** Each row's question, without the options where it repeats them. */
function questionsOf(table: Table, mapping: Mapping, options: readonly Options[]): string[] | undefined {
  if (mapping.questionKey === undefined) return undefined;
  const questions = columnOf(table, mapping.questionKey).cells.map(textOf);
  const cut = promptCutter(spread(questions));
  const stemOf = (row: number): string | undefined => {
    const found = cut(questions[row]!);
    return found && found.texts[0] === options[row]!.texts[0]?.trim() ? found.stem : undefined;
  };
  const repeats = mostly(spread([...questions.keys()]), (row) => stemOf(row) !== undefined);
  return repeats ? questions.map((question, row) => stemOf(row) ?? question) : questions;
}

export function readChoice(table: Table, mapping: Mapping, answers: Column): ShapedTable {
  const keys = mapping.choicesKey!;
  const { options, layout } = readOptions(table, mapping);
  const answerBase = mapping.answerBase ?? (classNamesAt(table, answers) && 0);
  const { indexes, described, base } = hasRightColumn(mapping)
    ? answersInColumn(table, mapping.answerKey!, options)
    : readAnswers(answers, options, { ...mapping, answerBase });
  const isPackedInQuestion =
    keys.length === 1 && (mapping.questionKey ?? keys[0]) === keys[0] && options.some(({ stem }) => stem);
  const questions = isPackedInQuestion
    ? options.map(({ stem }) => stem ?? '')
    : questionsOf(table, mapping, options);

  const contents = options.map(({ texts }, position): Content | Fault => {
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
      const message = `The answer ${quote(cell)} ${problem}.`;
      return { code: 'bad_answer', file: answers.file, column: answers.key, message };
    }
    return { texts, answer, question: withPassage(table.rows[position]!, mapping, questions?.[position]) };
  });

  const choice: ShapedTable = {
    shape: 'choice',
    mapping: { ...mapping, answerBase: base ?? mapping.answerBase },
    described: describedBy({
      passage: mapping.passageKey,
      question: mapping.questionKey ?? (isPackedInQuestion ? `${keys[0]!}, before the options` : undefined),
      options: layout,
      answer: `${sourceOf(answers)}, as ${described}`,
    }),
    fields: [],
    classes: [],
    contents,
    warnings: packingWarnings(options),
  };
  if (haveSameOptions(contents.filter((content) => 'texts' in content)))
    return asLabelled(table, choice, answers);
  if (mapping.positiveLabel !== undefined)
    conflict(`${optionName('positiveLabel')} is for labelled texts, and this is multiple choice.`);
  return choice;
}
