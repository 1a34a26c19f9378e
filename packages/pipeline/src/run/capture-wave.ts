import {
  countOf,
  flagOf,
  InputError,
  type JobControls,
  optionName,
  refuse,
  type Row,
  spellOptions,
  toText,
  valueAt,
  warningsFrom,
} from '@floor/core';
import type { RunResult } from '@floor/lift';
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

const FOR_SCORING = ['floor', 'floorPattern', 'hideQuestion', 'scorer', 'scorerCommand', 'answerPattern'];

/** Appends the observations that a wave lacks. A failed request is a row with no text, which the next run replaces. */
export async function captureWave(
  pack: LoadedPack,
  options: RunOptions & { wave: string },
  environment: RunEnvironment,
  controls: JobControls,
): Promise<Pick<RunResult, 'solvers' | 'warnings'>> {
  const { wave, concurrency } = options;
  const { log, now } = environment;
  const candidate = candidateOf(options, environment);
  if (!candidate || wave.trim() === '' || FOR_SCORING.some((key) => valueAt(options, key))) {
    const message = `${optionName('wave')} takes a name and ${optionName('command')} or ${optionName('endpoint')}, and no floor, scorer or ${optionName('hideQuestion')}.`;
    refuse('bad_flag', message);
  }
  const engine = candidate.name;
  const repeats = repeatsOf(engine, pack, options.repeats);
  const hash = shortHash(candidate.identity);
  const questions = new Map<unknown, string>(pack.tasks.map((task) => [task.id, pack.promptOf(task)]));
  const ofWave = log.rows.filter((row) => row.engine === engine && row.wave === wave);
  const hasFailed = (row: Row): boolean => row.text === null && !row.finish_reason && row.error !== undefined;
  const own = ofWave.filter((row) => !hasFailed(row));
  const keyOf = (question: unknown, draw: unknown): string => `${toText(draw)!}/${toText(question)!}`;
  const failed = new Map(ofWave.filter(hasFailed).map((row) => [keyOf(row.question_id, row.draw), row]));
  const reworded = ({ question_id, question }: Row): boolean =>
    question !== undefined && (questions.get(question_id) ?? question) !== question;
  const [begun, another] = [`Wave ${wave} was begun with`, `Choose another ${optionName('wave')}.`];
  if (log.rows.some((row) => !('question_id' in row && 'wave' in row)))
    refuseLog(log.file, 'This is not a file of observations.');
  if (own.some(reworded)) refuseLog(log.file, `${begun} other wording.`, another);
  const renamed = `Choose another ${optionName('name')} or ${optionName('wave')}.`;
  if (own.some((row) => (row.engine_hash ?? hash) !== hash))
    refuseLog(log.file, `${begun} a different engine named ${engine}.`, renamed);

  const calls = callsLeft(pack.tasks, repeats, own, ['question_id', 'draw']);
  const errors: string[] = [];
  const cutShorts: string[] = [];
  const left = new Set(calls);
  const record = (call: Call, outcome: Row): void => {
    const { task, run } = call;
    const about = { question: questions.get(task.id), engine_hash: hash, format: 'floor-observation/1' };
    const row = { question_id: task.id, engine, wave, draw: run, ...outcome, timestamp: now(), ...about };
    const earlier = failed.get(keyOf(task.id, run));
    if (earlier) log.replace(earlier, row);
    else log.append(row);
    left.delete(call);
  };
  const work = async (call: Call, signal: AbortSignal): Promise<void> => {
    const reply = await candidate.ask(questions.get(call.task.id)!, call, signal);
    if ('error' in reply) {
      errors.push(reply.error);
      record(call, { text: null, error: reply.error });
      return;
    }
    const { text, urls, model, cutShort } = reply;
    if (cutShort) cutShorts.push(whyCutShort(reply));
    // Half an answer would pass for a change, so it is kept as a failed draw.
    const said = cutShort
      ? { text: null, error: whyCutShort(reply), finish_reason: cutShort, output: text }
      : { text };
    record(call, { ...said, urls, model });
  };
  try {
    await workThrough(calls, work, `${engine}, wave ${wave}`, concurrency, controls);
  } catch (error) {
    // Without these rows, an outage would look like a week in which nothing was asked.
    if (error instanceof InputError && ['endpoint_unusable', 'bad_command'].includes(error.code))
      for (const call of left) record(call, { text: null, error: spellOptions(error.message, flagOf) });
    throw error;
  }

  const warnings = warningsFrom({
    run_errors:
      errors.length &&
      `${countOf(errors.length, 'draw')} failed, and ${optionName('wave', wave)} asks again. The first: ${errors[0]!}`,
    cut_short:
      cutShorts.length &&
      `${countOf(cutShorts.length, 'draw')} ended early, and will not be compared. The first: ${cutShorts[0]!}`,
    one_draw:
      repeats < 2 &&
      `With one draw a question has no noise floor in this wave. Give ${optionName('repeats', 3)} or more.`,
  });
  const planned = pack.tasks.length * repeats;
  const solver = {
    name: engine,
    planned,
    resumed: planned - calls.length,
    errors: errors.length,
    score: null,
  };
  return { solvers: [solver], warnings };
}
