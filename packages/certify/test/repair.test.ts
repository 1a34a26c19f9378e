import { seeded } from '@floor/stats';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { readBenchmark, repair } from '../src/index.js';
import { levelCapitals, levelled, levelMarks, levelSpaces } from '../src/repair/fixes/level.js';
import { makeFixes } from '../src/repair/fixes/make-fixes.js';
import { reworded, wordingOf } from '../src/repair/version.js';
import { applyWorksheet } from '../src/repair/worksheet/read-edits.js';
import { worksheetOf } from '../src/repair/worksheet/sheet.js';
import { tableOf } from '@floor/core';
import { codesOf, noiseQuestions, noiseRows, sentence, times } from './made-up.js';

const QUICK = { nPerm: 200 };
const versionOf = (rows, mapping = {}) => ({
  table: tableOf(rows),
  benchmark: readBenchmark(rows, mapping),
  origins: [...rows.keys()],
});
const rightOf = ({ choices, answer }) => choices['ABCD'.indexOf(answer)];
const withRight = (row, change) => ({
  ...row,
  choices: row.choices.with('ABCD'.indexOf(row.answer), change(rightOf(row))),
});

describe('the fixes', () => {
  it('clean a set whose key is always A and whose right option alone ends in a full stop', async () => {
    const rows = noiseQuestions(seeded(1), 240).map((row) =>
      withRight({ ...row, answer: 'A' }, (text) => `${text}.`),
    );
    const { result, repaired } = await repair(rows, QUICK);
    expect(result).toMatchObject({
      before: { verdict: 'LEAKS' },
      after: { verdict: 'CLEAN', n: 240 },
      rowsToEdit: 0,
    });
    expect(repaired.rows.map((row) => `${rightOf(row)}.`)).toEqual(rows.map(rightOf));
    expect(
      ['A', 'B', 'C', 'D'].map((key) => repaired.rows.filter(({ answer }) => answer === key).length),
    ).toEqual([60, 60, 60, 60]);
    expect(makeFixes(versionOf(repaired.rows), {}).fixed.flatMap(({ origins }) => origins)).toEqual([]);
    expect(makeFixes(versionOf(rows), { skipFix: ['all'] }).version.table.rows).toEqual(rows);
    expect(
      makeFixes(versionOf(rows), { skipFix: ['trailing-marks'] }).version.table.rows.map(rightOf),
    ).toEqual(rows.map(rightOf));
  });

  it.each(['both A and B', 'A and C', '(a) or (b)', 'B only', 'Neither B nor C', 'same as option 2', 'A和B'])(
    'spare a row with %j',
    (option) => {
      const rows = times(40, (at) => ({ choices: [`red ${at}`, 'green', 'blue', option], answer: 'A' }));
      expect(makeFixes(versionOf(rows), { skipFix: ['first-capitals'] }).version.table.rows).toEqual(rows);
    },
  );

  it('give no capital to a unit or to code', () => {
    expect(levelCapitals(['mm', 'kg per day', 'feet', 'None'])).toEqual(['mm', 'kg per day', 'Feet', 'None']);
    expect(levelCapitals(['int', 'None'], 'What does `f()` return?')).toEqual(['int', 'None']);
  });

  it('name the columns that may still go by the old places', async () => {
    const rows = noiseQuestions(seeded(3), 20).map((row, at) => ({
      ...row,
      answer: 'A',
      guess: 'AB'[at % 2],
      votes: [at, 1, 2, 3],
      level: at % 3,
    }));
    const { warnings } = (await repair(rows, { nPerm: 1 })).result;
    expect(warnings.find(({ code }) => code === 'letters_cited').message).toMatch('"guess", "votes" may');
  });

  it('keep "none of the above" last, and move the rest', () => {
    const rows = times(30, (at) => ({
      choices: [`Red ${at}`, 'Green', 'Blue', 'None of the above'],
      answer: 'A',
    }));
    const fixed = makeFixes(versionOf(rows), {}).version.benchmark.rows;
    expect(new Set(fixed.map(({ texts }) => texts[3]))).toEqual(new Set(['None of the above']));
    expect(times(3, (place) => fixed.filter(({ answer }) => answer === place).length)).toEqual([10, 10, 10]);
  });

  it('drop copies and rows of the training split, but no row that differs in an unread text or its label', () => {
    const rows = noiseRows(seeded(2), 30).map((row, at) => ({ ...row, notes: `a note on ${at}` }));
    const [copy, other, flipped] = [
      rows[0],
      { ...rows[1], notes: 'another note' },
      { ...rows[2], label: 1 - rows[2].label },
    ];
    const train = [readBenchmark([rows[5], ...noiseRows(seeded(3), 20)], { textKey: ['text'] })];
    expect(makeFixes(versionOf([...rows, copy, other, flipped]), { train }).fixed).toMatchObject([
      { name: 'copies', origins: [30] },
      { name: 'overlap', origins: [5] },
    ]);
  });

  it.each([
    [levelMarks, ['Red.', 'Green', 'Blue'], ['Red', 'Green', 'Blue']],
    [levelMarks, ['Red.', 'Green.', 'Blue'], ['Red.', 'Green.', 'Blue.']],
    [levelMarks, ['The U.S.', 'Peru', 'Chad'], ['The U.S.', 'Peru.', 'Chad.']],
    [levelMarks, ['5!', '24', '6'], undefined],
    [levelMarks, ['Stop.', 'Stop'], undefined],
    [levelSpaces, ['red ', 'dark  green', 'blue'], ['red', 'dark green', 'blue']],
    [levelSpaces, [' red', ' green'], undefined],
    [
      levelCapitals,
      ['Paris', 'a town', 'pH 7', 'x + 1', 'km/h'],
      ['Paris', 'A town', 'pH 7', 'x + 1', 'km/h'],
    ],
    [levelCapitals, ['Polish', 'polish'], undefined],
  ])('level options, and never their meaning (%#)', (level, texts, due) => {
    expect(levelled({ passage: '', question: 'Which?', texts, answer: 0 }, level)?.texts).toEqual(due);
  });
});

describe('new wording goes back into', () => {
  const marked = (texts, dress) => texts.map((text, place) => dress('ABCD'[place], text));
  const packed = (texts) => marked(texts, (key, text) => `(${key}) ${text}`).join(' ');
  const LAYOUTS = {
    'a list': (q, texts, key) => ({ question: q, choices: texts, answer: key }),
    'a Python list': (q, texts, key) => ({
      question: q,
      choices: `['${texts.join("', '")}']`,
      answer: `${key + 1}`,
    }),
    columns: (q, texts, key) => ({
      question: q,
      ...Object.fromEntries(marked(texts, (...entry) => entry)),
      answer: `(${'abcd'[key]})`,
    }),
    'lettered options': (q, texts, key) => ({
      question: q,
      options: marked(texts, (at, text) => `${at})${text}`),
      answer: `${'ABCD'[key]})${texts[key]}`,
    }),
    ARC: (q, texts, key) => ({
      question: { stem: q, choices: marked(texts, (label, text) => ({ text, label })) },
      answerKey: 'ABCD'[key],
    }),
    MedQA: (q, texts, key) => ({
      question: q,
      answer: texts[key],
      options: Object.fromEntries(marked(texts, (...entry) => entry)),
      answer_idx: 'ABCD'[key],
    }),
    OpenBookQA: (q, texts, key) => ({
      'Question Stem': q,
      Choices: packed(texts),
      'Complete Question': `${q} ${packed(texts)}`,
      'Answer Key': 'ABCD'[key],
    }),
    'a prompt': (q, texts, key) => ({
      query: `${q}\n${marked(texts, (at, text) => `${at}. ${text}`).join('\n')}\nAnswer:`,
      choices: [...'ABCD'],
      gold: key,
    }),
    AGIEval: (q, texts, key) => ({
      query: `${q} ${packed(texts)}\nA: Among A through D, the answer is`,
      choices: marked(texts, (at, text) => `(${at})${text}`),
      gold: [key],
    }),
    'answers under any name': (q, texts, key) => ({
      question: q,
      choices: texts,
      answer: key,
      pick: 'ABCD'[key],
      best: texts[key],
    }),
    marks: (q, texts, key) => ({
      question: q,
      mc1_targets: { choices: texts, labels: times(4, (place) => Number(place === key)) },
    }),
  };

  it.each(Object.entries(LAYOUTS))('%s, as if it had been written so', (_, write) => {
    fc.assert(
      fc.property(fc.nat(), (seed) => {
        const random = seeded(seed);
        const draw = (at) => [
          `${sentence(random)}?`,
          times(4, () => sentence(random, 3)),
          at < 4 ? at : random.below(4),
        ];
        const [old, fresh] = [times(8, draw), times(8, draw).toReversed()];
        const changes = new Map(
          fresh.map(([question, texts, answer], at) => [at, { passage: '', question, texts, answer }]),
        );
        const { version, unwritable } = reworded(versionOf(old.map((parts) => write(...parts))), changes);
        expect([unwritable, version.table.rows]).toEqual([[], fresh.map((parts) => write(...parts))]);
      }),
      { seed: 1, numRuns: 10 },
    );
  });

  const chat = (q, reply) => [
    { role: 'user', content: q },
    { role: 'assistant', content: reply },
  ];
  it.each([
    [
      'dialogues',
      (q, [a, b]) => ({
        chosen: `\n\nHuman: ${q}\n\nAssistant: ${a}`,
        rejected: `\n\nHuman: ${q}\n\nAssistant: ${b}`,
      }),
      2,
    ],
    ['chats', (q, [a, b]) => ({ chosen: chat(q, a), rejected: chat(q, b), messages: chat(q, a) }), 2],
    ['SciQ', (q, [a, b, c]) => ({ question: q, distractor1: b, distractor2: c, correct_answer: a }), 3],
    [
      'a list of wrong answers',
      (q, [a, ...rest]) => ({ question: q, correct_answer: a, incorrect_answers: rest }),
      3,
    ],
  ])('%s', (_, write, count) => {
    const texts = (word) => times(count, (place) => `${word} number ${place}`);
    const version = versionOf([write('Why so?', texts('old'))]);
    const change = { ...wordingOf(version, version.benchmark.rows[0]), texts: texts('new') };
    change.question = change.question.replace('Why', 'How');
    expect(reworded(version, new Map([[0, change]])).version.table.rows).toEqual([
      write('How so?', texts('new')),
    ]);
  });
});

describe('an edit is refused by row', () => {
  const version = versionOf(
    times(4, (at) => ({
      id: `q${at}`,
      question: `Why ${at}?`,
      choices: `(A) red ${at} (B) green (C) blue`,
      answer: 'B',
    })),
  );
  const { rows } = worksheetOf(
    version,
    [],
    times(3, (position) => ({ position, cells: [] })),
  );
  const apply = (edit) =>
    applyWorksheet(version, tableOf(rows.with(1, { ...rows[1], ...edit }), 'sheet.csv'));

  it.each([
    [{ id: 'q9' }, 'unknown_id'],
    [{ id: 'q3', option_A: 'pink' }, 'stale_row'],
    [{ answer: 'C' }, 'key_changed'],
    [{ option_B: 'blue', option_C: 'green' }, 'key_changed'],
    [{ option_C: 'green ' }, 'equal_options'],
    [{ option_C: '' }, 'empty_text'],
    [{ option_A: 'red (B) or pink' }, 'unwritable_edit'],
  ])('for %j', (edit, code) => {
    expect(() => apply(edit)).toThrow(
      expect.objectContaining({ faults: [expect.objectContaining({ code, file: 'sheet.csv', row: 2 })] }),
    );
  });

  it('where a code page has put "?" for its characters', () => {
    const source = versionOf(
      times(2, (at) => ({ question: `Где ${at}?`, choices: [`≤ ${at}`, '> 9'], answer: 'AB'[at] })),
    );
    const [line] = worksheetOf(source, [], [{ position: 0, cells: [] }]).rows;
    expect(() => applyWorksheet(source, tableOf([{ ...line, question: '??? 0?', option_A: '? 0' }]))).toThrow(
      /CSV UTF-8/,
    );
    expect(applyWorksheet(source, tableOf([{ ...line, question: 'Где? Когда?' }])).edited).toEqual([0]);
  });

  it('and otherwise changes only its own row', () => {
    const { version: next, edited } = apply({ option_A: 'pink' });
    expect(edited).toEqual([1]);
    expect(next.table.rows).toEqual(
      version.table.rows.with(1, { ...version.table.rows[1], choices: '(A) pink (B) green (C) blue' }),
    );
  });
});

/** Does what each line's reason says, and knows nothing else of the benchmark. */
function follow(line) {
  const edited = { ...line };
  const options = Object.keys(line).filter((column) => /^(option_.|text)$/.test(column));
  const right = line.answer ? `option_${line.answer}` : options[0];
  for (const [, phrase] of line.reason.matchAll(/has “(.+?)”, which/g))
    for (const column of options)
      edited[column] = ` ${edited[column]} `.replaceAll(` ${phrase} `, ' ').trim() || line[column];
  const [, length] = /to about (\d+) character/.exec(line.edit) ?? [];
  const words = `${edited[right]} ${sentence(seeded(Number(line.rank)), 30)}`.split(' ');
  const starts = times(words.length, (count) => words.slice(0, count + 1).join(' '));
  if (length)
    [edited[right]] = starts.sort((a, b) => Math.abs(a.length - length) - Math.abs(b.length - length));
  if (line.edit.startsWith('reword it')) edited[right] = sentence(seeded(1, line.check));
  return edited;
}

describe('an editor who follows the worksheet', () => {
  const word = (text) => `zorblat ${text}`;
  const longer = (text, random) => `${text} ${sentence(random, 6)}`;
  const questions = (random) => noiseQuestions(random, 240);
  const inRight = (row, change) =>
    row.choices ? withRight(row, change) : { ...row, text: change(row.text) };

  it.each([
    ['a word in right options', questions, word],
    ['longer right options', questions, longer],
    ['longer texts in one class', (random) => noiseRows(random, 520), longer],
  ])('removes %s within three rounds', async (_, make, plant) => {
    const random = seeded(4);
    const rows = make(random).map((row, at) => ({
      id: `${row.label !== 0 && random.next() < 0.4 ? 'cued' : 'plain'}-${at}`,
      ...row,
    }));
    let round = await repair(
      rows.map((row) => (row.id.startsWith('cued') ? inRight(row, (text) => plant(text, random)) : row)),
      QUICK,
    );
    const first = round.worksheet.rows;
    expect(round.result.after.verdict).toBe('LEAKS');
    expect(first.filter(({ id }) => id.startsWith('cued')).length / first.length).toBeGreaterThanOrEqual(0.8);
    for (let count = 0; count < 3 && round.result.rowsToEdit > 0; count++)
      round = await repair(round.repaired, { ...QUICK, worksheet: round.worksheet.rows.map(follow) });
    expect(round.result.after).toMatchObject({ verdict: 'CLEAN', n: rows.length });
    expect(codesOf(round.result)).not.toContain('other_version');
  });
});
