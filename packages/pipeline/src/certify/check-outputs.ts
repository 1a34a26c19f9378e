import type { Difference } from '@floor/certify';
import { baseName, sha256, unlessRefused } from '@floor/core';
import { type InputFile, readTable, writePythonJson } from '@floor/io';
import { rowPathsOf, type SplitFile } from '../dataset/index.js';
import type { OutputFile } from '../outcome.js';

/** The file that is due at this path. Of `test.csv` and `a/test.csv`, the longer name decides. */
export function dueAt(path: string, replayed: readonly OutputFile[]): OutputFile | undefined {
  const fitting = replayed.filter(({ name }) => `/${path.replaceAll('\\', '/')}`.endsWith(`/${name}`));
  return fitting.sort((a, b) => b.name.length - a.name.length)[0];
}

/** Another version of a library may pack the same rows into other bytes. */
async function holdSameRows(...files: InputFile[]): Promise<boolean> {
  const isSame = await unlessRefused(async () => {
    const tables = await Promise.all(files.map((file) => readTable(file)));
    const [one, other] = tables.map(
      (table) =>
        JSON.stringify([table.format, table.classNames]) + writePythonJson(table, [...table.rows.keys()]),
    );
    return one === other;
  });
  return isSame ?? false;
}

/** How a file that was written with a certificate differs from the one that is due. */
async function differenceOf(
  output: InputFile & { path?: string },
  due: OutputFile | undefined,
): Promise<Difference[]> {
  const [recorded, found] = [sha256(output.bytes), due ? sha256(due.content) : null];
  if (recorded === found) return [];
  if (
    due?.content instanceof Uint8Array &&
    (await holdSameRows(output, { name: due.name, bytes: due.content }))
  )
    return [];
  const message = `${output.path ?? output.name} is not what the certificate and its source give`;
  return [{ path: due?.name ?? baseName(output.name), recorded, found, message }];
}

/** How the files beside a certificate differ from those that are due. `kept` is the input that its rows came from. */
export async function changedOutputs(
  outputs: InputFile[],
  files: OutputFile[],
  kept: SplitFile,
): Promise<Difference[]> {
  const changed = await Promise.all(outputs.map((output) => differenceOf(output, dueAt(output.name, files))));
  // With some of a split's files gone, the others would pass for all of it.
  const parts = files.filter(({ name }) => rowPathsOf(kept).includes(name));
  const gone = parts.filter((part) => !outputs.some(({ name }) => dueAt(name, files)?.name === part.name));
  for (const { name: path, content } of gone.length < parts.length ? gone : [])
    changed.push([
      { path, recorded: null, found: sha256(content), message: `${path} is missing from the split` },
    ]);
  return changed.flat();
}
