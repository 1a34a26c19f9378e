import { InputError, refuse } from '@floor/core';

export const emptyFile = (file: string): InputError =>
  new InputError({ code: 'empty_file', file, message: 'The file is empty.' });

export function refuseFormat(file: string, message: string): never {
  refuse('unsupported_format', message, { file });
}

/** Turns whatever a decoder threw on a binary file into an error about that file. */
export function damaged(file: string, kind: string, cause: unknown): InputError {
  if (cause instanceof InputError) return cause;
  const detail = (cause instanceof Error ? cause.message : String(cause)).replace(/\s+/g, ' ').slice(0, 120);
  const message = `This ${kind} is damaged or cut off (${detail}). Fetch or save it again.`;
  return new InputError({ code: 'damaged_file', file, message });
}
