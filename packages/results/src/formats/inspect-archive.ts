import { toText, valueAt } from '@floor/core';

/**
 * An Inspect `.eval` archive as the `content` that `readLogs` takes; undefined for any other archive. The caller
 * unzips it: `names` are its entries, and `readEntry` gives one entry's parsed JSON. `withText` reads whole samples,
 * which is slower, since only they hold the model's output.
 *
 * @example
 * inspectArchive(Object.keys(entries), (name) => JSON.parse(entries[name]));
 */
export function inspectArchive(
  names: readonly string[],
  readEntry: (name: string) => unknown,
  { withText = false }: { withText?: boolean } = {},
): object | undefined {
  const header = ['header.json', '_journal/start.json'].find((name) => names.includes(name));
  if (header === undefined) return undefined;
  const journal = names
    .filter((name) => /^_journal\/summaries\/\d+\.json$/.test(name))
    .sort((a, b) => a.length - b.length || (a < b ? -1 : 1));
  const summaries = (names.includes('summaries.json') ? ['summaries.json'] : journal).flatMap(readEntry);

  // A retried sample is written again, and the last one counts.
  const keyOf = (sample: unknown): string =>
    `${toText(valueAt(sample, 'id'))!}_epoch_${toText(valueAt(sample, 'epoch'))!}`;
  const samples = new Map(summaries.map((sample) => [keyOf(sample), sample]));
  // Summaries do not tell which samples were invalidated, and an unfinished log has samples with no summary yet.
  const log = readEntry(header) as object;
  const whole = withText || valueAt(log, 'invalidated') === true;
  for (const name of names) {
    const key = /^samples\/(.+_epoch_\d+)(?:\/sample)?\.json$/.exec(name)?.[1];
    if (key === undefined || (samples.has(key) && !whole)) continue;
    // A transcript can be far larger than the rest of its sample.
    const sample = { ...(readEntry(name) as object), events: undefined, messages: undefined };
    samples.set(keyOf(sample), sample);
  }
  return { ...log, samples: [...samples.values()] };
}
