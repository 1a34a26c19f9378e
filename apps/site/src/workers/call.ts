import { type Dropped, droppedIn, type Form, MAIN, type Values } from '../forms/form.js';

/** A form's values as a job takes them: paths, options, and the files that the paths lead to. */
export interface Call {
  paths: string[];
  options: Record<string, unknown>;
  files: Map<string, File>;
  /** The control that holds each file, by its path. */
  holders: Map<string, string>;
}

export function callOf({ controls, fixed }: Form, values: Values): Call {
  const call: Call = { paths: [], options: {}, files: new Map(), holders: new Map() };
  // Two versions of a file often have one name, and neither may stand for the other.
  const place = (key: string, { path, files }: Dropped): string => {
    const isTaken = (at: string): boolean =>
      [...call.files.keys()].some((other) => `${other}/`.startsWith(`${at}/`));
    let at = path;
    for (let copy = 2; isTaken(at); copy++) at = `${copy}/${path}`;
    for (const file of files) {
      call.files.set(at + file.name.slice(path.length), file);
      call.holders.set(at + file.name.slice(path.length), key);
    }
    return at;
  };

  for (const { key, kind, option = key, multiple } of controls.filter((control) => control.key in values)) {
    const value = kind === 'file' ? droppedIn(values[key]).map((each) => place(key, each)) : values[key];
    if (key === MAIN) call.paths = value as string[];
    // A list where one column is asked for names that of each file.
    else call.options[option] = Array.isArray(value) && !multiple ? (value as string[]).join(',') : value;
  }
  // A sheet of suspects needs their texts.
  if (call.options.benchmark !== undefined || !controls.some(({ key }) => key === 'benchmark'))
    Object.assign(call.options, fixed);
  return call;
}
