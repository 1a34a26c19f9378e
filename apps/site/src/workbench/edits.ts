import type { Shape } from '@floor/certify';
import {
  type Control,
  type Dropped,
  droppedIn,
  type Form,
  MAIN,
  type Value,
  type Values,
} from '../forms/form.js';
import type { Inspection } from '../workers/answers.js';

const only = (values: Values, isKept: (key: string) => boolean): Values =>
  Object.fromEntries(Object.entries(values).filter(([key, value]) => value !== undefined && isKept(key)));

/** The controls that apply. Until the shape is known, those of every shape do. */
export const activeControls = ({ controls }: Form, shape: Shape | undefined): Control[] =>
  controls.filter(({ shapes }) => !shapes || !shape || shapes.includes(shape));

/** What a hidden control still holds plays no part in a run. */
export const activeValues = (controls: readonly Control[], values: Values): Values =>
  only(values, (key) => controls.some((control) => control.key === key));

const isSame = (a: Dropped, b: Dropped): boolean => {
  const stamp = ({ files }: Dropped): string =>
    files.map(({ name, size, lastModified }) => `${name} ${size} ${lastModified}`).join('\n');
  return stamp(a) === stamp(b);
};

/** What a control holds after a drop. One that takes several files adds them, but never to an example's. */
export function afterDrop({ multiple }: Control, held: readonly Dropped[], dropped: Dropped[]): Dropped[] {
  if (!multiple) return dropped;
  const own = held.filter(({ isExample }) => !isExample);
  return [...own, ...dropped.filter((each) => !own.some((old) => isSame(old, each)))];
}

/** Whether the first of the job's own files goes. Where a drop adds, a file is replaced by removing it afterwards. */
export function replacesTheFile(values: Values, key: string, value: Value | undefined): boolean {
  const [first] = droppedIn(values[MAIN]);
  return key === MAIN && first !== undefined && !droppedIn(value).includes(first);
}

/** The form's values once one control has changed. */
export function afterChange(
  form: Form,
  values: Values,
  { key, kind }: Control,
  value: Value | undefined,
  inspection?: Inspection,
): Values {
  const next = { ...values, [key]: value };
  const keysOf = (isWanted: (control: Control) => boolean): string[] =>
    form.controls.filter(isWanted).map((control) => control.key);
  const columns = keysOf((control) => control.kind === 'column');

  // Labels, a name or a scale that outlived their file would give the new one a wrong verdict.
  if (replacesTheFile(values, key, value))
    return only(next, (other) => keysOf(({ group }) => group === 'inputs').includes(other));
  if (key === 'header') return only(next, (other) => !columns.includes(other));
  if (kind !== 'column' || value === undefined || !inspection?.shape) return only(next, () => true);

  // A benchmark's columns are recognised together, so those on show are fixed before one of them changes.
  const taken = [value].flat();
  const shown = form.controls.flatMap((control): [string, Value | undefined][] => {
    const read = inspection.read?.[control.key]?.filter((column) => !taken.includes(column)) ?? [];
    const isFixed = control.group === 'columns' && read.length > 0;
    return isFixed ? [[control.key, control.multiple ? read : read[0]]] : [];
  });
  return only({ ...Object.fromEntries(shown), ...next }, () => true);
}
