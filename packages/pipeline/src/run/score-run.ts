import {
  type JobControls,
  type ModelFailure,
  type ModelReply,
  optionName,
  refuse,
  type Row,
  toNumber,
} from '@floor/core';
import { builtInFloors, isFloor, markReply, type RunResult, type Task } from '@floor/lift';
import { refuseLog, type RunEnvironment } from '../models/with-log.js';
import { workThrough } from '../models/work.js';
import type { LoadedPack } from './load-pack.js';
import {
  type Call,
  callsLeft,
  candidateOf,
  repeatsOf,
  type RunOptions,
  shortHash,
  whyCutShort,
} from './plan.js';
import { rescore, scoreFields } from './scoring.js';
import { summaryOf } from './summary.js';

interface Solver {
  name: string;
  hash: string;
  repeats: number;
  reply: (call: Call, signal: AbortSignal) => Promise<ModelReply | ModelFailure> | ModelReply;
}

const blinded = (task: Task): Task => ({
  ...task,
  input: '',
  columns: Object.fromEntries(Object.keys(task.columns ?? {}).map((name) => [name, ''])),
});

function solversOf(pack: LoadedPack, options: RunOptions, environment: RunEnvironment): Solver[] {
  const candidate = candidateOf(options, environment);
  const { hideQuestion = false, floorPattern, seed = 7 } = options;
  if (hideQuestion && !(candidate && pack.tasks.every((task) => task.options))) {
    const message = `${optionName('hideQuestion')} needs ${optionName('command')} or ${optionName('endpoint')}, and tasks with options.`;
    refuse('bad_flag', message);
  }
  const names = options.floor ?? (candidate ? [] : ['all']);
  const settings = new Map<string, unknown>([
    ['floor:regex', floorPattern],
    ['floor:random', seed],
  ]);
  const wanted = floorPattern === undefined ? names : [...names, 'regex'];
  const floors = builtInFloors(wanted, pack.tasks, { ...options, setup: pack.setup });
  const solvers: Omit<Solver, 'repeats'>[] = floors.map(({ name, reply }) => ({
    name,
    hash: shortHash([name, settings.get(name)]),
    reply: ({ task, run }) => ({ text: reply(task, run) }),
  }));
  if (candidate) {
    const name = hideQuestion && !isFloor(candidate.name) ? `floor:blind-${candidate.name}` : candidate.name;
    if (solvers.some((floor) => floor.name === name))
      refuse('bad_flag', `${name} is the name of a built-in floor in this run.`, { option: 'name' });
    solvers.push({
      name,
      hash: shortHash([candidate.identity, hideQuestion]),
      reply: (call, signal) =>
        candidate.ask(pack.promptOf(hideQuestion ? blinded(call.task) : call.task), call, signal),
    });
  }
  return solvers.map((solver) => ({ ...solver, repeats: repeatsOf(solver.name, pack, options.repeats) }));
}

function checkLog(rows: readonly Row[], file: string, pack: LoadedPack, solvers: readonly Solver[]): void {
  const differs = (key: string, own: string, some = rows): boolean =>
    some.some((row) => row[key] !== undefined && row[key] !== own);
  const out = optionName('out');
  if (rows.some((row) => !('task_id' in row && 'solver' in row))) refuseLog(file, 'This is not a run log.');
  if (differs('pack', pack.hash)) refuseLog(file, 'The log is of another pack, or the pack has changed.');
  const setup = 'The log was made with another template, scorer or reading of the pack.';
  if (differs('setup', pack.setupHash)) refuseLog(file, setup, `Give the same options, or another ${out}.`);
  for (const { name, hash } of solvers) {
    const own = rows.filter((row) => row.solver === name);
    const remedy = `Give this one another ${optionName('name')}, or another ${out}.`;
    if (differs('solver_hash', hash, own))
      refuseLog(file, `The log has a different solver named ${name}.`, remedy);
  }
}

/** Each option's log-probability, in the file's order. One that was not listed is less likely than all that were. */
function optionScores({ options }: Task, { letters }: ModelReply): number[] | undefined {
  if (!options || !letters) return undefined;
  const least = Math.min(...Object.values(letters)) - 1;
  const scores: number[] = [];
  options.forEach(({ index }, place) => (scores[index] = letters[String.fromCharCode(65 + place)] ?? least));
  return scores;
}

async function attempt(
  call: Call,
  solver: Solver,
  pack: LoadedPack,
  environment: RunEnvironment,
  signal: AbortSignal,
): Promise<Row> {
  const { task } = call;
  const choice = task.options && null;
  const reply = await solver.reply(call, signal);
  if ('error' in reply) return { score: null, error: reply.error, choice };
  const { text: output, model, cutShort } = reply;
  const marks = cutShort
    ? { score: null, error: whyCutShort(reply), finish_reason: cutShort, choice }
    : await scoreFields({ task, output, ...markReply(task, output, pack.setup) }, pack, environment, signal);
  // What `floor grade` needs to judge a candidate's reply.
  const asked = !isFloor(solver.name) && { input: task.input, reference_answer: task.targets[0] };
  return { ...marks, scores: optionScores(task, reply), model, output, ...asked };
}

/** Runs each solver on each task and repeat that the log lacks, and appends the scores. */
export async function scoreRun(
  pack: LoadedPack,
  options: RunOptions,
  environment: RunEnvironment,
  controls: JobControls,
): Promise<Pick<RunResult, 'solvers' | 'warnings'>> {
  const { log } = environment;
  const solvers = solversOf(pack, options, environment);
  const isRetried = (row: Row): boolean =>
    options.retryErrors === true &&
    row.score === null &&
    !row.finish_reason &&
    solvers.some(({ name }) => name === row.solver);
  const standing = log.rows.filter((row) => !isRetried(row));
  checkLog(standing, log.file, pack, solvers);
  const stop = controls.signal ?? new AbortController().signal;
  const { rows: rescored, warnings } = await rescore(pack, environment, stop);
  const kept = rescored.filter((_, at) => !isRetried(log.rows[at]!));
  const keyOf = (row: Row): string =>
    JSON.stringify([String(row.task_id), row.solver, toNumber(row.run) ?? 0]);
  const retried = new Map(log.rows.filter(isRetried).map((row) => [keyOf(row), row]));

  const summaries: RunResult['solvers'] = [];
  for (const solver of solvers) {
    // An earlier run may have made more repeats, and the summary is of those that this one plans.
    const rows = kept.filter(
      (row) => row.solver === solver.name && (toNumber(row.run) ?? 0) < solver.repeats,
    );
    const calls = callsLeft(pack.tasks, solver.repeats, rows, ['task_id', 'run']);
    const work = async (call: Call, signal: AbortSignal): Promise<void> => {
      const outcome = await attempt(call, solver, pack, environment, signal);
      const key = { task_id: call.task.id, solver: solver.name, run: call.run };
      const hashes = { pack: pack.hash, setup: pack.setupHash, solver_hash: solver.hash };
      const about = { timestamp: environment.now(), category: call.task.category };
      const row = { ...key, ...outcome, ...about, ...hashes, format: 'floor-run-log/1' };
      const earlier = retried.get(keyOf(key));
      rows.push(earlier ? log.replace(earlier, row) : log.append(row));
    };
    await workThrough(calls, work, solver.name, options.concurrency, controls);

    const { summary, warnings: own } = await summaryOf(solver.name, rows);
    const planned = pack.tasks.length * solver.repeats;
    summaries.push({ ...summary, planned, resumed: planned - calls.length });
    warnings.push(...own);
  }
  return { solvers: summaries, warnings };
}
