import { InputError, listSome, quote, type Table } from '@floor/core';
import { readAnswers } from './answers.js';
import { type Column, columnOf, findKey, findKeys } from './cells.js';
import {
  findLabels,
  findOptions,
  findPackedQuestion,
  findPairs,
  findProse,
  findQuestion,
  findTexts,
} from './find-columns.js';
import { ambiguity, checkFlags } from './flags.js';
import type { Mapping } from './mapping.js';
import { ANSWER_NAMES, LABEL_NAMES } from './names.js';
import { readOptions } from './options.js';

/** Of several columns named like answers, those that point at options and disagree with each other. */
function rivalAnswers(table: Table, choicesKey: string[], keys: string[], base?: 0 | 1): string[] {
  if (keys.length < 2) return keys;
  const { options } = readOptions(table, choicesKey);
  const rivals: { key: string; indexes?: Int32Array }[] = [];
  for (const key of keys) {
    try {
      const { indexes } = readAnswers(columnOf(table, key), options, base);
      const agrees = (other?: Int32Array): boolean =>
        other?.every((index, row) => index === indexes[row] || index < 0 || indexes[row]! < 0) ?? false;
      const isRead = 2 * indexes.filter((index) => index >= 0).length > indexes.length;
      if (isRead && !rivals.some((rival) => agrees(rival.indexes))) rivals.push({ key, indexes });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      rivals.push({ key });
    }
  }
  return rivals.length > 0 ? rivals.map(({ key }) => key) : keys.slice(0, 1);
}

function choiceReadings(table: Table, flags: Mapping, labels?: Column): Mapping[] {
  const usual = findKeys(table, ANSWER_NAMES);
  // --label-key may name the answer of a multiple-choice set, but any other column asks for a labelled one.
  if (flags.labelKey !== undefined && !flags.choicesKey && !usual.includes(flags.labelKey)) return [];
  const named = flags.answerKey ?? flags.labelKey;
  const answerKeys = named === undefined ? usual : [named];

  const layouts = flags.choicesKey ? [flags.choicesKey] : findOptions(table);
  if (layouts.length === 0) {
    const columns = labels ? [labels] : answerKeys.map((key) => columnOf(table, key));
    const packed = columns
      .map((column) => findPackedQuestion(table, column, flags.questionKey))
      .find(Boolean);
    if (packed !== undefined) layouts.push([packed]);
  }
  return layouts.flatMap((choicesKey) => {
    if (labels) return [{ choicesKey }];
    const free = answerKeys.filter((key) => key === named || !choicesKey.includes(key));
    return rivalAnswers(table, choicesKey, free, flags.answerBase).map((answerKey) => ({
      choicesKey,
      answerKey,
    }));
  });
}

function labelledReadings(table: Table, flags: Mapping, labels?: Column): Mapping[] {
  const named = flags.labelKey ?? flags.answerKey;
  const labelKeys =
    labels || named !== undefined ? [named] : findLabels(table, [...(flags.textKey ?? []), flags.idKey]);
  return labelKeys.flatMap((labelKey) => {
    const given = flags.textKey ?? (flags.questionKey === undefined ? undefined : [flags.questionKey]);
    if (given) return [{ textKey: given, labelKey }];
    const taken = [labelKey, flags.stratumKey, flags.idKey];
    const usual = findTexts(table, taken);
    const choices = usual.length > 0 ? [usual] : findProse(table, taken).map((key) => [key]);
    return choices.map((textKey) => ({ textKey, labelKey }));
  });
}

/** Every way to read the table that agrees with the flags. */
function readingsOf(table: Table, flags: Mapping, labels?: Column): Mapping[] {
  if (flags.rightKey !== undefined || flags.wrongKey !== undefined) return findPairs(table, flags);
  if (flags.textKey) return labelledReadings(table, flags, labels);

  const choice = choiceReadings(table, flags, labels);
  if (flags.choicesKey || flags.answerBase !== undefined) return choice;
  const isPlainlyLabelled = (reading: Mapping): boolean =>
    reading.labelKey !== undefined && findKeys(table, LABEL_NAMES).includes(reading.labelKey);
  const mayBePaired = !labels && (flags.labelKey ?? flags.answerKey ?? flags.positiveLabel) === undefined;
  const paired = mayBePaired ? findPairs(table, flags) : [];
  if (choice.length === 0) {
    const labelled = labelledReadings(table, flags, labels);
    return [...paired, ...labelled.filter((reading) => paired.length === 0 || isPlainlyLabelled(reading))];
  }

  // Beside options, a question and a label are one multiple-choice set. Only "text" and a label rival that.
  const text = findKey(table, 'text');
  const isRival =
    text !== undefined &&
    (flags.answerKey ?? flags.questionKey) === undefined &&
    !choice.some(({ choicesKey }) => choicesKey?.includes(text));
  const labelled = isRival ? labelledReadings(table, flags, labels).filter(isPlainlyLabelled) : [];
  return flags.labelKey !== undefined && labelled.length > 0 ? labelled : [...paired, ...choice, ...labelled];
}

function unrecognised(table: Table, flags: Mapping, labels?: Column): InputError {
  const remedy = (): string => {
    if (flags.rightKey !== undefined) return 'Name the wrong text with --wrong-key.';
    if (flags.wrongKey !== undefined) return 'Name the right text with --right-key.';
    if (flags.textKey) return 'Name the label with --label-key, or give --labels-file.';
    if (flags.choicesKey ?? (flags.labelKey === undefined && findOptions(table).length > 0)) {
      return 'There are options but no answers. Name them with --answer-key, or give --labels-file.';
    }
    if (labels ?? flags.labelKey ?? flags.answerKey) {
      return 'Name the text with --text-key, or the options with --choices-key.';
    }
    return 'Give --text-key and --label-key for labelled texts, --right-key and --wrong-key for pairs, or --choices-key and --answer-key for multiple choice. If the first row is data, add --no-header.';
  };
  return new InputError({
    code: 'unrecognised_columns',
    file: table.file,
    message: `The columns ${listSome(table.columns.map(quote), 20)} do not say how to read it. ${remedy()}`,
  });
}

/** Completes a mapping from the column names, or says which flags would. */
export function recognise(table: Table, given: Mapping, labels?: Column): Mapping {
  const flags = checkFlags(table, given, labels !== undefined);
  const readings = readingsOf(table, flags, labels);
  if (readings.length > 1) throw ambiguity(table, readings);
  const reading = readings[0];
  if (!reading) throw unrecognised(table, flags, labels);

  const mapping: Mapping = { ...flags, labelKey: undefined, answerKey: undefined, ...reading };
  if (mapping.rightKey !== undefined) mapping.stratumKey ??= findKey(table, 'cat');
  if (mapping.textKey) mapping.questionKey = undefined;
  else
    mapping.questionKey ??= findQuestion(table, [
      ...(mapping.choicesKey ?? []),
      mapping.answerKey,
      mapping.rightKey,
      mapping.wrongKey,
    ]);
  return mapping;
}
