import type { Shape } from '@floor/certify';
import { commandLine } from '@floor/pipeline';
import { type Control, controlsOf, filesIn, flagOfControl, type Job, type Values } from '../jobs/job.js';
import type { Failure } from '../workers/messages.js';

/** Where a message goes when no one control mends it. */
export const PLACES = { shape: 'shape', run: 'run' } as const;

const ABOUT_THE_SHAPE = new Set(['ambiguous_columns', 'unrecognised_columns', 'conflicting_flags']);
const WRITES_A_FOLDER = new Set(['certify']);

/** The controls that apply. Until the shape is known, those of every shape do. */
export function activeControls(job: Job, values: Values, shape: Shape | undefined): Control[] {
  return controlsOf(job).filter(
    ({ shapes, when }) => (!shapes || !shape || shapes.includes(shape)) && (when?.(values) ?? true),
  );
}

/** What a hidden control still holds plays no part in a run. */
export function activeValues(controls: readonly Control[], values: Values): Values {
  return Object.fromEntries(controls.flatMap(({ key }) => (key in values ? [[key, values[key]]] : [])));
}

/** The key of the control that mends a failure: the one for its flag, or else the one that holds its file. */
export function placeOf({ faults: [fault] }: Failure, controls: readonly Control[], values: Values): string {
  if (!fault) return PLACES.run;
  if (ABOUT_THE_SHAPE.has(fault.code) && controls.some(({ shapes }) => shapes)) return PLACES.shape;
  const flags = [fault.flag, ...(fault.message.match(/--[a-z][a-z-]*/g) ?? [])];
  const holdsFile = ({ kind, key }: Control): boolean =>
    kind === 'file' && filesIn(values[key]).some(({ name }) => name === fault.file);
  const control =
    flags.flatMap((flag) => controls.filter((control) => flag && flagOfControl(control) === flag))[0] ??
    controls.find(holdsFile);
  return control?.key ?? 'files';
}

/** The command that does what the form says. */
export function commandFor(job: Job, values: Values): string {
  const namesIn = (key: string): string[] => filesIn(values[key]).map(({ name }) => name);
  const options: Record<string, unknown> = {};
  for (const control of controlsOf(job)) {
    const { key, kind, flag } = control;
    if (flag === null || values[key] === undefined) continue;
    options[flag?.slice('--'.length) ?? key] = kind === 'file' ? namesIn(key) : values[key];
  }
  if (WRITES_A_FOLDER.has(job.name)) options.out = `out/${job.name}`;
  return commandLine([job.name, ...namesIn('files')], options);
}
