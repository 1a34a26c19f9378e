import { optionName, quote, readRoles, refuse, type Table } from '@floor/core';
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

export const conflict = (message: string): never => refuse('conflicting_flags', message);

function findGiven(table: Table, asked: Mapping): Given {
  // A path into an object that a cell spells out counts as a column too.
  const paths = SINGLE_KEYS.flatMap((key) => findKey(table, asked[key] ?? '') ?? []);
  const withPaths = { ...table, columns: [...new Set([...table.columns, ...paths])] };
  const { columns } = readRoles(withPaths, ROLES, asked);
  const mapping: Mapping = { ...asked };
  for (const [role, column] of Object.entries(columns)) Object.assign(mapping, { [`${role}Key`]: column });
  for (const key of LIST_KEYS) {
    const names = asked[key]?.filter((name) => name !== 'none' || table.columns.includes(name)) ?? [];
    mapping[key] = names.length > 0 ? names.map((name) => requireKey(table, name, key)) : undefined;
  }
  const isDeclined = (key: Name & `${string}Key`): unknown =>
    asked[key]?.length && mapping[key] === undefined;
  return { ...mapping, declined: [...SINGLE_KEYS, ...LIST_KEYS].filter(isDeclined) };
}

/** The user's own mapping, checked. */
export function checkGiven(table: Table, asked: Mapping, hasLabelsFile: boolean): Given {
  const given = findGiven(table, asked);
  const firstGiven = (names: Name[]): Name | undefined => names.find((name) => given[name] !== undefined);
  for (const lists of CONFLICTS) {
    const [one, other] = lists.map(firstGiven);
    if (one && other)
      conflict(`${optionName(one)} and ${optionName(other)} describe different shapes. Give one of them.`);
  }
  const needless = hasLabelsFile && firstGiven(['labelKey', 'answerKey', 'rightKey', 'wrongKey']);
  if (needless)
    conflict(
      `${optionName('labelsFile')} and ${optionName(needless)} both say what is right. Give one of them.`,
    );

  const { textKey = [], choicesKey = [], labelKey, rightKey, wrongKey } = given;
  const keys = [...textKey, ...choicesKey, labelKey, rightKey, wrongKey].filter((key) => key !== undefined);
  const twice = keys.find((key, at) => keys.indexOf(key) !== at);
  if (twice !== undefined) conflict(`The column ${quote(twice)} is named twice.`);
  return given;
}

/** A reading as the options that choose it. */
export const asOptions = (reading: Mapping): string =>
  Object.entries<string[] | string | number | boolean | undefined>(reading)
    .flatMap(([name, keys]) => [keys ?? []].flat().map((key) => optionName(name, key)))
    .join(' ');
