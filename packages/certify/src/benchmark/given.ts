import { InputError, optionName, quote, readRoles, type Table } from '@floor/core';
import { findKey, requireKey } from './cells.js';
import { type Mapping, ROLES } from './mapping.js';

type Name = keyof Mapping;

/** What the user said of the columns, in the table's spelling. */
export interface Given extends Mapping {
  /** The options that were given as `none`. */
  declined: readonly Name[];
}

const SINGLE_KEYS = Object.keys(ROLES).map((role) => `${role}Key` as `${keyof typeof ROLES}Key`);
const LIST_KEYS = ['textKey', 'choicesKey'] as const;

/** Options of the first list cannot go with options of the second. */
const CONFLICTS: [Name[], Name[]][] = [
  [
    ['rightKey', 'wrongKey'],
    ['textKey', 'labelKey', 'positiveLabel', 'choicesKey', 'answerKey', 'answerBase'],
  ],
  [['textKey'], ['choicesKey', 'answerBase', 'questionKey', 'passageKey']],
  [['labelKey'], ['answerKey']],
];

export const conflict = (message: string): InputError =>
  new InputError({ code: 'conflicting_flags', message });

function findGiven(table: Table, asked: Mapping): Given {
  // A path into an object that a cell spells out counts as a column too.
  const paths = SINGLE_KEYS.flatMap((key) => findKey(table, asked[key] ?? '') ?? []);
  const { columns } = readRoles(
    { ...table, columns: [...new Set([...table.columns, ...paths])] },
    ROLES,
    asked,
  );
  const mapping: Mapping = { ...asked };
  for (const [role, column] of Object.entries(columns)) Object.assign(mapping, { [`${role}Key`]: column });
  for (const key of LIST_KEYS) {
    const names = asked[key]?.filter((name) => name !== 'none' || table.columns.includes(name)) ?? [];
    mapping[key] = names.length > 0 ? names.map((name) => requireKey(table, name, key)) : undefined;
  }
  const declined = [...SINGLE_KEYS, ...LIST_KEYS].filter(
    (key) => asked[key]?.length && mapping[key] === undefined,
  );
  return { ...mapping, declined };
}

/** The user's own mapping, checked. */
export function checkGiven(table: Table, asked: Mapping, hasLabelsFile: boolean): Given {
  const given = findGiven(table, asked);
  const firstGiven = (names: Name[]): Name | undefined => names.find((name) => given[name] !== undefined);
  for (const lists of CONFLICTS) {
    const [one, other] = lists.map(firstGiven);
    if (one && other)
      throw conflict(
        `${optionName(one)} and ${optionName(other)} describe different shapes. Give one of them.`,
      );
  }
  const needless = hasLabelsFile && firstGiven(['labelKey', 'answerKey', 'rightKey', 'wrongKey']);
  if (needless) {
    throw conflict(
      `${optionName('labelsFile')} and ${optionName(needless)} both say what is right. Give one of them.`,
    );
  }

  const { textKey = [], choicesKey = [], labelKey, rightKey, wrongKey } = given;
  const keys = [...textKey, ...choicesKey, labelKey, rightKey, wrongKey].filter((key) => key !== undefined);
  const twice = keys.find((key, at) => keys.indexOf(key) !== at);
  if (twice !== undefined) throw conflict(`The column ${quote(twice)} is named twice.`);
  return given;
}

/** A reading as the options that choose it. */
export const asOptions = (reading: Mapping): string =>
  Object.entries<string[] | string | number | boolean | undefined>(reading)
    .flatMap(([name, keys]) => [keys ?? []].flat().map((key) => optionName(name, key)))
    .join(' ');

/** An error that lists the possible readings, each as the options that choose it. */
export function ambiguity(table: Table, readings: readonly Mapping[]): InputError {
  return new InputError({
    code: 'ambiguous_columns',
    file: table.file,
    message: `The columns can be read in ${readings.length} ways. Choose one: ${readings.map(asOptions).join('; or ')}`,
  });
}
