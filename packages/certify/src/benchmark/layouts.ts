// Layouts that are known by their cells, and not by their columns' names alone.
import {
  expandLiteral,
  isBlank,
  isRecord,
  optionName,
  refuse,
  type Row,
  type Table,
  valueAt,
} from '@floor/core';
import {
  cellAt,
  findKey,
  findKeys,
  messagesOf,
  mostly,
  promptOf,
  sampleAt,
  spread,
  squeezed,
  type Taken,
  textOf,
} from './cells.js';
import { findProse, hasProseAt } from './find-columns.js';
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
import { areBareMarkers } from './own-letters.js';
import { unpackPrompt } from './prompt.js';

const isTextList = (cell: unknown): boolean =>
  Array.isArray(cell) && cell.length > 0 && cell.every((each) => typeof each === 'string');
const holdsTextLists = (table: Table, key: string): boolean =>
  mostly(sampleAt(table, key).map(expandLiteral), isTextList);

/** A right option in a column of its own, beside wrong ones in theirs (SciQ, GPQA) or in a list. */
export function findRightAndWrongs(table: Table, { answerKey }: Given): Mapping[] {
  const right = answerKey ?? findKeys(table, RIGHT_OPTION_NAMES)[0];
  const named = table.columns.filter((key) => WRONG_OPTION_COLUMN.test(squeezed(key)));
  const numbered = named.filter((key) => /\d\)?$/.test(key)).sort((a, b) => numberIn(a) - numberIn(b));
  const wrongs =
    numbered.length > 0 ? numbered : named.filter((key) => holdsTextLists(table, key)).slice(0, 1);
  return right !== undefined && wrongs.length > 0 && !wrongs.includes(right)
    ? [{ choicesKey: [right, ...wrongs], answerKey: right }]
    : [];
}

const numberIn = (key: string): number => Number(/(\d+)\)?$/.exec(key)?.[1]);

/** Whether two columns list the turns of one dialogue, which begin alike. */
export function holdTurns(table: Table, keys: readonly string[]): boolean {
  const openings = (row: Row): unknown[] => keys.map((key) => valueAt(expandLiteral(cellAt(row, key)), '0'));
  const beginAlike = (row: Row): boolean => new Set(openings(row)).size === 1;
  return keys.every((key) => holdsTextLists(table, key)) && mostly(spread(table.rows), beginAlike);
}

/** A pair whose wrong side is a list of texts is a choice among all of them. */
export function withWrongLists(table: Table, reading: Mapping): Mapping {
  const { rightKey, wrongKey } = reading;
  if (rightKey === undefined || wrongKey === undefined) return reading;
  if (!holdsTextLists(table, wrongKey) || holdTurns(table, [rightKey, wrongKey])) return reading;
  const hasSeveral = (cell: unknown): boolean => textsIn(expandLiteral(cell)).length > 1;
  if (holdsTextLists(table, rightKey) && sampleAt(table, rightKey).some(hasSeveral)) {
    const flags = `${optionName('rightKey', `${rightKey}.0`)} ${optionName('wrongKey', `${wrongKey}.0`)}`;
    const message = `A row has several right texts, and a test needs one. To take the first of each list, give ${flags}.`;
    refuse('ambiguous_columns', message, { file: table.file, column: rightKey });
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
  const texts = Object.keys(data).flatMap((key) => (hasProseAt(table, `data.${key}`) ? `data.${key}` : []));
  const reading = label
    ? { textKey: texts, labelKey: label }
    : { choicesKey: texts.slice(-2), answerKey: side };
  const isPlain = ['annotations.1', 'annotations.0.result.1', 'annotations.0.result.0.value.choices.1'].every(
    (key) => table.rows.every((row) => cellAt(row, key) === undefined),
  );
  if (label !== undefined && isPlain) return [reading];
  const doubt = label
    ? 'has several labels for a task. To take the first'
    : 'does not say which text stood on the left. If it is the first of these';
  const message = `This Label Studio export ${doubt}, give ${asOptions(reading)}.`;
  refuse('ambiguous_columns', message, { file: table.file });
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
  const optionsIn = (row: Row, key: string): number | undefined =>
    unpackPrompt(textOf(cellAt(row, key)))?.texts.length;
  const hasOptions = (key: string): boolean =>
    mostly([...rows.keys()], (at) => optionsIn(rows[at]!, key) === options[at]!.texts.length);
  const others = [...findKeys(table, QUESTION_NAMES), ...findProse(table, [...choicesKey, answerKey])];
  const prompt = [questionKey ?? [], others].flat().find(hasOptions);
  return prompt === undefined ? reading : { ...reading, choicesKey: [prompt] };
}

/** Whether a column of options has the question before them. */
export const holdsStems = (table: Table, key: string): boolean =>
  mostly(sampleAt(table, key), (cell) => unpackPrompt(promptOf(expandLiteral(cell)) ?? '')?.stem);

/** A column of messages that lead up to the options. */
export const findChat = (table: Table, taken: Taken): string | undefined =>
  findKeys(table, CHAT_NAMES, taken).find((key) => mostly(sampleAt(table, key), messagesOf));

/** A column of running text that the question is about, and does not already hold. */
export function findPassage(table: Table, question: string, taken: Taken): string | undefined {
  const isApart = (key: string): boolean =>
    mostly(
      spread(table.rows).filter((row) => !isBlank(cellAt(row, key))),
      (row) => !textOf(cellAt(row, question)).includes(textOf(cellAt(row, key)).trim()),
    );
  return findKeys(table, PASSAGE_NAMES, [question, ...taken]).find(
    (key) => hasProseAt(table, key) && isApart(key),
  );
}
