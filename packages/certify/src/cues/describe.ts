import { commonest } from '@floor/core';
import * as z from 'zod';
import type { PreparedBenchmark } from '../analysis/prepared-benchmark.js';
import type { Finding } from './discover.js';
import { type Phrase, rangesOf, type Rule } from './mark.js';
import type { Carrier, Counter, Tally } from './tally.js';
import { relationOf, ruleInWords } from './wording.js';

export const leaningSchema = z.object({
  /** Positive if the feature points the way that its cue says. */
  z: z.number(),
  /** The rows that have it. Among options, those where some options have it and some do not. */
  rows: z.number(),
  /** Of those, the rows where it points correctly. */
  hits: z.number(),
  /** The hits that random labels would give. */
  expected: z.number(),
});

export const cueNameSchema = z.object({
  /** The word or characters as they occur, or the name of a rule. */
  feature: z.string(),
  kind: z.enum(['phrase', 'rule']),
  /** How often the word stands in a text, where the cue is that count. */
  times: z.int().optional(),
  /** What a text or option with the cue does, in plain words, such as "is longer than the others". */
  says: z.string().optional(),
  field: z.string().optional(),
  /** A class, or `right` or `wrong` for options. */
  pointsTo: z.string(),
});

/** How strongly a feature points to a label. */
export type Leaning = z.infer<typeof leaningSchema>;
/** What a cue is, apart from how strong it is. */
export type CueName = z.infer<typeof cueNameSchema>;

/** A row that shows a cue. */
export interface Example {
  /** The file's own id, or else the position. */
  id: string;
  position: number;
  /** The row's class, or whether this option is `right` or `wrong`. */
  label: string;
  /** The text, cut to the cue's surroundings if it is long. */
  text: string;
  /** Where the cue stands in `text`, as ranges of UTF-16 units. */
  marks: [start: number, end: number][];
}

export type Cued = Finding<Phrase | Rule>;

const SPELLINGS_READ = 200;
const CONTEXT = 120;
const EXAMPLES = 5;

const textOf = ({ views, rowStarts }: PreparedBenchmark, { mark }: Cued, row: number, item: number): string =>
  views[mark.view]!.rows[row]!.texts[item - (rowStarts?.[row] ?? item)]!;

/** The phrase in lower case if it ever occurs so, and otherwise as it most often does. */
function spelling(prepared: PreparedBenchmark, finding: Cued, phrase: Phrase, counter: Counter): string {
  const forms: string[] = [];
  for (const { row, item } of counter.carriers(phrase, finding.tested).slice(0, SPELLINGS_READ)) {
    const text = textOf(prepared, finding, row, item);
    const [place] = rangesOf(phrase, text);
    const form = place && text.slice(...place);
    if (form === undefined) continue;
    if (form === form.toLowerCase()) return form;
    forms.push(form);
  }
  return commonest(forms) ?? phrase.tokens.join(' ');
}

export function nameOf(prepared: PreparedBenchmark, finding: Cued, counter: Counter): CueName {
  const { mark, tested, z: lean } = finding;
  const { field } = prepared.views[mark.view]!;
  const { classes, fields } = prepared.benchmark;
  const pointsTo = prepared.rowStarts ? (lean > 0 ? 'right' : 'wrong') : classes[lean > 0 ? tested : 0]!;
  if ('probe' in mark) {
    const says = relationOf(mark.probe, true, fields) ?? ruleInWords(mark, prepared.benchmark);
    return { feature: mark.name, kind: 'rule', says, field, pointsTo };
  }
  const [feature, { times }] = [spelling(prepared, finding, mark, counter), mark];
  const says = `says “${feature}”${times ? ` ${times} times` : ''}`;
  return { feature, kind: 'phrase', ...(times && { times }), says, field, pointsTo };
}

/** A tally, turned to face the way that a finding points. */
export function facing({ z: lean }: Pick<Tally, 'z'>, { z: score, rows, hits, expected }: Tally): Leaning {
  return lean > 0
    ? { z: score, rows, hits, expected }
    : { z: 0 - score, rows, hits: rows - hits, expected: rows - expected };
}

/** The rows in which a cue points correctly. */
export const cuedRows = (finding: Cued, counter: Counter): Carrier[] =>
  counter.carriers(finding.mark, finding.tested).filter(({ hit }) => hit === finding.z > 0);

export function excerpt(text: string, marks: Example['marks']): Pick<Example, 'text' | 'marks'> {
  const [first = 0] = marks[0] ?? [];
  // Neither end may fall inside a surrogate pair.
  const whole = (at: number): number => (/[\uDC00-\uDFFF]/.test(text[at] ?? '') ? at + 1 : at);
  const start = whole(Math.max(0, first - CONTEXT));
  const end = whole(Math.min(text.length, start + 3 * CONTEXT));
  const lead = start > 0 ? '…' : '';
  return {
    text: `${lead}${text.slice(start, end)}${end < text.length ? '…' : ''}`,
    marks: marks
      .filter(([, stop]) => stop <= end)
      .map(([from, to]) => [from - start + lead.length, to - start + lead.length]),
  };
}

/** A few rows in which the cue points correctly, spread through the file. */
export function examplesOf(
  prepared: PreparedBenchmark,
  finding: Cued,
  counter: Counter,
  idAt: (position: number) => string,
): Example[] {
  const { benchmark, rowStarts } = prepared;
  const { mark } = finding;
  const carriers = cuedRows(finding, counter);
  const step = Math.max(1, Math.floor(carriers.length / EXAMPLES));
  const shown = carriers.filter((_, i) => i % step === 0).slice(0, EXAMPLES);
  return shown.map(({ row, item, hit }) => {
    const { position, answer } = benchmark.rows[row]!;
    const text = textOf(prepared, finding, row, rowStarts && hit ? rowStarts[row]! + answer : item);
    const label = rowStarts ? (hit ? 'right' : 'wrong') : benchmark.classes[answer]!;
    return {
      id: idAt(position),
      position,
      label,
      ...excerpt(text, 'tokens' in mark ? rangesOf(mark, text) : []),
    };
  });
}

/** A feature that points to a label. Its counts are over all rows; its z counts copies once. */
export interface Cue extends CueName, Leaning {
  /** The false discovery rate at which it is found. */
  q: number;
  /** For a rule on options: the score of a solver that follows it, and guesses among ties. */
  accuracy?: number;
  examples: Example[];
  /** The ids of all its rows. The first `hits` of them are those where it points correctly. */
  ids?: string[];
}

/** How a cue stands in two versions of a benchmark. A z is null where too few rows have the feature. */
export interface CueChange extends CueName {
  before: number | null;
  after: number | null;
}
