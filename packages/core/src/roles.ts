import { FaultList, quote } from './input-error.js';
import type { Warning } from './job.js';
import { optionName } from './option-name.js';
import { type Option, option } from './options.js';
import { findColumn, missingColumn, type Table } from './table.js';
import { listSome } from './text.js';

/** What a column can be to a job. The role `task` is set by the option `taskKey`. */
export interface Role {
  help: string;
  /** Its usual names, best first. The names of an inner list are equally likely, and two that fit are a question. */
  names: readonly (string | readonly string[])[];
  /** `unless none`: the column must be there, or the caller must say that there is none. */
  need?: 'required' | 'unless none';
  /** It may take, by a usual name, a column that has another role too. */
  shared?: boolean;
  /** Names that are too vague to take, but that would change the result if they were this role. */
  lookalikes?: RegExp;
}

/** A job's roles by name. An earlier one chooses its column first. */
export type Roles = Readonly<Record<string, Role>>;
/** The options that name the roles' columns. */
export type RoleKeys<Listed extends Roles> = { [Name in keyof Listed & string as `${Name}Key`]?: string };

/** Which column has which role in one table. */
export interface RoleColumns<Listed extends Roles> {
  /** In the table's spelling. A required role always has one. */
  columns: { [Name in keyof Listed]: Listed[Name]['need'] extends 'required' ? string : string | undefined };
  /** Each role that has a column, in words, for a report to print. */
  described: [role: string, column: string][];
  warnings: Warning[];
}

const inWords = (role: string): string => role.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);

/** An option `ROLEKey` for each role. @internal */
export function roleOptions<Listed extends Roles>(
  roles: Listed,
): { [Name in keyof Listed & string as `${Name}Key`]: Option<string> } {
  const entries = Object.entries(roles).map(([name, { help, need, names, shared }]) => [
    `${name}Key`,
    option.text(help, { kind: 'column', takesNone: need !== 'required', found: { names, shared } }),
  ]);
  return Object.fromEntries(entries) as never;
}

/**
 * Finds each role's column: the one that its option names, none for `none`, or else one with a usual name.
 * It throws one InputError for all the columns that are missing or in doubt.
 *
 * @example
 * readRoles(tableOf([{ Model: 'a' }]), { solver: { help: 'the solver', names: ['solver', 'model'] } }, {}).columns;
 * // { solver: 'Model' }
 */
export function readRoles<Listed extends Roles>(
  table: Table,
  roles: Listed,
  keys: RoleKeys<Listed>,
): RoleColumns<Listed> {
  const { file } = table;
  const listed = Object.entries(roles).map(([name, role]) => {
    const key = `${name}Key`;
    const asked = (keys as Partial<Record<string, string>>)[key];
    const isNone = asked === 'none' && role.need !== 'required' && !table.columns.includes(asked);
    const column = asked === undefined || isNone ? undefined : findColumn(table, asked);
    return { ...role, name, key, asked, isNone, column };
  });
  const isFree = (column: string): boolean => listed.every((role) => role.column !== column);

  const faults = new FaultList();
  for (const role of listed.filter(({ column, isNone }) => column === undefined && !isNone)) {
    const { name, key, asked, names, need, shared = false } = role;
    const fitting = (asked === undefined ? names : [])
      .map((alike) => [...new Set([alike].flat().flatMap((each) => findColumn(table, each) ?? []))])
      .map((found) => found.filter((column) => shared || isFree(column)))
      .find((found) => found.length > 0);
    role.column = fitting?.[0];
    if (fitting && fitting.length > 1) {
      const message = `The ${inWords(name)} could be ${fitting.map(quote).join(' or ')}. Choose with ${optionName(key)}.`;
      faults.add({ code: 'ambiguous_column', file, message, option: key });
    } else if (!fitting && (asked ?? need) !== undefined) {
      const fault = missingColumn(table, asked ?? names.flat()[0] ?? name, key);
      const orNone = ` Name one with ${optionName(key)}, or give ${optionName(key, 'none')}.`;
      faults.add({ ...fault, message: fault.message + (need === 'unless none' ? orNone : '') });
    }
  }
  faults.throwIfAny();

  const warnings = listed.flatMap(({ name, key, column, isNone, lookalikes }) => {
    const unread = table.columns.filter((other) => isFree(other) && lookalikes?.test(other));
    if (column !== undefined || isNone || unread.length === 0) return [];
    const message = `${file}: ${listSome(unread.map(quote))} was not read. If it holds the ${inWords(name)}, name it with ${optionName(key)}; if not, give ${optionName(key, 'none')}.`;
    return { code: 'unread_column', message };
  });
  return {
    columns: Object.fromEntries(listed.map(({ name, column }) => [name, column])) as never,
    described: listed.flatMap(({ name, column }) => (column === undefined ? [] : [[inWords(name), column]])),
    warnings,
  };
}
