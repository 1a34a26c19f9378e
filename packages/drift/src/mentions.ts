import { groupBy, refuse, sumOf, UNSPACED_SCRIPTS } from '@floor/core';
import { sum, wilsonInterval } from '@floor/stats';
import type { Mentions } from './findings.js';
import type { DriftOptions } from './options.js';
import type { CellWaves } from './read/cells.js';

const MOST_NAMES = 1000;

const fold = (text: string): string =>
  text.normalize('NFKC').toLowerCase().replaceAll('’', "'").replace(/\s+/g, ' ');

const IN_WORD = new RegExp(`(?![${UNSPACED_SCRIPTS}\\p{Script=Hangul}])[\\p{L}\\p{M}\\p{N}]`, 'u');
const joins = (a = '', b = ''): boolean => IN_WORD.test(a) && IN_WORD.test(b);

/** Whether a text holds a name as whole words: "Apple" is not in "pineapple". */
function holds(text: string, name: string): boolean {
  for (let at = text.indexOf(name); at >= 0; at = text.indexOf(name, at + 1)) {
    if (!joins(text[at - 1], name[0]) && !joins(name.at(-1), text[at + name.length])) return true;
  }
  return false;
}

/** Wilson's interval at the effective number of answers (Korn and Graubard, 1998), since a cell's draws go together. */
function overCells(cells: Record<'answers' | 'mentions', number>[]): Omit<Mentions['waves'][number], 'wave'> {
  const answers = sumOf(cells, (cell) => cell.answers);
  const mentions = sumOf(cells, (cell) => cell.mentions);
  const value = mentions / answers;
  const squares = sum(cells.map((cell) => (cell.mentions - value * cell.answers) ** 2));
  const variance = (squares / answers ** 2) * (cells.length / (cells.length - 1));
  const effective = variance > 1e-12 ? Math.min(answers, (value * (1 - value)) / variance) : cells.length;
  return { answers, mentions, share: { value, ...wilsonInterval(value * effective, effective) } };
}

/** Each name's spellings, the first of which is shown. */
export function checkNames(track: NonNullable<DriftOptions['track']>): string[][] {
  const names = [track].flat().map((name) => [name].flat());
  const isName = (spelling: unknown): boolean => typeof spelling === 'string' && spelling.trim() !== '';
  if (names.length === 0 || !names.every((spellings) => spellings.length > 0 && spellings.every(isName)))
    refuse('bad_flag', 'Give one or more names to track, none of them blank.', { option: 'track' });
  const message = `There are ${names.length} names to track, and the limit is ${MOST_NAMES}.`;
  if (names.length > MOST_NAMES) refuse('limit_exceeded', message, { option: 'track' });
  return names;
}

/** The share of each wave's answers that mention each name, whatever its case. */
export function countMentions(cells: CellWaves[], waves: string[], names: string[][]): Mentions[] {
  const all = cells.flatMap((cell) => cell.waves);
  const byWave = groupBy(all, ({ name }) => name);
  const texts = waves.map((wave) =>
    byWave.get(wave)!.map(({ draws }) => draws.map(({ text }) => fold(text))),
  );
  return names.map((spellings) => {
    const folded = spellings.map((spelling) => fold(spelling).trim());
    const mentionsIt = (text: string): boolean => folded.some((name) => holds(text, name));
    const count = (own: string[]) => ({ answers: own.length, mentions: own.filter(mentionsIt).length });
    return {
      name: spellings[0]!.trim(),
      waves: waves.map((wave, at) => ({ wave, ...overCells(texts[at]!.map(count)) })),
    };
  });
}
