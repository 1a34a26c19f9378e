import { listSome, optionName, quote, refuse, type Table, unlessRefused } from '@floor/core';
import { readAnswers } from './answers.js';
import { type Column, columnOf, findKey, findKeys, mostly } from './cells.js';
import {
  findLabels,
  findOptions,
  findPackedQuestion,
  findPairs,
  findProse,
  findQuestion,
  findTexts,
} from './find-columns.js';
import { refuseFreeForm } from './free-form.js';
import { asOptions, checkGiven, type Given } from './given.js';
import {
  findChat,
  findLabelStudio,
  findPassage,
  findRightAndWrongs,
  holdsBareMarkers,
  holdsStems,
  withOptionsFromPrompt,
  withWrongLists,
} from './layouts.js';
import type { Mapping } from './mapping.js';
import { COMMON_NAMES, LABEL_NAMES, RARER_NAMES, type ShapeNames } from './names.js';
import { readOptions } from './options.js';
import { findUnnamedOptions } from './unnamed-options.js';

const declines = ({ declined }: Given, ...keys: (keyof Mapping)[]): boolean =>
  keys.some((key) => declined.includes(key));

const areMostlyRead = (indexes: Int32Array): boolean => mostly([...indexes], (index) => index >= 0);

/** Of several columns named like answers, those that point at options and disagree with each other. */
function rivalAnswers(table: Table, choicesKey: string[], keys: string[], given: Given): string[] {
  if (keys.length < 2) return keys;
  const { options } = readOptions(table, { ...given, choicesKey });
  const rivals: { key: string; indexes?: Int32Array }[] = [];
  for (const key of keys) {
    const indexes = unlessRefused(() => readAnswers(columnOf(table, key), options, given))?.indexes;
    const agrees = (rival: (typeof rivals)[number]): unknown =>
      rival.indexes?.every((index, row) => index === indexes![row] || index < 0 || indexes![row]! < 0);
    if (!indexes || (areMostlyRead(indexes) && !rivals.some(agrees))) rivals.push({ key, indexes });
  }
  return rivals.length > 0 ? rivals.map(({ key }) => key) : keys.slice(0, 1);
}

function choiceReadings(table: Table, given: Given, names: ShapeNames, labels?: Column): Mapping[] {
  if (declines(given, 'choicesKey', 'answerKey')) return [];
  const usual = findKeys(table, names.answers);
  // `labelKey` may name the answer of a multiple-choice set, but any other column asks for a labelled one.
  if (given.labelKey !== undefined && !given.choicesKey && !usual.includes(given.labelKey)) return [];
  const named = given.answerKey ?? given.labelKey;
  const answerKeys = named === undefined ? usual : [named];

  const layouts = given.choicesKey ? [given.choicesKey] : findOptions(table, names);
  if (layouts.length === 0) {
    const columns = labels ? [labels] : answerKeys.map((key) => columnOf(table, key));
    const packed = columns.map((column) => findPackedQuestion(table, column, given)).find(Boolean);
    if (packed !== undefined) layouts.push([packed]);
  }
  return layouts.flatMap((choicesKey) => {
    if (labels) return [{ choicesKey }];
    const free = answerKeys.filter((key) => key === named || !choicesKey.includes(key));
    return rivalAnswers(table, choicesKey, free, given).map((answerKey) => ({ choicesKey, answerKey }));
  });
}

function mayBePaired(given: Given, labels?: Column): boolean {
  const other = labels ?? given.labelKey ?? given.answerKey ?? given.positiveLabel;
  return other === undefined && !declines(given, 'rightKey', 'wrongKey');
}

function labelledReadings(table: Table, given: Given, labels?: Column): Mapping[] {
  if (declines(given, 'textKey', 'labelKey')) return [];
  const named = given.labelKey ?? given.answerKey;
  const labelKeys =
    labels || named !== undefined ? [named] : findLabels(table, [...(given.textKey ?? []), given.idKey]);
  return labelKeys.flatMap((labelKey) => {
    const texts = given.textKey ?? [given.passageKey, given.questionKey].filter((key) => key !== undefined);
    if (texts.length > 0) return [{ textKey: texts, labelKey }];
    const taken = [labelKey, given.stratumKey, given.idKey];
    const usual = findTexts(table, taken);
    const choices = usual.length > 0 ? [usual] : findProse(table, taken).map((key) => [key]);
    return choices.map((textKey) => ({ textKey, labelKey }));
  });
}

/** Every way to read the table, by the common names, that agrees with the options given. */
function commonReadings(table: Table, given: Given, labels?: Column): Mapping[] {
  if (given.rightKey !== undefined || given.wrongKey !== undefined)
    return findPairs(table, given, COMMON_NAMES);
  if (given.textKey) return labelledReadings(table, given, labels);

  const choice = choiceReadings(table, given, COMMON_NAMES, labels);
  if (given.choicesKey || given.answerBase !== undefined) return choice;
  const isPlainlyLabelled = (reading: Mapping): boolean =>
    reading.labelKey !== undefined && findKeys(table, LABEL_NAMES).includes(reading.labelKey);
  const paired = mayBePaired(given, labels) ? findPairs(table, given, COMMON_NAMES) : [];
  if (choice.length === 0) {
    const labelled = labelledReadings(table, given, labels);
    return [...paired, ...labelled.filter((reading) => paired.length === 0 || isPlainlyLabelled(reading))];
  }

  // Beside options, a question and a label are one multiple-choice set. Only "text" and a label rival that.
  const text = findKey(table, 'text');
  const isRival =
    text !== undefined &&
    (given.answerKey ?? given.questionKey) === undefined &&
    !choice.some(({ choicesKey }) => choicesKey?.includes(text));
  const labelled = isRival ? labelledReadings(table, given, labels).filter(isPlainlyLabelled) : [];
  return given.labelKey !== undefined && labelled.length > 0 ? labelled : [...paired, ...choice, ...labelled];
}

/** Whether most answers name an option. A list of `answers` that holds the answer's text is its other spellings. */
function pointsAtOptions(table: Table, mapping: Mapping, labels?: Column): boolean {
  const answers = labels ?? columnOf(table, mapping.answerKey!);
  const key = unlessRefused(() => readAnswers(answers, readOptions(table, mapping).options, mapping));
  const areAliases = /^answers$/i.test(mapping.choicesKey![0]!) && key?.by === 'text';
  return !key || (!areAliases && areMostlyRead(key.indexes));
}

/** Options that only their content shows, with the first column of answers that points at them. */
function unnamedReadings(table: Table, given: Given, labels?: Column): Mapping[] {
  if (given.choicesKey ?? declines(given, 'choicesKey', 'answerKey')) return [];
  const keys = given.answerKey === undefined ? findKeys(table, RARER_NAMES.answers) : [given.answerKey];
  const byAnswers = (labels ? [labels] : keys.map((key) => columnOf(table, key))).map((answers) =>
    findUnnamedOptions(table, answers)
      .map((key) => ({ choicesKey: [key], answerKey: answers.key }))
      .filter((reading) => pointsAtOptions(table, { ...given, ...reading }, labels)),
  );
  return byAnswers.find((readings) => readings.length > 0) ?? [];
}

/** The pairs and options that the common names miss. */
function rarerReadings(table: Table, given: Given, labels?: Column): Mapping[] {
  if (given.textKey ?? given.labelKey ?? given.positiveLabel) return [];
  const paired = mayBePaired(given, labels) && !given.choicesKey ? findPairs(table, given, RARER_NAMES) : [];
  if (paired.length > 0 || (given.rightKey ?? given.wrongKey) !== undefined) return paired;
  const choice = choiceReadings(table, given, RARER_NAMES, labels).filter((reading) =>
    pointsAtOptions(table, { ...given, ...reading }, labels),
  );
  const isNamed = (labels ?? given.choicesKey) !== undefined || declines(given, 'choicesKey', 'answerKey');
  const found = choice.length > 0 || isNamed ? choice : findRightAndWrongs(table, given);
  return found.length > 0 ? found : unnamedReadings(table, given, labels);
}

function readingsOf(table: Table, given: Given, labels?: Column): Mapping[] {
  const exported =
    (labels ?? given.labelKey ?? given.answerKey ?? given.rightKey) ? [] : findLabelStudio(table);
  if (exported.length > 0)
    return exported.map((reading) => ({ ...reading, ...(given.textKey && { textKey: given.textKey }) }));
  const common = commonReadings(table, given, labels);
  const rarer = common.every(({ textKey }) => textKey) ? rarerReadings(table, given, labels) : [];
  const all = rarer.length > 0 ? rarer : common;
  const worded = all.filter(({ choicesKey }) => !choicesKey || !holdsBareMarkers(table, choicesKey));
  return (worded.some(({ choicesKey }) => choicesKey) ? worded : all).map((reading) =>
    withOptionsFromPrompt(table, given, withWrongLists(table, reading)),
  );
}

/** What is left to name, where the options given show which shape is meant. */
function remedyFor(table: Table, given: Given, labels?: Column): string | undefined {
  const orFile = `or give ${optionName('labelsFile')}.`;
  if (given.rightKey !== undefined) return `Name the wrong text with ${optionName('wrongKey')}.`;
  if (given.wrongKey !== undefined) return `Name the right text with ${optionName('rightKey')}.`;
  if (given.textKey) return `Name the label with ${optionName('labelKey')}, ${orFile}`;
  if (given.choicesKey ?? (given.labelKey === undefined && findOptions(table, COMMON_NAMES).length > 0))
    return `There are options but no answers. Name them with ${optionName('answerKey')}, ${orFile}`;
  if (!(labels ?? given.labelKey ?? given.answerKey)) return undefined;
  return `Name the text with ${optionName('textKey')}, or the options with ${optionName('choicesKey')}.`;
}

function refuseUnrecognised(table: Table, given: Given, labels?: Column): never {
  const remedy = remedyFor(table, given, labels);
  if (remedy === undefined) refuseFreeForm(table, 'unrecognised_columns', given);
  const both = (one: string, other: string): string => `${optionName(one)} and ${optionName(other)}`;
  const headless =
    table.columns[0] === '1' ? '' : ` If the first row is data, add ${optionName('header', false)}.`;
  const anyShape = `Give ${both('textKey', 'labelKey')} for labelled texts, ${both('rightKey', 'wrongKey')} for pairs, or ${both('choicesKey', 'answerKey')} for multiple choice.${headless}`;
  const message = `The columns ${listSome(table.columns.map(quote), 20)} do not say how to read it. ${remedy ?? anyShape}`;
  refuse('unrecognised_columns', message, { file: table.file });
}

/** The question and the passage that go with a pair or with options. */
function findContext(table: Table, mapping: Given): Mapping {
  const { choicesKey = [], answerKey, rightKey, wrongKey, passageKey, stratumKey } = mapping;
  const taken = [...choicesKey, answerKey, rightKey, wrongKey, passageKey];
  const isPrompt = choicesKey.length === 1 && holdsStems(table, choicesKey[0]!);
  const found = (): string | undefined => findQuestion(table, taken) ?? findChat(table, taken);
  const questionKey = mapping.questionKey ?? (declines(mapping, 'questionKey') ? undefined : found());
  if (passageKey !== undefined || declines(mapping, 'passageKey')) return { questionKey };
  // Beside a prompt that holds its own question, a column such as `context` is the passage.
  if (isPrompt && mapping.questionKey === undefined) {
    const passage = findPassage(table, choicesKey[0]!, taken);
    if (passage !== undefined && passage === (questionKey ?? passage)) return { passageKey: passage };
  }
  if (questionKey === undefined) return {};
  return { questionKey, passageKey: findPassage(table, questionKey, [...taken, stratumKey]) };
}

/** Completes a mapping from the column names, or says which options would. */
export function recognise(table: Table, asked: Mapping, labels?: Column): Given {
  const given = checkGiven(table, asked, labels !== undefined);
  const readings = readingsOf(table, given, labels);
  const message = `The columns can be read in ${readings.length} ways. Choose one: ${readings.map(asOptions).join('; or ')}`;
  if (readings.length > 1) refuse('ambiguous_columns', message, { file: table.file });
  const reading = readings[0] ?? refuseUnrecognised(table, given, labels);

  const mapping: Given = { ...given, labelKey: undefined, answerKey: undefined, ...reading };
  if (mapping.rightKey !== undefined && !declines(given, 'stratumKey'))
    mapping.stratumKey ??= findKey(table, 'cat');
  if (mapping.textKey) return { ...mapping, questionKey: undefined, passageKey: undefined };
  return { ...mapping, ...findContext(table, mapping) };
}

/** Whether `readBenchmark` takes a table for pairs or multiple choice, so that its answers are no free text. @internal */
export const hasOptions = (table: Table, mapping: Mapping = {}): boolean =>
  unlessRefused(() => recognise(table, mapping).textKey === undefined) ?? false;
