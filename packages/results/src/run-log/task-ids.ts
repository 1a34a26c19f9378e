import { countOf, groupBy, listSome, quote, type Warning, warningsFrom } from '@floor/core';
import type { ImportedLog } from '../imported-log.js';
import { keepFirst } from '../matrix.js';

/** Gives each row of a tool's log its benchmark, with the part of it that `benchmarkKey` found. */
function setBenchmarks({ benchmark, rows }: ImportedLog): void {
  if (benchmark === undefined) return;
  for (const row of rows)
    row.benchmark = row.benchmark === undefined ? benchmark : `${benchmark}/${row.benchmark}`;
}

/** Each id's content. Tasks of one log that look alike are told apart by their order. */
function contentsOf({ rows }: ImportedLog): Map<string, string> {
  const contents = new Map<string, string>();
  const copies = new Map<string, number>();
  for (const { task_id, content } of rows) {
    if (content === undefined || contents.has(task_id)) continue;
    const copy = copies.get(content) ?? 0;
    copies.set(content, copy + 1);
    contents.set(task_id, copy === 0 ? content : `${content}/${copy}`);
  }
  return contents;
}

function idsClash(logs: readonly ImportedLog[]): boolean {
  const first = new Map<string, string>();
  return logs.some(({ rows }) =>
    rows.some(({ task_id, content }) => content !== undefined && keepFirst(first, task_id, content)),
  );
}

/** Where logs of one benchmark give an id to different tasks, a task takes the id that its content first had. */
function pairByContent(logs: readonly ImportedLog[]): Warning[] {
  if (logs.length < 2 || !idsClash(logs)) return [];
  const ids = new Map<string, string>();
  const taken = new Set<string>();
  const moved = new Set<string>();
  const apart = new Set<string>();
  for (const log of logs) {
    const renamed = new Map<string, string>();
    for (const [id, content] of contentsOf(log)) {
      if (ids.has(content) && ids.get(content) !== id) moved.add(content);
      if (!ids.has(content) && taken.has(id)) apart.add(id);
      if (!ids.has(content)) ids.set(content, taken.has(id) ? `${id}#${ids.size + 1}` : id);
      taken.add(ids.get(content)!);
      renamed.set(id, ids.get(content)!);
    }
    // A task that never ran has no content, and its place may be another's by now.
    const inUse = new Set(renamed.values());
    for (const row of log.rows)
      row.task_id = renamed.get(row.task_id) ?? (inUse.has(row.task_id) ? `${row.task_id}#` : row.task_id);
  }
  const where = logs[0]!.benchmark === undefined ? 'The files' : `The files of ${logs[0]!.benchmark}`;
  const paired = `${where} number ${countOf(moved.size, 'task')} differently, so tasks are paired by their content.`;
  const kept = `${where} give ${countOf(apart.size, 'task id')} to different tasks, which are kept apart: ${listSome([...apart])}.`;
  return warningsFrom({ paired_by_content: moved.size && paired, tasks_differ: apart.size && kept });
}

/** People type a table's benchmarks, so names that differ only in case or a final stop take the first spelling. */
function unifySpellings(logs: readonly ImportedLog[]): Warning[] {
  const fold = (name: string): string => name.normalize('NFKC').toLowerCase().replace(/\.$/, '');
  const first = new Map(
    logs.flatMap(({ benchmark }) => (benchmark === undefined ? [] : [[fold(benchmark), benchmark]])),
  );
  const spellings = new Map<string, string>();
  for (const { rows } of logs.filter(({ tool }) => tool === 'table')) {
    for (const row of rows) {
      const name = row.benchmark;
      if (name === undefined) continue;
      if (!spellings.has(name)) {
        if (!first.has(fold(name))) first.set(fold(name), name);
        spellings.set(name, first.get(fold(name))!);
      }
      row.benchmark = spellings.get(name);
    }
  }
  const changes = [...spellings].flatMap(([name, taken]) =>
    name === taken ? [] : `${quote(name)} as ${quote(taken)}`,
  );
  const message = `Some benchmarks are spelt in two ways, and are read as one: ${listSome(changes)}.`;
  return changes.length > 0 ? [{ code: 'benchmark_spelling', message }] : [];
}

/** The benchmark of each id, or undefined if some id is in two. */
function benchmarksById(logs: readonly ImportedLog[]): Map<string, string> | undefined {
  const found = new Map<string, string>();
  for (const { rows } of logs) {
    for (const { task_id, benchmark } of rows) {
      if (benchmark !== undefined && keepFirst(found, task_id, benchmark)) return undefined;
    }
  }
  return found;
}

/** Ids get their benchmark in front where they need it, and where a table spells them so. Gives each one's benchmark. */
function qualifyIds(logs: readonly ImportedLog[]): Map<string, string> | undefined {
  const named = new Set(logs.flatMap(({ benchmark }) => benchmark ?? []));
  const found = named.size > 1 ? undefined : benchmarksById(logs);
  const always = !found;
  const tables = logs.filter(({ tool }) => tool === 'table');
  const isSpelt = (prefix: string): boolean =>
    tables.some(({ rows }) => rows.some(({ task_id }) => task_id.startsWith(prefix)));
  const spelt = new Map(
    Array.from(named, (name) => [name, ['/', '-', ':', '_'].map((mark) => name + mark).find(isSpelt)]),
  );
  if (!always && ![...spelt.values()].some(Boolean)) return found;

  const qualified = new Map<string, string>();
  for (const { rows } of logs) {
    for (const row of rows) {
      if (row.benchmark === undefined) continue;
      const prefix = spelt.get(row.benchmark) ?? (always ? `${row.benchmark}/` : '');
      if (row.task_id.startsWith(prefix)) continue;
      // Many solvers' rows then share one copy of an id.
      const id = prefix + row.task_id;
      row.task_id = qualified.get(id) ?? (qualified.set(id, id), id);
    }
  }
  return benchmarksById(logs);
}

/** A row takes the benchmark that another log gives its task. Among several, that is also its category, if it has none. */
function shareLabels(logs: readonly ImportedLog[], benchmarks: Map<string, string> | undefined): void {
  if (!benchmarks?.size) return;
  const several = new Set(benchmarks.values()).size > 1;
  const categories = new Map<string, string>();
  for (const { rows } of several ? logs : [])
    for (const { task_id, category } of rows) if (category !== undefined) categories.set(task_id, category);
  for (const { rows } of logs) {
    for (const row of rows) {
      row.benchmark ??= benchmarks.get(row.task_id);
      if (several) row.category ??= categories.get(row.task_id) ?? row.benchmark;
    }
  }
}

/** Makes each `task_id` stand for one task in all the logs, and gives each row its task's benchmark. */
export function identifyTasks(logs: readonly ImportedLog[]): Warning[] {
  const toolLogs = logs.filter(({ tool }) => tool !== 'table');
  const warnings = [...groupBy(toolLogs, (log) => log.benchmark).values()].flatMap((own) =>
    // Each tool hashes content in its own way.
    [...groupBy(own, (log) => log.tool).values()].flatMap(pairByContent),
  );
  toolLogs.forEach(setBenchmarks);
  warnings.push(...unifySpellings(logs));
  shareLabels(logs, qualifyIds(logs));
  return warnings;
}
