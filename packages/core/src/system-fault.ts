import { InputError } from './input-error.js';

const CAUSES = new Map([
  ['ENOENT', 'there is no such file or folder'],
  ['EACCES', 'permission is denied'],
  ['EPERM', 'permission is denied'],
  ['EROFS', 'the file system is read-only'],
  ['EISDIR', 'it is a folder'],
  ['ENOTDIR', 'a part of the path is a file, not a folder'],
  ['EEXIST', 'a part of the path is a file, not a folder'],
  ['ENOSPC', 'the disk is full'],
  ['EDQUOT', 'the disk quota is used up'],
  ['ELOOP', 'its links go round in a loop'],
  ['EPIPE', 'the pipe closed'],
  ['EFBIG', 'the file is larger than the system allows'],
]);

/** Turns the system's refusal into a fault that names the file. Any other error passes through. @internal */
export function systemFault(error: unknown, act: 'read' | 'written', file: string): unknown {
  if (!(error instanceof Error) || !('errno' in error)) return error;
  const cause = CAUSES.get((error as { code?: string }).code ?? '') ?? error.message;
  const code = act === 'read' ? 'unreadable_file' : 'unwritable_file';
  return new InputError({ code, file, message: `It cannot be ${act}: ${cause}.` });
}

/** Does some work on a file, with the system's refusal as a fault that names it. @internal */
export function onDisk<Value>(act: 'read' | 'written', file: string, work: () => Value): Value {
  try {
    return work();
  } catch (error) {
    throw systemFault(error, act, file);
  }
}
