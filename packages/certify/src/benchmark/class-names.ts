import {
  countOf,
  isBlank,
  optionName,
  quote,
  refuse,
  type Table,
  toNumber,
  withThousands,
} from '@floor/core';
import { type Column, columnOf, findKeys } from './cells.js';
import { ANSWER_NAMES, LABEL_NAMES } from './names.js';

/** Hugging Face writes -1, or nothing, in the place of a label that is kept back. */
const isWithheld = (cell: unknown): boolean => isBlank(cell) || toNumber(cell) === -1;

/** Whether the columns that are named like labels or answers hold any, as a hidden test split's do not. @internal */
export function labelStatus(table: Table): 'shown' | 'hidden' | 'absent' {
  const names = [...LABEL_NAMES, ...ANSWER_NAMES].filter((name) => name !== 'key');
  const usual = findKeys(table, ['label', 'answer', 'answer_key']).slice(0, 1);
  const keys = usual.length > 0 ? usual : findKeys(table, names);
  if (keys.length === 0) return 'absent';
  return keys.every((key) => columnOf(table, key).cells.every(isWithheld)) ? 'hidden' : 'shown';
}

export function refuseHiddenSplit({ file, key, cells }: Column, isChoice: boolean): void {
  if (!cells.every(isWithheld)) return;
  const areBlank = cells.every(isBlank);
  const [ifBlank, ifNot] = isChoice ? ['missing_answer', 'bad_answer'] : ['missing_label', 'one_class'];
  const message = `This is a hidden test split: the label is ${areBlank ? 'blank' : '-1'} in ${withThousands(cells.length)} of ${countOf(cells.length, 'row')}. Give the validation split, or the labels with ${optionName('labelsFile')}.`;
  refuse(areBlank ? ifBlank : ifNot, message, { file, column: key });
}

/** The names that the file gives a column's classes, if it gives any. */
export const classNamesAt = ({ classNames = {} }: Table, { key }: Column): readonly string[] | undefined =>
  key !== undefined && Object.hasOwn(classNames, key) ? classNames[key] : undefined;

/** A column of class numbers, in which one that has no name, such as -1, is no label. */
export function withNamedOnly(column: Column, names: readonly string[]): Column {
  const isName = (cell: unknown): cell is string => typeof cell === 'string' && names.includes(cell);
  const numberOf = (cell: unknown): unknown =>
    isName(cell) && toNumber(cell) === undefined ? names.indexOf(cell) : cell;
  const cells = column.cells.map(numberOf).map((cell, position) => {
    if (isWithheld(cell)) return null;
    if (names[toNumber(cell) ?? -1] !== undefined) return cell;
    const message = `The label ${quote(cell)} is none of the ${names.length} classes that the data set names.`;
    refuse('unknown_class', message, { file: column.file, row: position + 1, column: column.key });
  });
  return { ...column, cells };
}
