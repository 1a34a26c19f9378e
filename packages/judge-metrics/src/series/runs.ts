import { compareText, groupBy } from '@floor/core';
import type { Judgment } from '@floor/results';

const byNumberOrText = (a: string, b: string): number => Number(a) - Number(b) || compareText(a, b);

/**
 * Sorts one system's judgments into runs. Without a `run`, files that judge the same items are separate runs,
 * and files that judge different items are parts of one.
 */
export function splitRuns(judgments: readonly Judgment[]): Map<string, Judgment[]> {
  const named = groupBy(judgments, ({ run }) => run);
  const unnamed = named.get(undefined) ?? [];
  const runs = new Map(
    [...named]
      .flatMap(([name, rows]) => (name === undefined ? [] : [[name, rows] as const]))
      .sort(([a], [b]) => byNumberOrText(a, b)),
  );

  const batches = [...groupBy(unnamed, ({ source }) => source).values()].flatMap((rows) => [
    ...groupBy(rows, ({ batch }) => batch).values(),
  ]);
  const inferred: { seen: Set<string>; batches: Judgment[][] }[] = [];
  for (const batch of batches) {
    // A failed row that was tried again is no sign of a second run, but a file of nothing else is one.
    const keys = batch.filter(hasContent).map(({ task_id: item, order }) => `${item}\0${order ?? ''}`);
    const isRetry = (run: (typeof inferred)[number]) => run.batches[0]![0]!.source === batch[0]!.source;
    let run = inferred.find(
      (run) => (keys.length > 0 || isRetry(run)) && !keys.some((key) => run.seen.has(key)),
    );
    if (!run) inferred.push((run = { seen: new Set(), batches: [] }));
    for (const key of keys) run.seen.add(key);
    run.batches.push(batch);
  }
  const isOnlyRun = inferred.length === 1 && runs.size === 0;
  for (const run of inferred) {
    const { batch, source } = run.batches[0]![0]!;
    let name = isOnlyRun ? '1' : (batch ?? source.file);
    while (runs.has(name)) name += '+';
    runs.set(name, run.batches.flat());
  }
  return runs;
}

/** Whether the judge gave a score or a verdict. */
export const hasContent = ({ axes, winner, battles }: Judgment): boolean =>
  Boolean(axes ?? winner ?? battles);
