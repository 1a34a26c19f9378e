import {
  countBy,
  countOf,
  distinct,
  groupBy,
  listSome,
  optionName,
  type Warning,
  warningsFrom,
} from '@floor/core';
import type { Interval } from '@floor/stats';
import type { Source } from './judgments/judgment.js';
import type { ResultRow } from './row.js';
import type { FigureCheck } from './run-log/run-log.js';

// A damaged count of attempts must not fill the memory.
const MOST_PLANNED = 1_000_000;

/** One run of one tool on one benchmark, or a table. @internal */
export class ImportedLog {
  readonly rows: ResultRow[] = [];
  readonly warnings: Warning[] = [];
  /** Its checks, with the rows that each is about. */
  readonly checks: (Omit<FigureCheck, 'file' | 'tool' | 'solver'> & { rows: readonly ResultRow[] })[] = [];
  /** Why it supports no pass. */
  readonly doubts: Warning[] = [];
  /** In a log of `floor run`, the hash of the system behind each solver's name. */
  readonly solverHashes: Map<string, string> = new Map();
  /** In a log of `floor run`, the revision of the scorers that last read its replies. */
  scorerRevision?: number;
  /** The other files that it was read from. */
  companions: string[] = [];
  /** The settings by which its tool tells one agent from another, and the folder that its runs lie side by side in. */
  agent?: unknown;
  /** What was taken as the score. */
  scoredBy = 'nothing';
  /** In a table, each role's column. */
  columns: [role: string, column: string][] = [];
  /** True if it lacks tasks that it cannot name. */
  cutOff = false;
  lowerIsBetter?: boolean;
  /** The same for single benchmarks, in a table that names a metric in each row. */
  readonly lowerIsBetterIn: Set<string | null> = new Set();
  scale?: Interval;
  /** Its part of the tool's overall figure, where that is not by size. */
  share?: number;
  /** Why its targets may be no answer key, unless its answers show that they are. */
  keyDoubt?: string;
  /** Constant answers to try though no task accepts them. */
  otherAnswers: string[] = [];
  /** How a judge made it, if one did. */
  judging?: Source;

  constructor(
    readonly file: string,
    /** The tool that wrote it, or `table`. */
    readonly tool: string,
    /** The benchmark within which its task ids are unique, where the tool names one. */
    readonly benchmark?: string,
  ) {}

  /** Adds each warning that has a message, as `warningsFrom` does. */
  warn(messages: Parameters<typeof warningsFrom>[0]): void {
    this.warnings.push(...warningsFrom(messages));
  }

  /** Records the file that has its summary, or else says what to give and what that would tell. */
  readWith(summary: { file: string } | undefined, lacking: string): void {
    if (summary) this.companions.push(summary.file);
    else this.warn({ no_results_file: `give ${lacking}.` });
  }

  /** Takes the score that was asked for, if the log has it, or else its first, with a warning if there was a choice. */
  chooseScore(
    found: Iterable<string>,
    { options, used }: { options: { scoreKey?: string }; used: { add(key: 'scoreKey'): unknown } },
  ): string | undefined {
    const names = [...new Set(found)];
    const asked = options.scoreKey;
    const chosen = names.find((name) => name === asked) ?? names.find((name) => name.split(',')[0] === asked);
    if (chosen !== undefined) used.add('scoreKey');
    this.scoredBy = chosen ?? names[0] ?? 'nothing';
    const others = names.filter((name) => name !== this.scoredBy).join('; ');
    const choice = `the score is ${this.scoredBy}. ${optionName('scoreKey')} chooses another: ${others}.`;
    this.warn({ several_scores: this.scoredBy !== asked && names.length > 1 && choice });
    return chosen ?? names[0];
  }

  /** Marks the log as cut off if the tool counts more than it holds. */
  expectCount(claimed: number | null | undefined, unit: string, held = this.rows.length): void {
    if (held >= (claimed ?? 0)) return;
    this.cutOff = true;
    const counted = countOf(claimed!, unit);
    this.warn({ cut_off_log: `the log is cut off: it has ${held} of the ${counted} that its tool counts.` });
  }

  /** Adds an unscored row for each planned attempt at a task that the log lacks. */
  addMissing(tasks: Iterable<string | number>, attempts: number, solver: string): void {
    const held = countBy(this.rows, ({ task_id }) => task_id);
    for (const task_id of new Set(Array.from(tasks, String))) {
      for (let count = held.get(task_id) ?? 0; count < attempts; count++) {
        if (this.rows.length >= MOST_PLANNED) return void (this.cutOff = true);
        this.rows.push({ task_id, solver, score: null, error: 'not in the log' });
      }
    }
  }
}

export const solversOf = (rows: readonly ResultRow[]): string[] => distinct(rows, 'solver');

/** The logs' warnings. One that many files share is said once. */
export function warningsOf(logs: readonly ImportedLog[]): Warning[] {
  const all = logs.flatMap(({ file, warnings }) => warnings.map((warning) => ({ ...warning, file })));
  return [...groupBy(all, ({ message }) => message)].map(([message, alike]) => ({
    code: alike[0]!.code,
    message: `${listSome(distinct(alike, 'file'), 2)}: ${message}`,
  }));
}
