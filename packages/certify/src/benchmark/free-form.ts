import { countBy, isBlank, refuse, shellWord, type Table } from '@floor/core';
import { columnOf, findKeys, requireKey, textOf } from './cells.js';
import { findQuestion } from './find-columns.js';
import { findPassage } from './layouts.js';
import type { Mapping } from './mapping.js';
import { FREE_FORM_NAMES, LABEL_NAMES } from './names.js';

type FreeColumns = Record<'question' | 'answer', string> & { passage: string | undefined };

/** With no more different answers than this they are classes, unless the rows are as few. */
const FEW_ANSWERS = 10;

/** The columns of a table of questions whose answers are no classes: they are many, and often given only once. */
export function freeColumns(table: Table, given: Mapping): FreeColumns | undefined {
  const named = (key: string | undefined, option: string): string | undefined =>
    key === undefined || key === 'none' ? undefined : requireKey(table, key, option);
  if (given.rightKey ?? given.choicesKey ?? given.positiveLabel) return undefined;
  const labelNames = LABEL_NAMES.filter((name) => !FREE_FORM_NAMES.includes(name));
  const hasLabel = findKeys(table, labelNames).length > 0;
  const answer =
    named(given.answerKey, 'answerKey') ??
    findKeys(table, FREE_FORM_NAMES).find((key) =>
      given.labelKey === undefined ? !hasLabel : key === given.labelKey,
    );
  const question =
    named(given.questionKey, 'questionKey') ??
    named(given.textKey?.at(-1), 'textKey') ??
    findQuestion(table, [answer]) ??
    findKeys(table, ['problem_statement', 'description'])[0];
  if (answer === undefined || question === undefined) return undefined;
  const filled = columnOf(table, answer).cells.filter((cell) => !isBlank(cell));
  const counts = [...countBy(filled, textOf).values()];
  const areFew = counts.length <= Math.min(FEW_ANSWERS, table.rows.length / 2);
  if (areFew || 5 * counts.filter((count) => count === 1).length < counts.length) return undefined;
  const passage =
    given.passageKey === undefined
      ? findPassage(table, question, [answer])
      : named(given.passageKey, 'passageKey');
  return { question, passage, answer };
}

/** Refuses a table of free answers, if this is one. */
export function refuseFreeForm(table: Table, code: string, given: Mapping): void {
  const keys = freeColumns(table, given);
  if (!keys) return;
  const line = `floor audit ${shellWord(table.file)} --question-key ${shellWord(keys.question)} --answer-key ${shellWord(keys.answer)}`;
  const message = `These are free answers, not classes or options, so there is nothing to select or repair. To see what they give away, run: ${line}`;
  refuse(code, message, { file: table.file, column: keys.answer });
}
