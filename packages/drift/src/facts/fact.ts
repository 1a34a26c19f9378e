/** Something that an answer states. */
export interface Fact {
  kind: 'number' | 'date' | 'option' | 'yes-no' | 'negation' | 'name';
  /** The same however the fact is written. */
  key: string;
  /** The fact as a report shows it. */
  label: string;
  /** The text that leads up to it, such as "The refund window is ". */
  lead: string;
  /** A fact with a topic counts only where another answer says something else on that topic. */
  topic?: string;
}

/** What was read at one place of a text, and where it ends. */
export interface Found<Value> {
  value: Value;
  end: number;
}

/** Matches a sticky pattern at one place. */
export function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

/** The words of a list that is written as one text. */
export const listOf = (words: string): string[] => words.trim().split(/\s+/);
