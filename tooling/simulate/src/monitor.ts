// The monitor, run after every wave of a year: its false alarms, and how soon it finds a change. Exits 1 on a miss.
// Usage: monitor [years for 10 questions; 100 get a fifth as many] [quiet | power]
import { testDrift } from '@floor/drift';
import { type Random, seeded } from '@floor/stats';
import { markdownRow, percent } from './lift/paired-scores.js';

const [years, only] = [Number(process.argv[2] ?? 200), process.argv[3]];
const WORDS = 60;
const NUMBERS = 4;

interface Design {
  questions: number;
  draws: number;
  waves: number;
  /** Between two draws of one wave, for each word. */
  correlation?: number;
  /** What takes the place of a word in a wave. The first two stand in every answer: a name and a number. */
  edit?: (question: number, wave: number, word: number) => string | undefined;
}

const spell = (word: number): string =>
  `w${String.fromCharCode(97 + (word % 26), 97 + Math.floor(word / 26))}`;

/** Each word has a chance of its own, and questions range from nearly fixed answers to very loose ones. */
function capture(
  { questions, draws, waves, correlation = 0, edit }: Design,
  random: Random,
): { wave: number }[] {
  return Array.from({ length: questions }).flatMap((_, question) => {
    const looseness = 0.05 + 2.5 * random.next();
    const chances = Array.from({ length: WORDS }, (__, word) => (word < 2 ? 1 : random.next() ** looseness));
    const usual = (word: number): string =>
      word === 0 ? 'by Stripe' : word < 2 + NUMBERS ? `${10 * word} days` : spell(word);
    return Array.from({ length: waves }).flatMap((__, wave) => {
      const shared = chances.map(() => random.next());
      return Array.from({ length: draws }, (___, draw) => {
        const isSaid = (word: number): boolean =>
          (correlation > 0 && random.next() < Math.sqrt(correlation) ? shared[word]! : random.next()) <
          chances[word]!;
        const text = [...chances.keys()]
          .filter(isSaid)
          .map((word) => edit?.(question, wave, word) ?? usual(word))
          .join(', ');
        return { question_id: question, wave, draw, text };
      });
    });
  });
}

const upTo = async (rows: readonly { wave: number }[], waves: number) =>
  (await testDrift(rows.filter(({ wave }) => wave < waves))).result;
const heading = (...cells: string[]): void =>
  console.log(`\n${markdownRow(cells)}\n${markdownRow(cells.map(() => '---'))}`);

heading('Questions', 'Draws', 'Correlation', 'Years', 'Alarm from wave 3', 'From wave 6', 'UNTESTABLE');
for (const correlation of only === 'power' ? [] : [0, 0.05, 0.1]) {
  for (const [questions, draws] of [
    [10, 3],
    [10, 5],
    [100, 3],
    [100, 5],
  ] as const) {
    const runs = questions > 10 ? Math.ceil(years / 5) : years;
    const counts = [0, 0, 0];
    for (let year = 0; year < runs; year++) {
      const rows = capture(
        { questions, draws, waves: 52, correlation },
        seeded('monitor', year, questions, draws, correlation),
      );
      // An alarm stays, so the fifth run shows all the provisional ones, and the last run all the others.
      const [early, late] = [await upTo(rows, 5), await upTo(rows, 52)];
      const isUntestable = [...early.timeline.slice(1), ...late.timeline.slice(4)].some(
        ({ verdict }) => verdict === 'UNTESTABLE',
      );
      [[early.verdict, late.verdict].includes('DRIFT'), late.verdict === 'DRIFT', isUntestable].forEach(
        (is, at) => (counts[at]! += Number(is)),
      );
    }
    const [any, settled, untestable] = counts.map((count) => count / runs) as [number, number, number];
    console.log(
      markdownRow([
        String(questions),
        String(draws),
        String(correlation),
        String(runs),
        ...[any, settled, untestable].map(percent),
      ]),
    );
    if (
      correlation > 0
        ? settled > 0.1 + 0.6 / Math.sqrt(runs)
        : Math.max(any, untestable) > 0.06 + 0.48 / Math.sqrt(runs)
    )
      process.exitCode = 1;
  }
}

const inOne =
  (changed: number, to: string): Design['edit'] =>
  (question, wave, word) =>
    question === 0 && wave >= 5 && word === changed ? to : undefined;
const CHANGES: [string, Design['edit'], number][] = [
  ['one number in one question', inOne(1, '14 days'), 2],
  ['one name in one question', inOne(0, 'by PayPal'), 2],
  [
    'one more word in 60 each week',
    (_, wave, word) => (WORDS - word <= wave - 4 ? `new${spell(word)}` : undefined),
    4,
  ],
];
heading(
  'From wave 6 of 30 questions × 5 draws',
  'Correlation',
  'Found in 1 wave',
  '2',
  '3',
  '4',
  'Dated to wave 6',
);
for (const [name, edit, within] of only === 'quiet' ? [] : CHANGES) {
  for (const correlation of [0, 0.1]) {
    const results = [];
    for (let run = 0; run < years; run++)
      results.push(
        await upTo(capture({ questions: 30, draws: 5, waves: 9, correlation, edit }, seeded(name, run)), 9),
      );
    const alarms = results.map(({ alarm }) => Number(alarm?.wave ?? Infinity));
    const found = [1, 2, 3, 4].map((waves) => alarms.filter((wave) => wave < 5 + waves).length / years);
    console.log(
      markdownRow([
        name,
        String(correlation),
        ...found.map(percent),
        percent(results.filter(({ since }) => since === '5').length / years),
      ]),
    );
    if (correlation === 0 && found[within - 1]! < 0.95) process.exitCode = 1;
  }
}
