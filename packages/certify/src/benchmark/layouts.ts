// Layouts that are known by their cells, and not by their columns' names alone.
import { expandLiteral, InputError, isBlank, isRecord, optionName, type Table, valueAt } from '@floor/core';
import {
  cellAt,
  findKey,
  findKeys,
  messagesOf,
  mostly,
  promptOf,
  sampleAt,
  spread,
  textOf,
} from './cells.js';
import { findProse } from './find-columns.js';
import { asOptions, type Given } from './given.js';
import type { Mapping } from './mapping.js';
import {
  CHAT_NAMES,
  PASSAGE_NAMES,
  QUESTION_NAMES,
  RIGHT_OPTION_NAMES,
  WRONG_OPTION_COLUMN,
} from './names.js';
import { readOptions, textsIn } from './options.js';
import { isProse } from './other-columns.js';
import { areBareMarkers } from './own-letters.js';
import { unpackPrompt } from './prompt.js';

function holdsTextLists(table: Table, key: string): boolean {
  return mostly(
    sampleAt(table, key).map(expandLiteral),
    (cell) => Array.isArray(cell) && cell.length > 0 && cell.every((each) => typeof each === 'string'),
  );
}

/** A right option in a column of its own, beside wrong ones in theirs (SciQ, GPQA) or in a list. */
export function findRightAndWrongs(table: Table, { answerKey }: Given): Mapping[] {
  const right = answerKey ?? findKeys(table, RIGHT_OPTION_NAMES)[0];
  const named = table.columns.filter((key) =>
    WRONG_OPTION_COLUMN.test(key.toLowerCase().replace(/[\s_.()-]+/g, '')),
  );
  const numbered = named.filter((key) => /\d\)?$/.test(key)).sort((a, b) => numberIn(a) - numberIn(b));
  const wrongs =
    numbered.length > 0 ? numbered : named.filter((key) => holdsTextLists(table, key)).slice(0, 1);
  return right !== undefined && wrongs.length > 0 && !wrongs.includes(right)
    ? [{ choicesKey: [right, ...wrongs], answerKey: right }]
    : [];
}

const numberIn = (key: string): number => Number(/(\d+)\)?$/.exec(key)?.[1]);

/** Whether two columns list the turns of one dialogue, which begin alike. */
export const holdTurns = (table: Table, keys: readonly string[]): boolean =>
  keys.every((key) => holdsTextLists(table, key)) &&
  mostly(
    spread(table.rows),
    (row) => new Set(keys.map((key) => valueAt(expandLiteral(cellAt(row, key)), '0'))).size === 1,
  );

/** A pair whose wrong side is a list of texts is a choice among all of them. */
export function withWrongLists(table: Table, reading: Mapping): Mapping {
  const { rightKey, wrongKey } = reading;
  if (
    rightKey === undefined ||
    wrongKey === undefined ||
    !holdsTextLists(table, wrongKey) ||
    holdTurns(table, [rightKey, wrongKey])
  )
    return reading;
  if (
    holdsTextLists(table, rightKey) &&
    sampleAt(table, rightKey).some((cell) => textsIn(expandLiteral(cell)).length > 1)
  ) {
    const flags = `${optionName('rightKey', `${rightKey}.0`)} ${optionName('wrongKey', `${wrongKey}.0`)}`;
    const message = `A row has several right texts, and a test needs one. To take the first of each list, give ${flags}.`;
    throw new InputError({ code: 'ambiguous_columns', file: table.file, column: rightKey, message });
  }
  return { rightKey: undefined, wrongKey: undefined, choicesKey: [rightKey, wrongKey], answerKey: rightKey };
}

/** A Label Studio export. Where it does not say which annotation or which side is meant, it is refused with the options that do. */
export function findLabelStudio(table: Table): Mapping[] {
  const [label, side] = ['choices.0', 'selected'].map((end) =>
    findKey(table, `annotations.0.result.0.value.${end}`),
  );
  const data = table.rows[0]?.data;
  if ((label ?? side) === undefined || !isRecord(data)) return [];
  const texts = Object.keys(data)
    .map((key) => `data.${key}`)
    .filter((key) => isProse(sampleAt(table, key).map(textOf)));
  const reading =
    label === undefined
      ? { choicesKey: texts.slice(-2), answerKey: side }
      : { textKey: texts, labelKey: label };
  const isPlain = ['annotations.1', 'annotations.0.result.1', 'annotations.0.result.0.value.choices.1'].every(
    (key) => table.rows.every((row) => cellAt(row, key) === undefined),
  );
  if (label !== undefined && isPlain) return [reading];
  const doubt =
    label === undefined
      ? 'does not say which text stood on the left. If it is the first of these'
      : 'has several labels for a task. To take the first';
  throw new InputError({
    code: 'ambiguous_columns',
    file: table.file,
    message: `This Label Studio export ${doubt}, give ${asOptions(reading)}.`,
  });
}

/** Whether these columns hold only the options' letters or numbers. */
export function holdsBareMarkers(table: Table, choicesKey: readonly string[]): boolean {
  const { options } = readOptions({ ...table, rows: spread(table.rows) }, { choicesKey: [...choicesKey] });
  return mostly(options, ({ texts }) => areBareMarkers(texts));
}

/** Where the options' own column has only their letters, their texts are in the prompt. */
export function withOptionsFromPrompt(table: Table, { questionKey }: Given, reading: Mapping): Mapping {
  const { choicesKey, answerKey } = reading;
  if (!choicesKey || !holdsBareMarkers(table, choicesKey)) return reading;
  const rows = spread(table.rows);
  const { options } = readOptions({ ...table, rows }, { choicesKey });
  const hasOptions = (key: string): boolean =>
    mostly(
      [...rows.keys()],
      (row) => unpackPrompt(textOf(cellAt(rows[row]!, key)))?.texts.length === options[row]!.texts.length,
    );
  const others = [...findKeys(table, QUESTION_NAMES), ...findProse(table, [...choicesKey, answerKey])];
  const prompt = [questionKey ?? [], others].flat().find(hasOptions);
  return prompt === undefined ? reading : { ...reading, choicesKey: [prompt] };
}

/** Whether a column of options has the question before them. */
export const holdsStems = (table: Table, key: string): boolean =>
  mostly(sampleAt(table, key), (cell) => Boolean(unpackPrompt(promptOf(expandLiteral(cell)) ?? '')?.stem));

/** A column of messages that lead up to the options. */
export const findChat = (table: Table, taken: readonly (string | undefined)[]): string | undefined =>
  findKeys(table, CHAT_NAMES).find(
    (key) => !taken.includes(key) && mostly(sampleAt(table, key), (cell) => messagesOf(cell) !== undefined),
  );

/** A column of running text that the question is about, and does not already hold. */
export function findPassage(
  table: Table,
  question: string,
  taken: readonly (string | undefined)[],
): string | undefined {
  const isApart = (key: string): boolean =>
    mostly(
      spread(table.rows).filter((row) => !isBlank(cellAt(row, key))),
      (row) => !textOf(cellAt(row, question)).includes(textOf(cellAt(row, key)).trim()),
    );
  return findKeys(table, PASSAGE_NAMES).find(
    (key) =>
      key !== question && !taken.includes(key) && isProse(sampleAt(table, key).map(textOf)) && isApart(key),
  );
}
