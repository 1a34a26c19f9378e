import { readFileSync } from 'node:fs';
import { InputError } from '@floor/core';
import { readTable, type ReadOptions } from '../src/index.js';

/** A file with no extension, as stdin is, unless it is given a name. */
export const fileOf = (content: string | Uint8Array, name = 'stdin') => ({
  name,
  bytes: typeof content === 'string' ? new TextEncoder().encode(content) : content,
});

export const fixture = (name: string) => readFileSync(new URL(`fixtures/${name}`, import.meta.url));

export const read = (content: string | Uint8Array, options?: ReadOptions & { name?: string }) =>
  readTable(fileOf(content, options?.name), options);

export const rowsOf = async (...args: Parameters<typeof read>) => (await read(...args)).rows;

export const codesOf = ({ warnings }: Awaited<ReturnType<typeof read>>) => warnings.map(({ code }) => code);

export const allPositions = ({ rows }: { rows: readonly unknown[] }) => rows.map((_, position) => position);

/** The InputError that reading gives. Anything else fails the test. */
export async function refusal(...args: Parameters<typeof read>) {
  const outcome = await read(...args).catch((error) => error);
  if (outcome instanceof InputError) return outcome;
  throw outcome instanceof Error ? outcome : new Error(`The file was read, with columns ${outcome.columns}.`);
}
