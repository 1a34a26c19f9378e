import { baseName, groupBy, listSome, optionName, type Warning, warningsFrom } from '@floor/core';
import { folderOf, type LogSource, stemOf } from '../format.js';
import type { ImportedLog } from '../imported-log.js';
import { isFloor, type ResultRow } from '../row.js';
import { areRepeats } from './clusters.js';

interface Run {
  log: ImportedLog;
  rows: ResultRow[];
}

type Origin = Pick<LogSource, 'folder' | 'workbook'>;

const DATE = /\d{4}-\d\d-\d\dT\d\d-\d\d-\d\d/;

/** Gives a path's part at the first depth where these files do not all agree. */
function branchAmong(files: readonly string[]): (file: string) => string {
  const paths = files.map((file) => file.split(/[\\/]/));
  const depth = paths[0]!.findIndex((part, at) => paths.some((path) => path[at] !== part));
  return (file) => file.split(/[\\/]/)[depth] ?? baseName(file);
}

/** The run that each file is from: its folder where they have several, and otherwise its date or its name. */
export function runOfEach(files: readonly string[]): string[] {
  const named = (branch: string): string => DATE.exec(branch)?.[0] ?? stemOf(branch);
  return files.map(branchAmong(files)).map((own, at) => (own === baseName(files[at]!) ? named(own) : own));
}

/** The runs that have a task in common with another. */
function overlapping(runs: readonly Run[]): Run[] {
  const firstRun = new Map<string, Run>();
  const found = new Set<Run>();
  for (const run of runs) {
    for (const row of run.rows) {
      // A table that numbers its runs has marked them as repeats.
      const task =
        run.log.tool === 'table' && run.log.solverHashes.size === 0
          ? [row.task_id, row.run ?? []].flat().join('\n')
          : `${row.pack} ${row.task_id}`;
      const other = firstRun.get(task);
      if (!other) firstRun.set(task, run);
      else if (other !== run) found.add(run).add(other);
    }
  }
  return runs.filter((run) => found.has(run));
}

/** What a run shares with its repeats, if something marks it as one. */
function repeatKey({ log, rows }: Run, { folder, workbook }: Origin): string | undefined {
  const { solver, setup } = rows[0]!;
  const hash = log.solverHashes.get(solver);
  if (hash !== undefined) return JSON.stringify([hash, setup, isFloor(solver) || folderOf(log.file)]);
  if (workbook !== undefined && areRepeats([log])) return workbook;
  // A floor that two tables both hold is one floor, if they agree on it.
  if (log.tool === 'table' && isFloor(solver))
    return JSON.stringify(rows.map(({ task_id, score }) => [task_id, score]));
  return folder === undefined || log.agent === undefined ? undefined : JSON.stringify([folder, log.agent]);
}

/** The way to name runs that tells the clashing ones apart with the fewest names: by folder, date or file. */
function namingFor(clashing: readonly Run[], all: readonly Run[]): (file: string) => string {
  const byPath = (file: string): string => file;
  const byFolder = branchAmong(clashing.map(({ log }) => log.file));
  const byDate = (file: string): string => DATE.exec(baseName(file))?.[0] ?? file;
  const spansBenchmarks = new Set(all.map(({ log, rows }) => log.benchmark ?? rows[0]!.pack)).size > 1;
  const [best] = [...(spansBenchmarks ? [byFolder, byDate] : []), baseName, byFolder, byPath]
    .map((nameOf) => ({ nameOf, groups: [...groupBy(clashing, ({ log }) => nameOf(log.file)).values()] }))
    .filter(({ groups }) => groups.every((named) => overlapping(named).length === 0))
    .sort((a, b) => a.groups.length - b.groups.length);
  return best?.nameOf ?? byPath;
}

/**
 * Two logs of one model on the same tasks may differ in prompt or settings, so only runs that are marked as one agent's
 * are pooled as repeats. A benchmark that only one of the runs has stays with that run, so that the other is seen to lack it.
 */
export function separateRuns(
  logs: readonly ImportedLog[],
  originOf: (log: ImportedLog) => Origin,
): Warning[] {
  if (logs.length < 2) return [];
  const all = logs.flatMap((log) =>
    [...groupBy(log.rows, (row) => row.solver).values()].map((rows) => ({ log, rows })),
  );
  return [...groupBy(all, ({ rows }) => rows[0]!.solver)].flatMap(([solver, files]) => {
    if (files.length < 2 || overlapping(files).length === 0) return [];
    const own = Array.from(
      groupBy(files, (run) => repeatKey(run, originOf(run.log)) ?? run).values(),
      (repeats) => ({ log: repeats[0]!.log, rows: repeats.flatMap(({ rows }) => rows) }),
    );
    const clashing = overlapping(own);
    const pooled = `${files.length} logs are marked as runs of ${solver}, and are its repeats.`;
    if (clashing.length === 0) return warningsFrom({ runs_pooled: !isFloor(solver) && pooled });
    const runOf = namingFor(clashing, own);
    const nameOf = ({ log }: Run): string => `${solver} (${runOf(log.file)})`;
    const names = new Set(clashing.map(nameOf));
    for (const run of own) {
      const name = nameOf(run);
      if (names.has(name)) for (const row of run.rows) row.solver = name;
    }
    const message = `Several logs have ${solver} on the same tasks, so each is a system: ${listSome([...names])}. If they are repeats, give ${optionName('poolRuns')}.`;
    return { code: 'runs_kept_apart', message };
  });
}

/** The rows, with those that share a key numbered as its runs, from 1. */
export function numbered(rows: readonly ResultRow[], keyOf: (row: ResultRow) => unknown[]): ResultRow[] {
  const counts = new Map<string, number>();
  return rows.map((row) => {
    const key = JSON.stringify(keyOf(row));
    counts.set(key, (counts.get(key) ?? 0) + 1);
    return { ...row, run: String(counts.get(key)) };
  });
}
