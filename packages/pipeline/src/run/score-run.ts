import {
  countOf,
  groupBy,
  InputError,
  type JobControls,
  type Row,
  toNumber,
  type Warning,
} from '@floor/core';
import { builtInFloors, isFloor, markReply, promptFor, type RunResult } from '@floor/lift';
import type { LoadedPack } from './load-pack.js';
import { AttemptError, type Outside, type Reply } from './outside.js';
import { type Job, jobsLeft, refuseMixing, repeatsOf, type RunOptions, shortHash, widthOf } from './plan.js';
import { workThrough } from './work.js';

interface Solver {
  name: string;
  hash: string;
  repeats: number;
  reply: (job: Job, signal: AbortSignal) => Promise<Reply> | Reply;
}

function solversOf(pack: LoadedPack, options: RunOptions, { candidate }: Outside): Solver[] {
  const { hideQuestion = false, floorPattern, seed = 7 } = options;
  if (hideQuestion && !(candidate && pack.tasks.every((task) => task.options))) {
    const message = '--hide-question needs a --command or --endpoint, and tasks with options.';
    throw new InputError({ code: 'bad_flag', message });
  }
  const names = options.floor ?? (candidate ? [] : ['all']);
  const settings = new Map<string, unknown>([
    ['floor:regex', floorPattern],
    ['floor:random', seed],
  ]);
  const solvers: Omit<Solver, 'repeats'>[] = builtInFloors(
    floorPattern === undefined ? names : [...names, 'regex'],
    pack.tasks,
    options,
  ).map(({ name, reply }) => ({
    name,
    hash: shortHash([name, settings.get(name)]),
    reply: ({ task, run }) => ({ text: reply(task, run) }),
  }));
  if (candidate) {
    const name = hideQuestion && !isFloor(candidate.name) ? `floor:blind-${candidate.name}` : candidate.name;
    if (solvers.some((floor) => floor.name === name)) {
      throw new InputError({
        code: 'bad_flag',
        message: `${name} is the name of a built-in floor in this run.`,
        flag: '--name',
      });
    }
    solvers.push({
      name,
      hash: shortHash([candidate.identity, hideQuestion]),
      reply: ({ task, run }, signal) =>
        candidate.ask(
          promptFor(hideQuestion ? { ...task, input: '' } : task, pack.setup.template),
          { taskId: task.id, run },
          signal,
        ),
    });
  }
  return solvers.map((solver) => ({ ...solver, repeats: repeatsOf(solver.name, pack, options.repeats) }));
}

function checkLog(rows: readonly Row[], file: string, pack: LoadedPack, solvers: readonly Solver[]): void {
  const other = (recorded: unknown, own: string): boolean => recorded !== undefined && recorded !== own;
  refuseMixing(
    rows,
    file,
    (row) => !('task_id' in row && 'solver' in row),
    'This is not a run log. Choose another --out.',
  );
  refuseMixing(
    rows,
    file,
    (row) => other(row.pack, pack.hash),
    'The log is of another pack, or the pack has changed. Choose another --out.',
  );
  refuseMixing(
    rows,
    file,
    (row) => other(row.setup, pack.setupHash),
    'The log was made with another template, scorer or reading of the pack. Give the same flags, or another --out.',
  );
  for (const { name, hash } of solvers) {
    const message = `The log has a different solver named ${name}. Give this one another --name, or another --out.`;
    refuseMixing(rows, file, (row) => row.solver === name && other(row.solver_hash, hash), message);
  }
}

async function attempt(
  job: Job,
  solver: Solver,
  pack: LoadedPack,
  outside: Outside,
  signal: AbortSignal,
): Promise<Row> {
  const { id, input, targets, options } = job.task;
  let seen: Row = { choice: options && null };
  try {
    const { text: output, model } = await solver.reply(job, signal);
    const { answer, score, choice } = markReply(job.task, output, pack.setup);
    seen = { model, choice, output };
    const request = {
      task_id: id,
      input,
      target: targets.length === 1 ? targets[0] : targets,
      output,
      answer,
      choice,
    };
    return { score: score ?? (await outside.score!(request, signal)), ...seen };
  } catch (error) {
    if (!(error instanceof AttemptError) || signal.aborted) throw error;
    return { score: null, error: error.message, ...seen };
  }
}

const meanOf = (values: readonly number[]): number => values.reduce((a, b) => a + b, 0) / values.length;

/** Runs each solver on each task and repeat that the log lacks, and appends the scores. */
export async function scoreRun(
  pack: LoadedPack,
  options: RunOptions,
  outside: Outside,
  controls: JobControls,
): Promise<Pick<RunResult, 'solvers' | 'warnings'>> {
  const { log } = outside;
  const solvers = solversOf(pack, options, outside);
  const width = widthOf(options);
  const isRetried = (row: Row): boolean =>
    options.retryErrors === true && row.score === null && solvers.some(({ name }) => name === row.solver);
  const kept = log.rows.filter((row) => !isRetried(row));
  checkLog(kept, log.file, pack, solvers);
  if (kept.length < log.rows.length) log.remove(new Set(log.rows.filter(isRetried)));

  const summaries: RunResult['solvers'] = [];
  const warnings: Warning[] = [];
  for (const solver of solvers) {
    // An earlier run may have made more repeats, and the summary is of those that this one plans.
    const rows = kept.filter(
      (row) => row.solver === solver.name && (toNumber(row.run) ?? 0) < solver.repeats,
    );
    const jobs = jobsLeft(pack.tasks, solver.repeats, rows, ['task_id', 'run']);
    const work = async (job: Job, signal: AbortSignal): Promise<void> => {
      const outcome = await attempt(job, solver, pack, outside, signal);
      const key = { task_id: job.task.id, solver: solver.name, run: job.run };
      const hashes = { pack: pack.hash, setup: pack.setupHash, solver_hash: solver.hash };
      log.append({
        ...key,
        ...outcome,
        timestamp: outside.now(),
        category: job.task.category,
        ...hashes,
        format: 'floor-run-log/1',
      });
      rows.push({ ...key, score: outcome.score, error: outcome.error });
    };
    await workThrough(jobs, work, { ...controls, stage: solver.name, width });

    const failed = rows.filter((row) => typeof row.score !== 'number');
    const scored = groupBy(
      rows.filter((row) => typeof row.score === 'number'),
      (row) => row.task_id,
    );
    const scores = Array.from(scored.values(), (all) => meanOf(all.map((row) => row.score as number)));
    const planned = pack.tasks.length * solver.repeats;
    summaries.push({
      name: solver.name,
      planned,
      resumed: planned - jobs.length,
      errors: failed.length,
      score: scores.length > 0 ? meanOf(scores) : null,
    });
    if (failed.length > 0) {
      warnings.push({
        code: 'run_errors',
        message: `${solver.name} has ${countOf(failed.length, 'error')}. The first: ${String(failed[0]!.error)}`,
      });
    }
  }
  return { solvers: summaries, warnings };
}
