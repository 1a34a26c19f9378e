import { FaultList, InputError, quote, toNumber } from '@floor/core';
import type { InputFile } from '@floor/io';
import { type ControlOf, controlsOf, filesIn, flagOfControl, type Job, type Values } from '../jobs/job.js';

/** The form's values as the pipeline takes them. */
export interface Given {
  options: Record<string, unknown>;
  files: (key: string) => InputFile[];
  file: (key: string) => InputFile | undefined;
}

async function readFile(file: File): Promise<InputFile> {
  try {
    return { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) };
  } catch {
    const message = 'It cannot be read: it is a folder, is too large, or has changed. Choose the file again.';
    throw new InputError({ code: 'unreadable_file', file: file.name, message });
  }
}

/** A wrong number gets the words that the command line has for it. */
function readNumber(control: ControlOf<'number'>, text: unknown, faults: FaultList): number | undefined {
  const { whole = false, min } = control;
  const number = toNumber(text);
  if (number !== undefined && number >= (min ?? -Infinity) && (!whole || Number.isSafeInteger(number)))
    return number;
  faults.add({
    code: 'bad_flag',
    message: `${flagOfControl(control)!} has a wrong value.`,
    expected: `a ${whole ? 'whole ' : ''}number${min === undefined ? '' : ` of at least ${min}`}`,
    found: quote(text),
  });
  return undefined;
}

export async function readValues(job: Job, values: Values): Promise<Given> {
  const options: Record<string, unknown> = {};
  const files = new Map<string, InputFile[]>();
  const faults = new FaultList();
  for (const control of controlsOf(job)) {
    const { key } = control;
    const value = values[key];
    if (value === undefined) continue;
    if (control.kind === 'file') files.set(key, await Promise.all(filesIn(value).map(readFile)));
    else if (control.kind === 'number') options[key] = readNumber(control, value, faults);
    else options[key] = control.kind === 'choice' && control.numeric ? Number(value) : value;
  }
  faults.throwIfAny();
  return { options, files: (key) => files.get(key) ?? [], file: (key) => files.get(key)?.[0] };
}
