/** What `condition && value` gives when the condition does not hold. @internal */
export type Absent = false | null | undefined | 0;

/** The entries that are there, so that a list can name its optional ones as `condition && entry`. @internal */
export const present = <Entry>(entries: readonly (Entry | Absent | '')[]): Entry[] =>
  entries.filter(Boolean) as Entry[];

/** The sentences that are there, as one text. @internal */
export const sentences = (...parts: readonly (string | Absent)[]): string => present(parts).join(' ');
