import { flagOf, InputError, quote, type Table } from '@floor/core';
import { requireKey } from './cells.js';
import type { Mapping } from './mapping.js';

type Name = keyof Mapping;

const SINGLE_KEYS = [
  'labelKey',
  'rightKey',
  'wrongKey',
  'answerKey',
  'questionKey',
  'stratumKey',
  'groupKey',
  'idKey',
] as const;
const LIST_KEYS = ['textKey', 'choicesKey'] as const;

/** Flags of the first list cannot go with flags of the second. */
const CONFLICTS: [Name[], Name[]][] = [
  [
    ['rightKey', 'wrongKey'],
    ['textKey', 'labelKey', 'positiveLabel', 'choicesKey', 'answerKey', 'answerBase'],
  ],
  [['textKey'], ['choicesKey', 'answerBase', 'questionKey']],
  [['labelKey'], ['answerKey']],
];

export const conflict = (message: string): InputError =>
  new InputError({ code: 'conflicting_flags', message });

/** The user's own mapping, checked, and with each column in the table's spelling. */
export function checkFlags(table: Table, given: Mapping, hasLabelsFile: boolean): Mapping {
  const mapping: Mapping = { ...given, textKey: undefined, choicesKey: undefined };
  for (const name of SINGLE_KEYS) {
    if (given[name] !== undefined) mapping[name] = requireKey(table, given[name], flagOf(name));
  }
  for (const name of LIST_KEYS) {
    if (given[name]?.length) mapping[name] = given[name].map((key) => requireKey(table, key, flagOf(name)));
  }

  const firstGiven = (names: Name[]): Name | undefined => names.find((name) => mapping[name] !== undefined);
  for (const lists of CONFLICTS) {
    const [one, other] = lists.map(firstGiven);
    if (one && other)
      throw conflict(`${flagOf(one)} and ${flagOf(other)} describe different shapes. Give one of them.`);
  }
  const needless = hasLabelsFile && firstGiven(['labelKey', 'answerKey', 'rightKey', 'wrongKey']);
  if (needless)
    throw conflict(`--labels-file and ${flagOf(needless)} both say what is right. Give one of them.`);

  const { textKey = [], choicesKey = [], labelKey, rightKey, wrongKey } = mapping;
  const keys = [...textKey, ...choicesKey, labelKey, rightKey, wrongKey].filter((key) => key !== undefined);
  const twice = keys.find((key, at) => keys.indexOf(key) !== at);
  if (twice !== undefined) throw conflict(`The column ${quote(twice)} is named twice.`);
  return mapping;
}

/** An error that lists the possible readings, each as the flags that choose it. */
export function ambiguity(table: Table, readings: readonly Mapping[]): InputError {
  const word = (key: unknown): string => (/^[\w.-]+$/.test(String(key)) ? String(key) : JSON.stringify(key));
  const asFlags = (reading: Mapping): string =>
    Object.entries(reading)
      .flatMap(([name, keys]: [string, unknown]) =>
        [keys ?? []].flat().map((key) => `${flagOf(name)} ${word(key)}`),
      )
      .join(' ');
  return new InputError({
    code: 'ambiguous_columns',
    file: table.file,
    message: `The columns can be read in ${readings.length} ways. Choose one: ${readings.map(asFlags).join('; or ')}`,
  });
}
