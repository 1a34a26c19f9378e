import { baseName, groupBy, listSome, type Warning } from '@floor/core';
import type { ImportedLog } from '../imported-log.js';
import { stemOf } from '../format.js';
import type { ResultRow } from '../row.js';

interface Run {
  log: ImportedLog;
  rows: ResultRow[];
}

const DATE = /\d{4}-\d\d-\d\dT\d\d-\d\d-\d\d/;

/** Gives a path's part at the first depth where these files do not all agree. */
function branchAmong(files: readonly string[]): (file: string) => string {
  const paths = files.map((file) => file.split(/[\\/]/));
  const depth = paths[0]!.findIndex((part, at) => paths.some((path) => path[at] !== part));
  return (file) => file.split(/[\\/]/)[depth] ?? baseName(file);
}

/** The run that each file is from: its folder where they have several, and otherwise its date or its name. */
export function runOfEach(files: readonly string[]): string[] {
  return files
    .map(branchAmong(files))
    .map((branch, at) =>
      branch === baseName(files[at]!) ? (DATE.exec(branch)?.[0] ?? stemOf(branch)) : branch,
    );
}

/** The runs that have a task in common with another. */
function overlapping(runs: readonly Run[]): Run[] {
  const firstRun = new Map<string, Run>();
  const found = new Set<Run>();
  for (const run of runs) {
    for (const { task_id } of run.rows) {
      const other = firstRun.get(task_id);
      if (!other) firstRun.set(task_id, run);
      else if (other !== run) found.add(run).add(other);
    }
  }
  return runs.filter((run) => found.has(run));
}

/** Tables are pooled by solver name, unless `floor run` recorded two systems or prompts under it for one pack. */
function areDistinct(runs: readonly Run[]): boolean {
  if (runs.some(({ log }) => log.tool !== 'table')) return true;
  const identityOf = ({ log, rows: [row] }: Run): string =>
    `${log.solverHashes.get(row!.solver)} ${row!.setup}`;
  return [...groupBy(runs, ({ rows }) => rows[0]!.pack).values()].some(
    (alike) => new Set(alike.map(identityOf)).size > 1,
  );
}

/** The way to name runs that tells the clashing ones apart with the fewest names: by folder, date or file. */
function namingFor(clashing: readonly Run[], all: readonly Run[]): (file: string) => string {
  const byPath = (file: string): string => file;
  const byFolder = branchAmong(clashing.map(({ log }) => log.file));
  const byDate = (file: string): string => DATE.exec(baseName(file))?.[0] ?? file;
  const spansBenchmarks = new Set(all.map(({ log, rows }) => log.benchmark ?? rows[0]!.pack)).size > 1;
  const [best] = [...(spansBenchmarks ? [byFolder, byDate] : []), baseName, byPath]
    .map((nameOf) => ({ nameOf, groups: [...groupBy(clashing, ({ log }) => nameOf(log.file)).values()] }))
    .filter(({ groups }) => groups.every((named) => overlapping(named).length === 0))
    .sort((a, b) => a.groups.length - b.groups.length);
  return best?.nameOf ?? byPath;
}

/**
 * Two logs of one model on the same tasks may differ in prompt or settings, so they are not pooled as repeats.
 * A benchmark that only one of the runs has stays with that run, so that the other is seen to lack it.
 */
export function separateRuns(logs: readonly ImportedLog[]): Warning[] {
  const runs = logs
    .filter(({ tool, solverHashes }) => tool !== 'table' || solverHashes.size > 0)
    .flatMap((log) => [...groupBy(log.rows, (row) => row.solver).values()].map((rows) => ({ log, rows })));
  return [...groupBy(runs, ({ rows }) => rows[0]!.solver)].flatMap(([solver, own]) => {
    const clashing = own.length > 1 ? overlapping(own) : [];
    if (clashing.length === 0 || !areDistinct(clashing)) return [];
    const runOf = namingFor(clashing, own);
    const nameOf = ({ log }: Run): string => `${solver} (${runOf(log.file)})`;
    const names = new Set(clashing.map(nameOf));
    for (const run of own) {
      const name = nameOf(run);
      if (names.has(name)) for (const row of run.rows) row.solver = name;
    }
    const message = `Several logs have ${solver} on the same tasks, so each run is a solver of its own: ${listSome([...names])}.`;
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
