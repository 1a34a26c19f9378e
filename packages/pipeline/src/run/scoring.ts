import { countOf, optionName, quote, type Row, toBoolean, toNumber, toText, type Warning } from '@floor/core';
import { type Marking, markReply, SCORER_REVISION, type Task } from '@floor/lift';
import { refuseLog, type RunEnvironment } from '../models/with-log.js';
import type { LoadedPack } from './load-pack.js';
import { shortHash } from './plan.js';

/** The fields of a row that say how its reply scored. A scorer command, if there is one, is run here. */
export async function scoreFields(
  { task, output, answer, score, choice, unreadable }: Marking & { task: Task; output: string },
  { setup }: LoadedPack,
  environment: RunEnvironment,
  signal: AbortSignal,
): Promise<Row> {
  const scorer =
    setup.scorerCommand === undefined ? setup.scorer : `command ${shortHash(setup.scorerCommand)}`;
  const marks = { score, choice, unreadable, scorer, scorer_revision: SCORER_REVISION };
  if (score !== undefined) return marks;

  const { id, input, targets } = task;
  const target = targets.length === 1 ? targets[0] : targets;
  const request = { task_id: id, input, target, output, answer, choice };
  const printed = await environment.command(setup.scorerCommand!).ask(`${JSON.stringify(request)}\n`, signal);
  if ('error' in printed) return { ...marks, score: null, error: printed.error };
  const value = toNumber(printed.text) ?? toBoolean(printed.text);
  if (value !== undefined) return { ...marks, score: Number(value) };
  return { ...marks, score: null, error: `The scorer printed ${quote(printed.text)}, not a number.` };
}

/**
 * Scores again the stored replies that an earlier revision of the scorers read, so that a log has one standard.
 * A row whose score changes is replaced, and keeps its old score beside the new.
 */
export async function rescore(
  pack: LoadedPack,
  environment: RunEnvironment,
  signal: AbortSignal,
): Promise<{ rows: Row[]; warnings: Warning[] }> {
  const { log } = environment;
  const revisionOf = (row: Row): number => toNumber(row.scorer_revision) ?? 1;
  if (log.rows.some((row) => revisionOf(row) > SCORER_REVISION)) {
    const remedy = `Use that version, or another ${optionName('out')}.`;
    refuseLog(log.file, 'A later version of Floor scored this log.', remedy);
  }
  const tasks = new Map(pack.tasks.map((task) => [task.id, task]));
  const rows = [...log.rows];
  let [earlier, changed] = [0, 0];
  for (const [at, row] of log.rows.entries()) {
    const { output, score } = row;
    const task = tasks.get(toText(row.task_id) ?? '');
    if (revisionOf(row) === SCORER_REVISION || typeof output !== 'string' || score === null || !task)
      continue;
    earlier++;
    const marking = markReply(task, output, pack.setup);
    // A scorer command is not run again on what it has already seen.
    if (marking.score === undefined && marking.answer === output.trim() && marking.choice === row.choice)
      continue;
    const marks = await scoreFields({ task, output, ...marking }, pack, environment, signal);
    if (marks.score === score) continue;
    changed++;
    rows[at] = { ...row, ...marks, earlier_score: score };
    log.replace(row, rows[at]);
  }
  const outcome =
    changed === 0
      ? 'no score changed'
      : `${countOf(changed, 'score')} changed, with the old one kept as "earlier_score"`;
  const message = `${log.file} has ${countOf(earlier, 'row')} marked by an earlier revision of the scorers. Their replies were read again by revision ${SCORER_REVISION}, and ${outcome}.`;
  return { rows, warnings: earlier > 0 ? [{ code: 'scorer_revision', message }] : [] };
}
