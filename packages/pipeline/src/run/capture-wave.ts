import {
  countOf,
  flagOf,
  InputError,
  type JobControls,
  optionName,
  type Row,
  spellOptions,
  toText,
  type Warning,
} from '@floor/core';
import type { RunResult } from '@floor/lift';
import type { RunEnvironment } from '../models/with-log.js';
import { workThrough } from '../models/work.js';
import type { LoadedPack } from './load-pack.js';
import {
  type Call,
  callsLeft,
  candidateOf,
  refuseMixing,
  repeatsOf,
  type RunOptions,
  shortHash,
  whyCutShort,
} from './plan.js';

const FOR_SCORING = [
  'floor',
  'floorPattern',
  'hideQuestion',
  'scorer',
  'scorerCommand',
  'answerPattern',
] as const;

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
  if (!candidate || wave.trim() === '' || FOR_SCORING.some((key) => options[key])) {
    const message = `${optionName('wave')} takes a name and ${optionName('command')} or ${optionName('endpoint')}, and no floor, scorer or ${optionName('hideQuestion')}.`;
    throw new InputError({ code: 'bad_flag', message });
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
  refuseMixing(
    log.rows,
    log.file,
    (row) => !('question_id' in row && 'wave' in row),
    `This is not a file of observations. Choose another ${optionName('out')}.`,
  );
  refuseMixing(
    own,
    log.file,
    reworded,
    `Wave ${wave} was begun with other wording. Choose another ${optionName('wave')}.`,
  );
  refuseMixing(
    own,
    log.file,
    (row) => (row.engine_hash ?? hash) !== hash,
    `Wave ${wave} was begun with a different engine named ${engine}. Choose another ${optionName('name')} or ${optionName('wave')}.`,
  );

  const calls = callsLeft(pack.tasks, repeats, own, ['question_id', 'draw']);
  const errors: string[] = [];
  const cutShorts: string[] = [];
  const left = new Set(calls);
  const record = (call: Call, outcome: Row): void => {
    const { task, run } = call;
    const about = {
      timestamp: now(),
      question: questions.get(task.id),
      engine_hash: hash,
      format: 'floor-observation/1',
    };
    const row = { question_id: task.id, engine, wave, draw: run, ...outcome, ...about };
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
    await workThrough(calls, work, { ...controls, stage: `${engine}, wave ${wave}`, concurrency });
  } catch (error) {
    // Without these rows, an outage would look like a week in which nothing was asked.
    if (error instanceof InputError && ['endpoint_unusable', 'bad_command'].includes(error.code))
      for (const call of left) record(call, { text: null, error: spellOptions(error.message, flagOf) });
    throw error;
  }

  const warnings: Warning[] = [];
  if (errors.length > 0) {
    warnings.push({
      code: 'run_errors',
      message: `${countOf(errors.length, 'draw')} failed, and ${optionName('wave', wave)} asks again. The first: ${errors[0]!}`,
    });
  }
  if (cutShorts.length > 0) {
    const message = `${countOf(cutShorts.length, 'draw')} ended early, and will not be compared. The first: ${cutShorts[0]!}`;
    warnings.push({ code: 'cut_short', message });
  }
  if (repeats < 2) {
    warnings.push({
      code: 'one_draw',
      message: `With one draw a question has no noise floor in this wave. Give ${optionName('repeats', 3)} or more.`,
    });
  }
  const planned = pack.tasks.length * repeats;
  return {
    solvers: [{ name: engine, planned, resumed: planned - calls.length, errors: errors.length, score: null }],
    warnings,
  };
}
