import { tableOf } from '@floor/core';
import { describe, expect, it } from 'vitest';
import { mappingSchema, readBenchmark } from '../src/benchmark/index.js';

/** Six rows, from a function of the row's place. */
const read = (rowAt, mapping?) =>
  readBenchmark(tableOf(Array.from({ length: 6 }, (_, at) => rowAt(at))), mapping);
const four = (at) => ['north', 'south', 'east', 'west'].map((way) => `${way} ${at}`);
const text = (at) => `Some words ${at}`;

describe('recognition', () => {
  it.each([
    ['plain labels', (at) => ({ Text: text(at), LABEL: at % 2 }), { textKey: ['Text'], labelKey: 'LABEL' }],
    [
      'an unusual text column',
      (at) => ({ utterance: text(at), label: at % 2 }),
      { textKey: ['utterance'], labelKey: 'label' },
    ],
    [
      'SNLI',
      (at) => ({ premise: text(at), hypothesis: text(at), label: at % 3 }),
      { textKey: ['premise', 'hypothesis'], labelKey: 'label' },
    ],
    [
      'BoolQ',
      (at) => ({ question: text(at), answer: at < 3, passage: text(at) }),
      { textKey: ['passage', 'question'], labelKey: 'answer' },
    ],
    [
      'a dialogue',
      (at) => ({ text: `A: Hello ${at} B: Bye`, label: at % 2 }),
      { textKey: ['text'], labelKey: 'label' },
    ],
    [
      'one label in two forms',
      (at) => ({ text: text(at), label: at % 2, class: 'xy'[at % 2] }),
      { textKey: ['text'], labelKey: 'label' },
    ],
    [
      'a label that is also an output',
      (at) => ({ input: text(at), output: at % 2 ? 'yes' : 'no', label: at % 2 }),
      { textKey: ['input'], labelKey: 'label' },
    ],
    [
      'MMLU',
      (at) => ({ question: text(at), subject: 'law', choices: four(at), answer: at % 4 }),
      { questionKey: 'question', choicesKey: ['choices'], answerKey: 'answer', answerBase: 0 },
    ],
    [
      'one answer in two forms',
      (at) => ({ options: four(at), answer: 'ABCD'[at % 4], answer_index: at % 4 }),
      { choicesKey: ['options'], answerKey: 'answer' },
    ],
    [
      'HellaSwag',
      (at) => ({
        ind: at,
        activity_label: 'Rowing',
        ctx_a: text(at),
        ctx_b: 'he',
        ctx: text(at),
        endings: four(at),
        label: String(at % 4),
      }),
      { questionKey: 'ctx', choicesKey: ['endings'], answerKey: 'label', answerBase: 0 },
    ],
    [
      'WinoGrande',
      (at) => ({ sentence: text(at), option1: `a${at}`, option2: 'b', answer: 1 + (at % 2) }),
      { questionKey: 'sentence', choicesKey: ['option1', 'option2'], answerKey: 'answer', answerBase: 1 },
    ],
    [
      'preferences',
      (at) => ({ prompt: text(at), chosen: 'a', rejected: 'b', category: 'x' }),
      { questionKey: 'prompt', rightKey: 'chosen', wrongKey: 'rejected' },
    ],
    [
      'a pair file',
      () => ({ right: 'a', wrong: 'b', cat: 'x', id: 1 }),
      { rightKey: 'right', wrongKey: 'wrong', stratumKey: 'cat' },
    ],
  ])('needs no flag for %s', (_, rowAt, mapping) => {
    const benchmark = read(rowAt);
    expect(benchmark.mapping).toStrictEqual(mapping);
    expect(read(rowAt, mappingSchema.parse(benchmark.mapping))).toEqual({
      ...benchmark,
      textsGuessed: undefined,
    });
  });

  const both = (at) => ({ text: text(at), label: at % 2, right: 'a', wrong: 'b' });

  it.each([
    [both, '`rightKey: "right"` `wrongKey: "wrong"`; or `textKey: "text"` `labelKey: "label"`'],
    [
      (at) => ({ text: text(at), label: at % 2, target: at % 3 }),
      '`labelKey: "label"`; or `textKey: "text"` `labelKey: "target"`',
    ],
    [
      (at) => ({ 'my notes': text(at), body: text(at), label: at % 2 }),
      '`textKey: "my notes"` `labelKey: "label"`; or `textKey: "body"`',
    ],
    [
      (at) => ({ choices: four(at), answer: at % 4, gold: (at + 1) % 4 }),
      '`answerKey: "answer"`; or `choicesKey: "choices"` `answerKey: "gold"`',
    ],
    [
      (at) => ({ text: text(at), label: at % 2, choices: four(at), answer: 'C' }),
      '`textKey: "text"` `labelKey: "label"`',
    ],
  ])('names the flags that decide between readings (%#)', (rowAt, flags) => {
    expect(() => read(rowAt)).toThrow(flags);
  });

  it('completes partial flags', () => {
    expect(read(both, { textKey: ['TEXT'] }).mapping).toEqual({ textKey: ['text'], labelKey: 'label' });
    expect(read(both, { labelKey: 'label', textKey: [] }).shape).toBe('labelled');
    expect(read(both, { wrongKey: 'wrong' }).shape).toBe('paired');
    const quiz = (at) => ({ question: text(at), choices: four(at), solved: 'AB'[at % 2], topic: at % 2 });
    expect(read(quiz, { answerKey: 'solved' }).shape).toBe('choice');
    expect(read(quiz, { labelKey: 'topic' }).fields).toEqual(['question']);
    expect(() => read(quiz)).toThrow('`answerKey`, or give `labelsFile`');
  });

  it('refuses flags that cannot hold, and tables with nothing to read', () => {
    expect(() => read(both, { textKey: ['txt'] })).toThrow(/no column "txt".*`textKey`/);
    expect(() => read(both, { textKey: ['text'], rightKey: 'right' })).toThrow('different shapes');
    expect(() => read(both, { rightKey: 'right', wrongKey: 'right' })).toThrow('named twice');
    expect(() => read(both, { rightKey: 'text' })).toThrow('`wrongKey`');
    expect(() => read((at) => ({ x: at, z: at }))).toThrow('`textKey` and `labelKey`');
    expect(() => read((at) => ({ text: '', label: at % 2 }))).toThrow('Every text is empty');
    expect(() => readBenchmark(tableOf([]))).toThrow('no rows');
  });
});

describe('the other columns', () => {
  const rowAt = (at) => ({
    id: `r${at % 5}`,
    text: ` ${text(at)}\r\n`,
    notes: '这是不对的',
    label: at % 2,
    topic: at ? 'law' : '',
  });

  it('play no role unless asked, and those with text are named as unread', () => {
    const { rows, otherColumns, warnings } = read(rowAt);
    expect(rows[1]).toStrictEqual({ position: 1, id: '1', texts: [' Some words 1\r\n'], answer: 1 });
    expect(otherColumns.map(({ name, values }) => [name, values[1]])).toEqual([
      ['id', 'r1'],
      ['notes', '这是不对的'],
      ['topic', 'law'],
    ]);
    expect(warnings).toEqual([
      { code: 'unread_columns', message: expect.stringContaining('not read: "notes".') },
    ]);
    expect(read(rowAt, { textKey: ['text', 'notes'] }).warnings).toEqual([]);
  });

  it('give ids, strata and groups, with a warning for repeats and blanks', () => {
    const { rows, warnings } = read(rowAt, { idKey: 'id', stratumKey: 'topic', groupKey: 'notes' });
    expect(rows[0]).toMatchObject({ id: 'r0', stratum: '(blank)', group: '这是不对的' });
    expect(warnings.map(({ code }) => code)).toEqual(['repeated_ids', 'blank_stratum', 'unread_columns']);
    expect(() => read(rowAt, { idKey: 'topic' })).toThrow(/row 1.*The id is blank/);
  });

  it('stay in step with the rows that are kept', () => {
    const { otherColumns } = read((at) => ({ text: 'x', label: at < 4 ? '' : at, n: at }), {
      dropInvalid: true,
    });
    expect(otherColumns).toEqual([{ name: 'n', values: ['4', '5'] }]);
  });

  it('include what is left of a nested record', () => {
    const { warnings } = read((at) => ({ data: { a: text(at), b: text(at) }, label: at % 2 }), {
      textKey: ['data.a'],
    });
    expect(warnings[0].message).toContain('"data.b"');
  });
});

it('reads a pair of chats as their shared question and their two replies', () => {
  const chat = (reply) => [
    { role: 'user', content: 'Why?' },
    { role: 'assistant', content: reply },
  ];
  for (const cell of [chat, (reply) => JSON.stringify(chat(reply))]) {
    const [row] = read(() => ({
      chosen: cell('Because.'),
      rejected: cell([{ type: 'text', text: 'No.' }]),
    })).rows;
    expect(row).toMatchObject({ question: 'Why?', texts: ['Because.', 'No.'], answer: 0 });
  }
});
