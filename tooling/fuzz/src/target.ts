import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import type { InputFile } from '@floor/io';
import { type Random, seeded } from '@floor/stats';
import { mutate } from './mutate.js';

/** A reader to fuzz. For any file, `run` must return or throw an InputError. */
export interface Target {
  name: string;
  /** Its share of the inputs, against the other targets. Slow targets take less. */
  weight: number;
  examples: readonly InputFile[];
  /** For a format whose checksums would stop every plain mutation at the door. */
  mutate?: (bytes: Uint8Array, random: Random) => Uint8Array;
  run: (file: InputFile) => unknown;
}

export const textFile = (name: string, text: string): InputFile => ({ name, bytes: Buffer.from(text) });

export const jsonFile = (name: string, value: unknown): InputFile =>
  textFile(name, JSON.stringify(value, null, 1));

export const linesFile = (name: string, rows: readonly unknown[]): InputFile =>
  textFile(name, rows.map((row) => `${JSON.stringify(row)}\n`).join(''));

/** A file of the repository, or the lines of it that match. */
export function projectFile(path: string, lines?: RegExp): InputFile {
  const bytes = readFileSync(new URL(`../../../${path}`, import.meta.url));
  if (lines === undefined) return { name: basename(path), bytes };
  return textFile(
    basename(path),
    `${bytes
      .toString()
      .split('\n')
      .filter((line) => lines.test(line))
      .join('\n')}\n`,
  );
}

export const fixture = (name: string): InputFile => projectFile(`packages/io/test/fixtures/${name}`);

/** The same seed, target and number always give the same input. */
export function inputOf(target: Target, seed: string, index: number): InputFile {
  const random = seeded(seed, target.name, index);
  const { name, bytes } = target.examples[index % target.examples.length]!;
  return { name: random.below(4) === 0 ? 'stdin' : name, bytes: (target.mutate ?? mutate)(bytes, random) };
}
