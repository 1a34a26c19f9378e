import { worksheetVersion } from '@floor/certify';
import { findColumn, refuse, type Table, tableOf } from '@floor/core';
import { readJson } from '@floor/io';
import * as z from 'zod';
import type { Environment } from '../environment.js';
import { readOutput } from '../output-folder.js';

export const PROGRESS_FILE = 'repair.json';
export const WORKSHEET_FILE = 'worksheet.csv';
export const PROGRESS_FORMAT = 'floor-repair-progress/1';

const progressSchema = z.object({
  format: z.literal(PROGRESS_FORMAT),
  /** The SHA-256 of the source, and of the worksheet as it was written. */
  source: z.string(),
  worksheet: z.string(),
  /** What the worksheet's checks call the repaired rows. */
  version: z.string(),
  /** The edited lines of each round so far. */
  rounds: z.array(z.array(z.record(z.string(), z.unknown()))),
});

/** What a repair keeps beside its rows, so that the next round can start from the source again and lose no edit. */
export type Progress = z.infer<typeof progressSchema>;
/** A repair's progress, and the file that holds it. */
export type Earlier = Progress & { file: string };

/** The progress in a folder, or in a file that was named. */
export async function readEarlier(
  environment: Environment,
  folder: string,
  named?: string,
): Promise<Earlier | undefined> {
  const file = await (named === undefined
    ? readOutput(environment, folder, PROGRESS_FILE)
    : environment.read(named, { replaceable: true }));
  const progress = file && progressSchema.safeParse(readJson(file)).data;
  if (named !== undefined && !progress)
    refuse('not_a_progress_file', `It is no ${PROGRESS_FILE}.`, { file: named, option: 'progress' });
  return progress && { ...progress, file: file.name };
}

/** The rounds that come before a worksheet: those of the output folder's repair, or of the one that wrote it. */
export function earlierRounds(source: string, sheet: Table, found: (Earlier | undefined)[]): Table[] {
  const repairs = found.filter((each): each is Earlier => each?.source === source);
  const version = worksheetVersion(sheet);
  if (repairs.length === 0 && version === undefined && findColumn(sheet, 'edit') !== undefined) {
    const message = `With no "check" cells, its round cannot be told. Put the ${PROGRESS_FILE} that was written with it beside it.`;
    refuse('other_version', message, { file: sheet.file, option: 'apply' });
  }
  // A repair that went on from the worksheet's own has more rounds, and the worksheet's among them.
  const own = repairs.find((each) => each.version === version)?.rounds ?? [];
  const [furthest] = repairs
    .filter(({ rounds }) => JSON.stringify(rounds.slice(0, own.length)) === JSON.stringify(own))
    .sort((a, b) => b.rounds.length - a.rounds.length);
  return furthest?.rounds.map((lines) => tableOf(lines, furthest.file)) ?? [];
}
