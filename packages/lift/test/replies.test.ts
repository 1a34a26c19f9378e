import { tableOf } from '@floor/core';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { builtInFloors, choiceTasks, markReply, promptFor, readTasks, setupFor } from '../src/index.js';

const mark = (task, reply, given = {}) => markReply(task, reply, setupFor([task], given, 'pack'));
const free = (target, input = 'q') => ({ id: '1', input, targets: [target].flat() });
const choice = (options) =>
  choiceTasks([{ id: '1', input: 'Which?', options, answer: 1 }], { file: 'pack' })[0];

describe('a pick among options', () => {
  const task = choice(['red', 'blue', 'dark blue', 'copper']);

  it.each([
    ['<think>Perhaps B.</think>\nC', 'C'],
    ['The answer is A, surely.</think>C', 'C'],
    ['B is correct.', 'B'],
    ['A is correct.', 'A'],
    ['\\boxed{\\text{B}}', 'B'],
    ['The final answer is $\\boxed{\\textbf{(D) copper}}$', 'D'],
    ['I think it is blue', 'B'],
    ['It must be dark blue.', 'C'],
    ['It is blue, not red.', 'B'],
    ['Answer: A metal is needed here, so D.', 'D'],
    ['The answer is C. A common wrong answer is B.', 'C'],
    ['Many might say the answer is B. But the answer is C, not B.', 'C'],
    ['The answer is not A. The answer is B.', 'B'],
    ['**Final Answer:**\n\nb', 'B'],
    ['```json\n{"reason": "A is wrong", "answer": "D"}\n```', 'D'],
    ['<answer>C</answer>', 'C'],
    ['The correct option is (B).', 'B'],
    ['Option A is wrong. Option B is the best.', 'B'],
    ['A. red: no\nB. blue: yes\nC. dark blue: no\n\nAnswer: B', 'B'],
    ['B. blue\n\nA. is wrong, being warm.', 'B'],
    ['Vitamin C plays no part.\n\nD', 'D'],
    ['答案是B', 'B'],
    ['The answer is copper.', 'D'],
  ])('reads %j as %s', (reply, letter) => expect(mark(task, reply).choice).toBe('ABCD'.indexOf(letter)));

  it.each([
    '<think>The answer is B',
    'A or B',
    'B, C',
    'B and C are correct.',
    'Answer: B or C',
    'Answer: B, C',
    'The answer is (B) and (D).',
    'The answer is B (or maybe C).',
    'The answer is B. blue or C. dark blue',
    '\\boxed{B} or \\boxed{C}',
    'B. blue\nC. dark blue',
    'B\nC',
    'red or blue',
    'It is not blue.',
    'The answer is not B.',
    '{"answer": ["B", "C"]}',
    promptFor(task, '{options}'),
    promptFor(task, setupFor([task], {}, 'pack').template),
  ])('reads %j as none', (reply) =>
    expect(mark(task, reply)).toMatchObject({ choice: null, score: 0, unreadable: true }),
  );

  it('does not take a word in passing for an option', () =>
    expect(mark(choice(['yes', 'no']), 'I have no idea what this is.').choice).toBeNull());
});

describe('a number', () => {
  const score = (reply, target) => mark(free(target), reply, { scorer: 'numeric' }).score;

  it.each([
    ['3/4', '0.75', '1/4'],
    ['-$40', '−40', '40'],
    ['$-40', '-40', '40'],
    ['It is negative 7.', '-7', '7'],
    ['$\\frac{3}{4}$', '3/4', '4'],
    ['\\boxed{-\\dfrac{1}{2}}', '-0.5', '0.5'],
    ['1\\frac{1}{2} cups', '1.5', '0.5'],
    ['2 1/2', '2.5', '0.5'],
    ['2½', '2.5', '2'],
    ['\\boxed{1{,}000}', '1000', '0'],
    ['\\$12\\,500', '12,500', '500'],
    ['about 1 000 000 people', '1e6', '0'],
    ['1.234,5', '1234.5', '5'],
    ['3,5 kg', '3.5', '5'],
    ['25 m^2', '25', '2'],
    ['25 cm²', '25', '2'],
    ['9.8 \\text{ m/s}^{2}', '9.8', '2'],
    ['5kg of CO2', '5', '2'],
    ['3 \\times 10^{8}', '300000000', '8'],
    ['$1.1 million', '1100000', '1.1'],
    ['45%', '0.45', '4.5'],
    ['The answer is 18 dollars, over 7 days.', '18', '7'],
    ['The answer is 6 × 7 = 42.', '42', '6'],
    ['42 (6 × 7)', '42', '7'],
    ['She makes **$18** in 7 days.', '18', '7'],
    ['#### 5\nThat took 3 steps.', '2 + 3 = <<2+3=5>>5\n#### 5', '3'],
    ['<think>12</think>seven', '7', '12'],
  ])('%j is %j and not %j', (reply, right, wrong) =>
    expect([score(reply, right), score(reply, wrong)]).toEqual([1, 0]),
  );

  it.each([
    '12 or 13',
    'The answer is 13 or 12.',
    '\\boxed{12} or \\boxed{13}',
    '\\sqrt{13}',
    '13\\pi',
    '13/0',
    'Unknown.',
  ])('%j is none', (reply) =>
    expect(mark(free('13'), reply, { scorer: 'numeric' })).toMatchObject({ score: 0, unreadable: true }),
  );

  it('is read as JavaScript and Intl write it', () => {
    const property = fc.property(fc.integer({ min: -1e9, max: 1e9 }), (cents) => {
      const money = new Intl.NumberFormat('en-US', { style: 'currency', currency: 'USD' }).format(
        cents / 100,
      );
      expect([
        score(`It costs ${money}.`, String(cents / 100)),
        score(money, String((cents + 1) / 100)),
      ]).toEqual([1, 0]);
    });
    fc.assert(property, { seed: 1 });
  });
});

it.each([
  ['exact', '<think>Lyon?</think>Paris.', 1],
  ['exact', 'After some thought, the answer is **Paris**.', 1],
  ['exact', '\\boxed{\\text{Paris}}', 1],
  ['exact', 'The answer is Paris or Lyon.', 0],
  ['contains', '<think>Paris?</think>Lyon', 0],
])('%s: %j against Paris scores %i', (scorer, reply, score) =>
  expect(mark(free('Paris'), reply, { scorer }).score).toBe(score),
);

it('finds no 5 in 15', () =>
  expect(
    ['15', '2.5', 'It is 5.'].map((reply) => mark(free('5'), reply, { scorer: 'contains' }).score),
  ).toEqual([0, 0, 1]));

it('reads a reply of any length and content', () => {
  for (const piece of [' ', '*', '1 ', '1,', '\\boxed{', 'answer is ', '(A) ', '<think>', '\n', '"'])
    for (const [task, given] of [
      [choice(['x', 'y']), {}],
      [free('77'), { scorer: 'numeric' }],
      [free('z'), {}],
    ])
      expect(mark(task, `${piece.repeat(100_000)}q`, given).score).toBe(0);
});

describe('free-form floors', () => {
  const scores = (tasks, given) => {
    const setup = setupFor(tasks, given, 'pack');
    const right = ({ reply }) => tasks.filter((task) => markReply(task, reply(task, 0), setup).score).length;
    return Object.fromEntries(
      builtInFloors(['all'], tasks, { setup }).map((floor) => [floor.name.slice(6), right(floor)]),
    );
  };

  it('take the results of worked sums', () => {
    const rows = [5, 5, 7].map((sum, i) => ({
      question: `Add ${i} to ${sum - i}.`,
      answer: `${i} + ${sum - i}\n#### ${sum}`,
    }));
    expect(scores(readTasks(tableOf(rows), {}, true), {})).toEqual({
      noop: 0,
      refuse: 0,
      constant: 2,
      echo: 1,
      'last-number': 1,
    });
  });

  it('show what a lenient scorer gives away', () => {
    const tasks = [
      free('Ann', 'Bob sat down. Ann won the race. Who won the race?'),
      free('Rome', 'It rained. Is Oslo or Rome the warmer?'),
      free('Lima', 'Think. Where is it?'),
      free('Lima', 'Think. Where is that?'),
    ];
    expect(scores(tasks, { scorer: 'contains' })).toMatchObject({
      constant: 2,
      echo: 2,
      sentence: 1,
      'common-answers': 2,
    });
  });
});

it('takes every alias of a TriviaQA answer', () => {
  const answer = { value: 'Mark Twain', aliases: ['Mark Twain', 'Samuel Clemens'], type: 'x' };
  expect(readTasks(tableOf([{ question_id: 'tc_1', question: 'Who?', answer }]), {}, true)).toMatchObject([
    { id: 'tc_1', targets: ['Mark Twain', 'Samuel Clemens'] },
  ]);
});

it('fills a template with columns, leaves other braces, and refuses a name that is no column', () => {
  const task = { ...free('a', 'Who?'), columns: { context: 'Ann {input}.' } };
  expect(promptFor(task, '{context} {input} {"a": 1} \\boxed{answer} {{letter}}')).toBe(
    'Ann {input}. Who? {"a": 1} \\boxed{answer} {letter}',
  );
  expect(() => setupFor([task], { template: '{passage} {input}' }, 'pack')).toThrow(
    '{passage}, and there is no such column',
  );
});

it.each([
  ['It is 18, not 20.', 1],
  ['It is 20, not 18.', 0],
  ['The answer is not 18', 0],
  ['Somewhere between 17 and 18.', 0],
  ['The answer is 18, 19 or 20', 0],
  ['The difference between 20 and 2 is 18.', 1],
  ["It can't be 18.", 0],
  ['It is not exactly 18.', 0],
  ['So x ≠ 18', 0],
  ['It is less than 18.', 0],
  ['She can buy no more than 18.', 1],
  ['About 17 to 18.', 0],
  ['The answer is 18–19', 0],
  ['It rises from 17 to 18.', 1],
  ['Eighteen.', 1],
  ['My choice: 18, after 3 tries', 1],
])('gives no credit for a number that is denied or hedged: %s', (reply, score) => {
  const task = { id: '1', input: '?', targets: ['18'] };
  expect(markReply(task, reply, setupFor([task], { scorer: 'numeric' }, 'pack')).score).toBe(score);
});

describe('an answer in any language', () => {
  it.each([
    ['Option A passt nicht, weil Eis schmilzt.\n\nAntwort: B', 'B'],
    ['Option A passt nicht.\nLösung: C', 'C'],
    ['Lösung: C\nOption A passt nicht.', 'C'],
    ['**Valinta:** (D) copper', 'D'],
    ['Правильный вариант:\nB', 'B'],
    ['正确选项：Ｃ。', 'C'],
    ['答え：Ｄ', 'D'],
    ['Ⓑ', 'B'],
    ['Antwort: B\nFalsche Antwort: A', 'B'],
    ['Richtig: B\nFalsch: A', undefined],
    ['B\nFalsch: A', undefined],
  ])('%j picks %s', (reply, letter) =>
    expect('ABCD'[mark(choice(['red', 'blue', 'dark blue', 'copper']), reply).choice]).toBe(letter),
  );

  it.each([
    ['numeric', '18', 'Antwort: 18. Das sind 3 mehr.', 1],
    ['exact', 'Paris', 'Mal sehen.\nHauptstadt: Paris', 1],
    ['exact', 'Paris', 'Wrong: Paris', 0],
    ['exact', '[1, 3, 4]', '[1,3,4]', 1],
  ])('%s: %j in %j scores %i', (scorer, target, reply, score) =>
    expect(mark(free(target), reply, { scorer }).score).toBe(score),
  );

  it.each(['17-18', 'So 17–18.', '$17-$18', 'The answer is 17 - 18', '１７～１８'])(
    'the range %j is unreadable',
    (reply) =>
      expect(mark(free('18'), reply, { scorer: 'numeric' })).toMatchObject({ score: 0, unreadable: true }),
  );
});
