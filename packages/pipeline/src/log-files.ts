import { baseName, groupBy } from '@floor/core';
import type { InputFile } from '@floor/io';
import type { Environment } from './environment.js';

/** A file in memory, or one that is read when its turn comes, so that a folder need not fit there. */
export type LogFile =
  InputFile | { name: string; folder?: string | undefined; read: () => Promise<InputFile> };

export const opened = (file: LogFile): InputFile | Promise<InputFile> =>
  'read' in file ? file.read() : file;

const DATE = String.raw`\d{4}-\d\d-\d\dT[\d.-]*\d`;
/** The end of a log's path, and what takes its place in those of the files that name its model and its figure. */
const COMPANIONS: [RegExp, string[]][] = [
  [new RegExp(String.raw`samples_[^\\/]+_(${DATE})\.jsonl?(\.gz)?$`), ['results_$1.json']],
  [new RegExp(String.raw`details([\\/].+[\\/])(${DATE})[\\/]details_[^\\/]+$`), ['results$1results_$2.json']],
  [/per_instance_stats\.json$/, ['run_spec.json', 'stats.json', 'scenario_state.json']],
  [/(?<=^|[\\/])results\.json$/, ['run_metadata.json']],
  [/(?<=-[\da-f]{12})_samples\.jsonl$/, ['.json']],
];

/** The files that paths and folders name, unread, with the files that their tools write to go with them. */
export function logFiles(environment: Environment, paths: readonly string[]): LogFile[] {
  const below = paths.flatMap((path) => environment.list(path).map((name) => [name, path] as const));
  const names = below.map(([name]) => name);
  const folders = new Map(below.filter(([name, path]) => name !== path));
  const listed = new Set(names);
  const given = groupBy(names, baseName);
  const companions = names.flatMap((name) =>
    COMPANIONS.flatMap(([end, others]) =>
      end.test(name) ? others.map((other) => name.replace(end, other)) : [],
    ),
  );
  const isGiven = (path: string): boolean =>
    listed.has(path) || (given.get(baseName(path)) ?? []).some((name) => environment.isSameFile(name, path));
  const further = [...new Set(companions)].filter((path) => !isGiven(path) && environment.exists(path));
  return [...names, ...further].map((name) => ({
    name,
    folder: folders.get(name),
    read: () => environment.read(name),
  }));
}
