import { describe, expect, it } from 'vitest';
import { readBenchmark } from '../src/benchmark/index.js';
import { nothingToProbe } from '../src/benchmark/wordless.js';
import { times } from './made-up.js';

const four = (at) =>
  ['a north wind', 'a south wind', 'an east wind', 'a west wind'].map((way) => `${way} ${at}`);
const ask = (at) => `Which wind blew on day ${at}?`;
const story = (at) => `On day ${at} the ship left port. It sailed until dusk.`;
const lettered = (at, dress) => four(at).map((text, place) => dress('ABCD'[place], text));
const read = (rowAt, mapping?) => readBenchmark(times(8, rowAt), mapping);
const letter = (at) => 'ABCD'[at % 4];

describe('multiple choice with no options given', () => {
  const lines = (at, dress = (key, text) => `${key}. ${text}`) => lettered(at, dress).join('\n');
  const inline = (at) => lettered(at, (key, text) => `(${key})${text}`);

  it.each([
    [
      'bare letters',
      (at) => ({ query: `${ask(at)}\n${lines(at)}\nAnswer:`, choices: [...'ABCD'], gold: at % 4 }),
    ],
    [
      'bare letters in a cell',
      (at) => ({
        prompt: `${ask(at)}\n${lines(at)}`,
        choices: "['(A)', '(B)', '(C)', '(D)']",
        answer: letter(at),
      }),
    ],
    [
      'an instruction after the options',
      (at) => ({
        input: `${ask(at)}\n\n${lines(at)}\n\nReply with one of A, B, C or D.`,
        target: letter(at),
      }),
    ],
    [
      'an instruction on the same line',
      (at) => ({
        input: `${ask(at)} ${inline(at).join(' ')} Give your answer as a letter.`,
        target: `(${letter(at)})`,
      }),
    ],
    [
      'letters in bold',
      (at) => ({
        question: `${ask(at)}\n${lines(at, (key, text) => `**${key}.** ${text}`)}`,
        answer: letter(at),
      }),
    ],
    [
      '"Option A:"',
      (at) => ({
        question: `${ask(at)}\n${lines(at, (key, text) => `Option ${key}: ${text}`)}`,
        answer: letter(at),
      }),
    ],
    [
      'dashes',
      (at) => ({
        instruction: `${ask(at)}\n${lines(at, (key, text) => `${key} - ${text}`)}`,
        output: letter(at),
      }),
    ],
    [
      'a prompt that is a chat',
      (at) => ({ input: [{ role: 'user', content: `${ask(at)}\n${lines(at)}` }], target: letter(at) }),
    ],
    [
      "AGIEval's prompts",
      (at) => ({
        query: `${ask(at)} ${inline(at).join(' ')}\nA: Among A through D, the answer is`,
        choices: inline(at),
        gold: [at % 4],
      }),
    ],
    [
      'AQuA',
      (at) => ({
        question: ask(at),
        options: lettered(at, (key, text) => `${key})${at === 1 ? `${key})` : ''}${text}`),
        correct: letter(at),
      }),
    ],
    [
      'letters in the answer too',
      (at) => ({ question: ask(at), choices: inline(at), answer: inline(at)[at % 4] }),
    ],
    [
      'lettered columns',
      (at) => ({
        question: ask(at),
        ...Object.fromEntries(lettered(at, (key, text) => [key, `${key}. ${text}`])),
        answer: letter(at),
      }),
    ],
    [
      'untidy letters',
      (at) => ({
        question: ask(at),
        options: lettered(at, (key, text) => (at === 1 && key === 'C' ? `C?${text}` : `${key}.${text}`)),
        answer: letter(at).toLowerCase(),
      }),
    ],
    [
      "BigBio's MedQA",
      (at) => ({
        question: ask(at),
        options: lettered(at, (key, value) => ({ key, value })),
        answer: four(at)[at % 4],
        answer_idx: letter(at),
      }),
    ],
    [
      'MedMCQA',
      (at) => ({
        question: ask(at),
        ...Object.fromEntries(lettered(at, (key, text) => [`op${key.toLowerCase()}`, text])),
        cop: at % 4,
        exp: story(at),
      }),
    ],
    [
      'BIG-bench',
      (at) => ({
        inputs: ask(at),
        question: ask(at),
        multiple_choice_targets: four(at),
        multiple_choice_scores: times(4, (place) => Number(place === at % 4)),
      }),
    ],
  ])('reads %s', (_, rowAt) => {
    const benchmark = read(rowAt);
    expect(benchmark.rows).toEqual(
      times(8, (at) => ({ position: at, id: `${at}`, question: ask(at), texts: four(at), answer: at % 4 })),
    );
    expect(read(rowAt, benchmark.mapping)).toEqual(benchmark);
  });

  it.each([
    [
      'RACE',
      (at) => ({
        example_id: 'high1.txt',
        article: story(at),
        question: ask(at),
        options: four(at),
        answer: letter(at),
      }),
    ],
    ['LogiQA', (at) => ({ context: story(at), query: ask(at), options: four(at), correct_option: at % 4 })],
    [
      'AGIEval',
      (at) => ({
        passage: story(at),
        question: ask(at),
        options: inline(at),
        label: letter(at),
        answer: null,
      }),
    ],
    ['ReClor', (at) => ({ context: story(at), question: ask(at), answers: four(at), label: at % 4 })],
    [
      'Belebele',
      (at) => ({
        flores_passage: story(at),
        question: ask(at),
        ...Object.fromEntries(four(at).map((text, place) => [`mc_answer${place + 1}`, text])),
        correct_answer_num: `${1 + (at % 4)}`,
      }),
    ],
    [
      'a packed question',
      (at) => ({ context: story(at), question: `${ask(at)}\n${lines(at)}`, answer: letter(at) }),
    ],
  ])('reads the passage of %s before its question', (_, rowAt) => {
    const benchmark = read(rowAt);
    expect(benchmark.rows[1]).toMatchObject({
      question: `${story(1)}\n\n${ask(1)}`,
      texts: four(1),
      answer: 1,
    });
    expect(benchmark.warnings).toEqual([]);
    expect(read(rowAt, benchmark.mapping)).toEqual(benchmark);
    const without = read(rowAt, { passageKey: 'none', questionKey: benchmark.mapping.questionKey ?? 'none' });
    expect(without.rows[1]!.question).toBe(ask(1));
    expect(read(rowAt, without.mapping)).toEqual(without);
  });

  it.each([
    [
      'SciQ',
      (at, [right, b, c, d] = four(at)) => ({
        question: ask(at),
        distractor3: d,
        distractor1: b,
        distractor2: c,
        correct_answer: right,
        support: story(at),
      }),
    ],
    [
      'GPQA',
      (at, [right, b, c, d] = four(at)) => ({
        'Pre-Revision Correct Answer': 'x',
        'Pre-Revision Incorrect Answer 1': 'y',
        Question: ask(at),
        'Correct Answer': right,
        'Incorrect Answer 1': b,
        'Incorrect Answer 2': c,
        'Incorrect Answer 3': d,
      }),
    ],
    [
      'a list of wrong answers',
      (at, [right, ...wrong] = four(at)) => ({
        question: ask(at),
        correct_answer: right,
        incorrect_answers: JSON.stringify(wrong),
      }),
    ],
    [
      'RewardBench 2',
      (at, [right, ...wrong] = four(at)) => ({ prompt: ask(at), chosen: [right], rejected: wrong }),
    ],
  ])('reads %s as options in no order', (_, rowAt) => {
    const benchmark = read((at) => rowAt(at));
    expect(benchmark).toMatchObject({ shape: 'choice', unordered: true });
    expect(benchmark.rows[1]).toMatchObject({ question: ask(1), texts: four(1), answer: 0 });
    expect(read((at) => rowAt(at), benchmark.mapping)).toEqual(benchmark);
  });

  it('follows letters that are out of order', () => {
    const { rows } = read((at) => ({ question: ask(at), choices: inline(at).toReversed(), answer: 'A' }));
    expect(rows[0]).toMatchObject({ texts: four(0).toReversed(), answer: 3 });
  });

  it('keeps a question that follows its options', () => {
    const { rows } = read((at) => ({
      prompt: `${story(at)}\n${lines(at)}\n${ask(at)}\nAnswer:`,
      answer: letter(at),
    }));
    expect(rows[2]).toMatchObject({ question: `${story(2)}\n${ask(2)}`, texts: four(2) });
  });

  it('leaves what only looks like letters, and lists of other spellings', () => {
    const names = ['A. Smith', 'B. Jones'];
    expect(read((at) => ({ choices: at ? four(at) : names, answer: 'A' })).rows[0]!.texts).toEqual(names);
    expect(read((at) => ({ choices: [`1 hour ${at}`, '2 hours'], answer: 'A' })).rows[0]!.texts[1]).toBe(
      '2 hours',
    );
    expect(read((at) => ({ question: ask(at), answers: four(at), answer: four(at)[0] })).shape).toBe(
      'labelled',
    );
  });
});

describe('dialogues', () => {
  it.each([
    [
      'hh-rlhf',
      (at, reply) => `\n\nHuman: Hello\n\nAssistant: Hi\n\nHuman: ${ask(at)}\n\nAssistant: ${reply}`,
    ],
    ['Llama 2', (at, reply) => `[INST] ${ask(at)} [/INST] ${reply}`],
    ['ChatML', (at, reply) => `<|im_start|>user\n${ask(at)}<|im_end|>\n<|im_start|>assistant\n${reply}`],
  ])('takes the shared turns of %s for the question', (_, write) => {
    const rowAt = (at) => ({
      chosen: write(at, 'It was the north wind.'),
      rejected: write(at, 'It was none.'),
    });
    const [, row] = read(rowAt).rows;
    expect(row!.texts).toEqual(['It was the north wind.', 'It was none.']);
    expect(row!.question).toContain(ask(1));
  });

  it('cuts a prompt that both texts repeat, and no other shared opening', () => {
    const rowAt = (at) => ({ prompt: ask(at), chosen: `${ask(at)} North.`, rejected: `${ask(at)} None.` });
    expect(read(rowAt).rows[0]).toMatchObject({ question: ask(0), texts: ['North.', 'None.'] });
    const minimal = ['The cats sleep.', 'The cats sleeps.'];
    expect(read(() => ({ sentence_good: minimal[0], sentence_bad: minimal[1] })).rows[0]!.texts).toEqual(
      minimal,
    );
  });

  it('reads the conversation that leads up to two messages', () => {
    const rowAt = (at) => ({
      conversations: [{ from: 'human', value: ask(at) }],
      chosen: { from: 'gpt', value: 'North.' },
      rejected: { from: 'gpt', value: 'None.' },
    });
    expect(read(rowAt).rows[0]).toMatchObject({ question: ask(0), texts: ['North.', 'None.'] });
  });
});

it('says what free-form answers are, and how to audit them', () => {
  const rowAt = (at) => ({ 'the question': 0, question: ask(at), answer: at + 0.5 });
  expect(() => read(rowAt)).toThrow(
    /free answers.*floor audit rows --question-key question --answer-key answer/,
  );
  expect(() => read((at) => ({ problem: ask(at), solution: story(at) }))).toThrow('--answer-key solution');
  expect(() => read((at) => ({ sentence: story(at), label: at + 0.5 }))).toThrow('scores, not classes');
});

it.each([
  [
    'letters whose options are nowhere',
    (at) => ({ question: ask(at), choices: [...'ABCD'], answer: at % 4 }),
  ],
  ['letters with no options', (at) => ({ question: ask(at), answer: letter(at) })],
  [
    'pictures',
    (at) => ({ question: ask(at), choices: times(4, (place) => `img/${at}-${place}.png`), answer: at % 4 }),
  ],
  ['pairs of one text', (at) => ({ right: story(at), wrong: story(at) })],
  ['one text', (at) => ({ text: 'see the file', label: at % 2 })],
])('finds nothing to probe in %s', (_, rowAt) => {
  expect(nothingToProbe(read(rowAt))?.code).toBe('nothing_to_probe');
});

describe("a file's own ids", () => {
  const rowAt = (at) => ({ ID: `q${at + 1}`, text: story(at), label: at % 2 });

  it('name its rows', () => {
    expect([read(rowAt).rows[2]!.id, read(rowAt, { idKey: 'id' }).rows[2]!.id]).toEqual(['q3', 'q3']);
  });

  it('are not used if they repeat, or are declined', () => {
    expect(read((at) => rowAt(at % 7)).rows[2]!.id).toBe('2');
    expect(read(rowAt, { idKey: 'none' }).rows[2]!.id).toBe('2');
  });
});

it('takes none for any column, and warns of an unknown option', () => {
  const rowAt = (at) => ({
    question: ask(at),
    right: 'a',
    wrong: 'b',
    cat: 'x',
    text: story(at),
    label: at % 2,
  });
  expect(read(rowAt, { rightKey: 'none' }).shape).toBe('labelled');
  const { rows, warnings } = read(rowAt, {
    textKey: ['none'],
    stratumKey: 'none',
    questionKey: 'none',
    groupKey: 'none',
    idKy: 'x',
  });
  expect(rows[0]).toEqual({ position: 0, id: '0', texts: ['a', 'b'], answer: 0 });
  expect(warnings[0]!.code).toBe('unknown_option');
});

describe('options that no column name shows', () => {
  const prompt = (at) => `${ask(at)}\n${lettered(at, (key, text) => `${key}. ${text}`).join('\n')}`;

  it.each([
    ['a numbered label', (at) => ({ question: prompt(at), label: at % 4 })],
    ['a prompt under any name', (at) => ({ formatted: prompt(at), label: letter(at) })],
    ["the option's text", (at) => ({ question: prompt(at), answer: four(at)[at % 4] })],
    [
      'its letter and its text',
      (at) => ({ input: prompt(at), output: `${letter(at)}. ${four(at)[at % 4]}` }),
    ],
    ['a list under any name', (at) => ({ question: ask(at), winds: four(at), label: at % 4 })],
  ])('are read with %s', (_, rowAt) => {
    expect(read(rowAt).rows[5]).toMatchObject({ question: ask(5), texts: four(5), answer: 1 });
  });

  it.each([
    ['a verdict on a reply', (at) => ({ prompt: prompt(at), label: at % 2 })],
    ['more classes than options', (at) => ({ prompt: prompt(at), label: at % 5 })],
    ['two speakers', (at) => ({ text: `A: ${ask(at)}\nB: ${story(at)}`, label: at % 2 })],
    ['scores', (at) => ({ question: ask(at), scores: [at, 0.5, 0.25], label: at % 3 })],
    ["the classes' names", (at) => ({ question: ask(at), names: ['x', 'y', 'z'], label: at % 3 })],
  ])('are not seen in %s', (_, rowAt) => {
    const benchmark = read(rowAt);
    expect([benchmark.mapping.choicesKey, nothingToProbe(benchmark)]).toEqual([undefined, undefined]);
  });

  it.each([
    ['bullets', (at) => ({ inputs: `${ask(at)}\nOPTIONS:\n- ${four(at).join('\n- ')}`, label: at % 4 })],
    [
      'columns',
      (at) => ({ question: ask(at), one: four(at)[0], two: four(at)[1], three: four(at)[2], label: at % 3 }),
    ],
  ])('keep a set from passing where they are unread %s', (_, rowAt) => {
    expect(nothingToProbe(read(rowAt)).message).toMatch(/answers are places/);
  });
});
