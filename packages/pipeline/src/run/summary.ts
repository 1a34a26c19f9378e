import { countOf, optionName, quote, type Row, type Warning } from '@floor/core';
import { isFloor, measureLift, type RunResult } from '@floor/lift';

type Summary = Omit<RunResult['solvers'][number], 'planned' | 'resumed'>;

/** The score that `floor lift` will show for one solver's rows. */
async function scoreOf(rows: readonly Row[]): Promise<number | null> {
  const { solvers } = await measureLift(
    rows.map(({ task_id, score }) => ({
      task_id: String(task_id),
      solver: 'run',
      score: typeof score === 'number' ? score : null,
    })),
  );
  return solvers[0]!.score;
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

  const warnings: Warning[] = [];
  const warn = (code: string, what: string): void =>
    void warnings.push({ code, message: `${name} has ${what}` });
  const replies = (count: number): string => countOf(count, 'reply', 'replies');
  if (failed[0])
    warn('run_errors', `${countOf(failed.length, 'error')}. The first: ${String(failed[0].error)}`);
  if (cutOff > 0) {
    const remedy = `Raise the limit with ${optionName('request')}, in a run of another name.`;
    warn('cut_off_replies', `${replies(cutOff)} cut off at the limit on length, and so unscored. ${remedy}`);
  }
  if (filtered > 0)
    warn('filtered_replies', `${replies(filtered)} stopped by the server's content filter, and so unscored.`);
  if (unreadable[0] && !isFloor(name)) {
    const first = `The first: ${quote(unreadable[0].output)}`;
    warn(
      'unreadable_replies',
      `${replies(unreadable.length)} with no single answer to read, scored 0. ${first}`,
    );
  }
  const score = await scoreOf(rows);
  return {
    summary: { name, errors: failed.length, cutOff, filtered, unreadable: unreadable.length, score },
    warnings,
  };
}
