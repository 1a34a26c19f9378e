import { countOf, InputError, type JobControls, type Row, type Warning } from '@floor/core';
import { promptFor, type RunResult, type Task } from '@floor/lift';
import type { LoadedPack } from './load-pack.js';
import { AttemptError, type Outside } from './outside.js';
import { type Job, jobsLeft, refuseMixing, repeatsOf, type RunOptions, shortHash, widthOf } from './plan.js';
import { workThrough } from './work.js';

/** Appends the observations that a wave lacks. A failed request writes nothing, so the next run makes it again. */
export async function captureWave(
  pack: LoadedPack,
  options: RunOptions & { wave: string },
  { candidate, log, now }: Outside,
  controls: JobControls,
): Promise<Pick<RunResult, 'solvers' | 'warnings'>> {
  const { wave } = options;
  if (
    !candidate ||
    wave.trim() === '' ||
    (options.floor ??
      options.floorPattern ??
      options.hideQuestion ??
      options.scorer ??
      options.scorerCommand ??
      options.answerPattern)
  ) {
    const message =
      '--wave takes a name and a --command or --endpoint, and no floor, scorer or --hide-question.';
    throw new InputError({ code: 'bad_flag', message });
  }
  const engine = candidate.name;
  const repeats = repeatsOf(engine, pack, options.repeats);
  const hash = shortHash(candidate.identity);
  const questionOf = (task: Task): string => promptFor(task, pack.setup.template);
  const questions = new Map<unknown, string>(pack.tasks.map((task) => [task.id, questionOf(task)]));
  const own = log.rows.filter((row) => row.engine === engine && row.wave === wave);
  const reworded = ({ question_id, question }: Row): boolean =>
    question !== undefined && (questions.get(question_id) ?? question) !== question;
  refuseMixing(
    log.rows,
    log.file,
    (row) => !('question_id' in row && 'wave' in row),
    'This is not a file of observations. Choose another --out.',
  );
  refuseMixing(own, log.file, reworded, `Wave ${wave} was begun with other wording. Choose another --wave.`);
  refuseMixing(
    own,
    log.file,
    (row) => (row.engine_hash ?? hash) !== hash,
    `Wave ${wave} was begun with a different engine named ${engine}. Choose another --name or --wave.`,
  );

  const jobs = jobsLeft(pack.tasks, repeats, own, ['question_id', 'draw']);
  const errors: string[] = [];
  const work = async ({ task, run }: Job, signal: AbortSignal): Promise<void> => {
    const question = questions.get(task.id)!;
    try {
      const { text, urls, model } = await candidate.ask(question, { taskId: task.id, run }, signal);
      log.append({
        question_id: task.id,
        engine,
        wave,
        draw: run,
        text,
        timestamp: now(),
        urls,
        question,
        model,
        engine_hash: hash,
        format: 'floor-observation/1',
      });
    } catch (error) {
      if (!(error instanceof AttemptError) || signal.aborted) throw error;
      errors.push(error.message);
    }
  };
  await workThrough(jobs, work, { ...controls, stage: `${engine}, wave ${wave}`, width: widthOf(options) });

  const warnings: Warning[] = [];
  if (errors.length > 0) {
    warnings.push({
      code: 'run_errors',
      message: `${countOf(errors.length, 'draw')} failed and left no row. The first: ${errors[0]!}`,
    });
  }
  if (repeats < 2) {
    warnings.push({
      code: 'one_draw',
      message: 'With one draw a question has no noise floor in this wave. Give --repeats 3 or more.',
    });
  }
  const planned = pack.tasks.length * repeats;
  return {
    solvers: [{ name: engine, planned, resumed: planned - jobs.length, errors: errors.length, score: null }],
    warnings,
  };
}
