import { countOf, optionName, quote, type Row, type Warning, warningsFrom } from '@floor/core';
import { isFloor, measureLift, type RunResult } from '@floor/lift';

type Summary = Omit<RunResult['solvers'][number], 'planned' | 'resumed'>;

/** The score that `floor lift` will show for one solver's rows. */
async function scoreOf(rows: readonly Row[]): Promise<number | null> {
  const scores = rows.map(({ task_id, score }) => ({
    task_id: String(task_id),
    solver: 'run',
    score: typeof score === 'number' ? score : null,
  }));
  return (await measureLift(scores)).solvers[0]!.score;
}

/** One solver's rows in figures, with a warning for each kind of row that is no plain answer. */
export async function summaryOf(
  name: string,
  rows: readonly Row[],
): Promise<{ summary: Summary; warnings: Warning[] }> {
  const failed = rows.filter((row) => typeof row.score !== 'number' && !row.finish_reason);
  const endedBy = (reason: string): number => rows.filter((row) => row.finish_reason === reason).length;
  const [cutOff, filtered] = [endedBy('length'), endedBy('content_filter')];
  const unreadable = rows.filter((row) => row.unreadable === true);

  const replies = (count: number): string => `${name} has ${countOf(count, 'reply', 'replies')}`;
  const warnings = warningsFrom({
    run_errors:
      failed[0] && `${name} has ${countOf(failed.length, 'error')}. The first: ${String(failed[0].error)}`,
    cut_off_replies:
      cutOff &&
      `${replies(cutOff)} cut off at the limit on length, and so unscored. Raise the limit with ${optionName('request')}, in a run of another name.`,
    filtered_replies:
      filtered && `${replies(filtered)} stopped by the server's content filter, and so unscored.`,
    unreadable_replies:
      unreadable[0] &&
      !isFloor(name) &&
      `${replies(unreadable.length)} with no single answer to read, scored 0. The first: ${quote(unreadable[0].output)}`,
  });
  const counts = { errors: failed.length, cutOff, filtered, unreadable: unreadable.length };
  return { summary: { name, ...counts, score: await scoreOf(rows) }, warnings };
}
