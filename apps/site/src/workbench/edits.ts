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

/** What the user asks of a result, whichever file it is of. */
const CRITERIA = ['bar', 'margin', 'gain', 'protocol', 'seed'];

/**
 * What a control holds after a drop. One that takes several files adds them, but never to an example's. A file takes
 * the place of one of its name, unless both are to be kept.
 */
export function afterDrop(
  control: Control,
  values: Values,
  dropped: Dropped[],
  keepsBoth: boolean,
): Dropped[] {
  const held = droppedIn(values[control.key]);
  const own = control.multiple ? held.filter(({ isExample }) => !isExample) : [];
  const twinOf = (old: Dropped): Dropped | undefined =>
    keepsBoth ? undefined : dropped.find(({ path }) => path === old.path);
  const stay = own.map((old) => twinOf(old) ?? old);
  return [...new Set([...stay, ...dropped])];
}

/** Whether the first of the job's own files goes, and no correction of it takes its place. */
export function replacesTheFile(values: Values, key: string, value: Value | undefined): boolean {
  const [first] = droppedIn(values[MAIN]);
  return key === MAIN && first !== undefined && !droppedIn(value).some(({ path }) => path === first.path);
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
  if (replacesTheFile(values, key, value)) {
    const criteria = droppedIn(values[MAIN])[0]!.isExample ? [] : CRITERIA;
    const kept = [...keysOf(({ group }) => group === 'inputs'), ...criteria];
    return only(next, (other) => kept.includes(other));
  }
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
