import type { Warning } from '@floor/core';
import { type FileTable, type InputFile, readTable } from '@floor/io';

/** The tables that go with run logs. */
export interface SideFiles {
  /** A table of `task_id` and `weight`. */
  weights?: InputFile | undefined;
  /** People's labels of some tasks. */
  human?: InputFile | undefined;
}

export async function readSideTables(
  files: SideFiles,
): Promise<{ weights: FileTable | undefined; human: FileTable | undefined; warnings: Warning[] }> {
  const weights = files.weights && (await readTable(files.weights));
  const human = files.human && (await readTable(files.human));
  return { weights, human, warnings: [weights, human].flatMap((table) => table?.warnings ?? []) };
}
