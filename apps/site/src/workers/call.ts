import { baseName } from '@floor/core';
import { type Control, type Dropped, droppedIn, type Form, MAIN, type Values } from '../forms/form.js';

/** A form's values as a job takes them: paths, options, and the files that the paths lead to. */
export interface Call {
  paths: string[];
  options: Record<string, unknown>;
  files: Map<string, File>;
  /** The control that holds each file, by its path. */
  holders: Map<string, string>;
}

const folderOf = (path: string): string => path.slice(0, path.length - baseName(path).length);

export function callOf({ controls, fixed }: Form, values: Values): Call {
  const call: Call = { paths: [], options: {}, files: new Map(), holders: new Map() };
  const given = controls.filter(({ key }) => key in values);
  const placed = new Map<string, string[]>();

  // Two versions of a file often have one name, and neither may stand for the other.
  const place = (key: string, { path, files }: Dropped, wanted: string): string => {
    const isTaken = (at: string): boolean =>
      [...call.files.keys()].some((other) => `${other}/`.startsWith(`${at}/`));
    let at = wanted;
    for (let copy = 2; isTaken(at); copy++) at = `${copy}/${wanted}`;
    for (const file of files) {
      call.files.set(at + file.name.slice(path.length), file);
      call.holders.set(at + file.name.slice(path.length), key);
    }
    return at;
  };
  const wantedPath = ({ key, beside, savedAs }: Control, { path, files }: Dropped): string => {
    const ownName = files[0]?.name === path ? savedAs : undefined;
    if (beside) return folderOf(placed.get(beside)?.[0] ?? '') + (ownName ?? baseName(path));
    return given.some((other) => other.beside === key) ? (ownName ?? path) : path;
  };

  for (const control of given) {
    const { key, kind, option = key, beside, multiple } = control;
    if (kind !== 'file') {
      call.options[option] = values[key];
      continue;
    }
    const paths = droppedIn(values[key]).map((each) => place(key, each, wantedPath(control, each)));
    placed.set(key, paths);
    if (key === MAIN) call.paths = paths;
    else if (!beside) call.options[option] = multiple ? paths : paths[0];
  }
  Object.assign(call.options, fixed);
  return call;
}
