import type { JobControls } from '@floor/core';
import type { InputFile } from '@floor/io';
import type { ModelSettings, Runner } from './models/runner.js';
import type { Embedder } from './vectors/options.js';

/** What a job may write in its output folder, by paths in it. */
export interface Reservation {
  /** Every file that the result may have. */
  names: readonly string[];
  /** The hashes of the files that Floor wrote, in a folder that has no record of them. */
  recognised?: Record<string, string>;
  /** Files whose edits this run takes in, so that they may be replaced. */
  carried?: readonly string[];
  /** Files that stay as they are unless Floor wrote them. */
  kept?: readonly string[];
  force?: boolean | undefined;
}

/** A job's way to the outside. The CLI gives it the disk; the site, the files that were dropped on it. */
export interface Environment {
  /** Cancellation, progress and the workers. */
  readonly controls: JobControls;
  /** Reads a file, or stdin for `-`. No output may then replace it, unless it is `replaceable`. */
  read(path: string, how?: { replaceable: boolean }): Promise<InputFile>;
  /** The files below a folder in order of name, less the hidden ones. Any other path stands for itself. */
  list(path: string): string[];
  exists(path: string): boolean;
  isFolder(path: string): boolean;
  /** Whether two paths lead to one file, which need not exist yet. */
  isSameFile(a: string, b: string): boolean;
  notice(message: string): void;
  /** The time in UTC, in ISO 8601. */
  now(): string;
  /**
   * Refuses, before the work, what is in the way in the job's output folder. It gives the files there that are as Floor
   * wrote them. It is absent where outputs go to no disk.
   */
  reserve?: (
    reservation: Omit<Reservation, 'recognised'> & { recognise: () => Promise<Record<string, string>> },
  ) => Promise<string[]>;
  /** Present for a job that `callsOut`. */
  openRunner?: (settings: ModelSettings) => Runner;
  /** Present where models can run. It throws if their package is not installed. */
  openEmbedder?: () => Promise<Embedder>;
}

/** Reads the files that paths name, with each folder standing for the files below it. */
export async function readAll(environment: Environment, paths: readonly string[] = []): Promise<InputFile[]> {
  const files: InputFile[] = [];
  for (const path of paths.flatMap((each) => environment.list(each)))
    files.push(await environment.read(path));
  return files;
}

/** Reads the file that an option names, if it was given. */
export const readGiven = async (environment: Environment, path?: string): Promise<InputFile | undefined> =>
  path === undefined ? undefined : environment.read(path);

/** Some options, with the path in each of these replaced by its file. */
export async function withFiles<Key extends string, Options extends Partial<Record<Key, string>>>(
  environment: Environment,
  options: Options,
  ...keys: Key[]
): Promise<Omit<Options, Key> & Partial<Record<Key, InputFile>>> {
  const files: Partial<Record<Key, InputFile>> = {};
  for (const key of keys) files[key] = await readGiven(environment, options[key]);
  return { ...options, ...files };
}

/** Reads a file that may lie beside another, such as a lock. */
export async function readIfThere(
  environment: Environment,
  path: string,
  how?: { replaceable: boolean },
): Promise<InputFile | undefined> {
  return environment.exists(path) ? environment.read(path, how) : undefined;
}

/** The path of a file in a folder. */
export function pathIn(folder: string, name: string): string {
  return folder === '' || folder === '.' ? name : `${folder.replace(/[\\/]$/, '')}/${name}`;
}
