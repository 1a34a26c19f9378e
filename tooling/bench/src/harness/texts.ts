// Generated benchmarks, as JSON Lines.
import { seeded } from '@floor/stats';

const random = seeded(1, 'scale benchmark');
const someWord = (): string =>
  Array.from(
    { length: 3 + random.below(6) },
    () => 'etaoinshrdlucmfwypvb'[Math.floor(20 * random.next() ** 1.5)],
  ).join('');
const VOCABULARY = [
  ...'the of and to a in is that it for'.split(' '),
  ...Array.from({ length: 30_000 }, someWord),
];

const someWords = (count: number): string[] =>
  Array.from({ length: count }, () => VOCABULARY[Math.floor(VOCABULARY.length ** random.next()) - 1]!);

/** Sentences of 10 to 24 words by Zipf's law. "Claim" is in every row, and a cue in a tenth of one class, so selection has work. */
export function claims(count: number): string {
  return Array.from({ length: count }, () => {
    const label = random.below(2);
    const words = someWords(10 + random.below(15));
    if (label === 1 && random.next() < 0.1) words.push('allegedly');
    return `${JSON.stringify({ text: `Claim: ${words.join(' ')}.`, label })}\n`;
  }).join('');
}

/** Short requests in many classes. A fifth of them have a word of their class's own. */
export function intents(count: number, classCount: number): string {
  return Array.from({ length: count }, () => {
    const label = random.below(classCount);
    const words = someWords(6 + random.below(12));
    if (random.next() < 0.2) words.push(VOCABULARY[1000 + label]!);
    return `${JSON.stringify({ text: `${words.join(' ')}?`, label: `intent_${label}` })}\n`;
  }).join('');
}

const WEEK_MS = 7 * 86_400_000;

/** Five draws a week of each cell, as JSON Lines. An answer has twenty sentences; half hold a number that varies. */
export function weeklyAnswers(cells: number, waves: number): string {
  const random = seeded(1, 'weekly answers');
  const vocabulary = Array.from({ length: 20_000 }, () =>
    Array.from({ length: 3 + random.below(7) }, () => String.fromCharCode(97 + random.below(26))).join(''),
  );
  const middle = (index: number): string =>
    index % 2 ? `${10 * index + random.below(2)} days` : index % 10 ? 'the' : 'not';
  return Array.from({ length: cells }, (_, cell) => {
    const start = random.below(vocabulary.length - 600);
    const words = (): string =>
      Array.from({ length: 6 }, () => vocabulary[start + Math.floor(600 * random.next() ** 3)]!).join(' ');
    return Array.from({ length: 5 * waves }, (__, draw) => {
      const wave = Math.floor(draw / 5);
      const text = Array.from(
        { length: 20 },
        (___, index) => `${words()} is ${middle(index)} ${words()}.`,
      ).join(' ');
      return JSON.stringify({
        question_id: cell,
        engine: 'e',
        wave,
        draw,
        timestamp: new Date(Date.UTC(2025, 0, 6) + wave * WEEK_MS),
        text,
      });
    }).join('\n');
  }).join('\n');
}
