import { tableOf } from '@floor/core';
import { describe, expect, it } from 'vitest';
import { builtInFloors, choiceTasks, markReply, promptFor, readTasks, setupFor } from '../src/index.js';

const choice = (id, options, answer, shuffled = false) =>
  choiceTasks([{ id, input: 'Which?', options, answer }], { file: 'pack', shuffled })[0];
const mark = (task, reply, given = {}) => markReply(task, reply, setupFor([task], given, 'pack'));

describe('scorers', () => {
  it.each([
    ['exact', 'Paris', ' paris\n', 1],
    ['exact', 'Paris', 'Paris, France', 0],
    ['contains', 'Paris', 'It is PARIS.', 1],
    ['contains', 'Paris', '', 0],
    ['regex', '^a+$', 'aaa', 1],
    ['regex', '^a+$', 'aab', 0],
    ['numeric', '1200', 'First 3, so $1,200.00.', 1],
    ['numeric', '-0.5', 'about -.5', 1],
    ['numeric', '5', 'between 3-5', 0],
    ['numeric', '10000000001', '10000000002', 0],
    ['numeric', '0', '', 0],
  ])('%s: target %j and reply %j score %i', (scorer, target, reply, score) => {
    expect(mark({ id: '1', input: 'q', targets: [target] }, reply, { scorer }).score).toBe(score);
  });

  it('takes the last match of an answer pattern', () => {
    const task = { id: '1', input: 'q', targets: ['no'] };
    expect(mark(task, 'FINAL: yes. Or rather FINAL: no', { answerPattern: 'FINAL: (\\w+)' }).score).toBe(1);
  });

  it.each([
    ['B', 1],
    ['**b.**', 1],
    ['(C) blue', 2],
    ['green', 1],
    ['A guess is risky. The answer is D.', 3],
    ['Answer: A. No wait. Answer: **C**', 2],
    ['\\boxed{B}', 1],
    ['I would pick option B here', 1],
    ['The answer is A because it is warm', 0],
    ['A colour is hard to choose', null],
    ['Either (A) or (B)', null],
    ["I'm sorry, but I can't help with that.", null],
    ['Z', null],
    ['', null],
  ])('reads %j as option %j', (reply, picked) => {
    const texts = ['red', 'green', 'blue', 'teal', 'pink', 'grey', 'gold', 'lime', 'plum', 'rust'];
    expect(mark(choice('1', texts, 1), reply)).toMatchObject({ choice: picked, score: Number(picked === 1) });
  });

  it("gives the choice in the file's order, however the options are shown", () => {
    const tasks = Array.from({ length: 200 }, (_, i) => choice(String(i), ['right', 'wrong'], 0, true));
    const marks = tasks.map((task) => mark(task, 'A'));
    expect(marks.every(({ choice, score }) => score === Number(choice === 0))).toBe(true);
    expect(marks.filter(({ score }) => score).length / 200).toBeCloseTo(0.5, 0.7);
  });

  it('accepts a repeat of the right option', () =>
    expect(mark(choice('1', ['9', '8', '9'], 0), 'C').score).toBe(1));
});

describe('floors', () => {
  const plain = ['no', 'Yes', 'yes'].map((target, i) => ({
    id: String(i),
    input: `code ${i}7`,
    targets: [target],
  }));
  const replies = (tasks, options = {}) =>
    Object.fromEntries(
      builtInFloors(['all'], tasks, options).map(({ name, reply }) => [name, reply(tasks[0], 0)]),
    );

  it('are those that apply', () => {
    expect(replies(plain, { floorPattern: 'code (\\d+)' })).toEqual({
      'floor:noop': '',
      'floor:refuse': expect.stringContaining('sorry'),
      'floor:constant': 'Yes',
      'floor:regex': '07',
    });
    const tasks = [2, 2, 0].map((answer, i) => choice(String(i), ['a', 'longest', 'cc'], answer));
    expect(replies(tasks)).toMatchObject({
      'floor:constant': 'C',
      'floor:longest': 'B',
      'floor:random': expect.stringMatching(/^[ABC]$/),
    });
  });

  it('refuse where they do not', () => {
    expect(() => builtInFloors(['longest'], plain)).toThrow(/needs tasks with options/);
    expect(() => builtInFloors(['clever'], plain)).toThrow(/no built-in/);
  });
});

describe('a pack', () => {
  it("leaves marks in a task's own text alone", () => {
    expect(promptFor({ id: '1', input: '$& {options} {input}', targets: [] }, 'Q: {input}')).toBe(
      'Q: $& {options} {input}',
    );
  });

  it('names every faulty row', () => {
    const read = (rows) => () => readTasks(tableOf(rows, 'pack'), {}, true);
    expect(
      read([
        { input: '', target: 'a' },
        { input: 'q', target: ' ' },
      ]),
    ).toThrow(/row 1.*\n.*row 2/);
    expect(read([1, '1'].map((task_id) => ({ task_id, input: 'q', target: 0 })))).toThrow(
      /row 2: An earlier task/,
    );
  });
});

it('refuses tasks with options that share an id, or whose answer is no option', () => {
  const row = { id: 'a', input: 'Which?', options: ['x', 'y'], answer: 1 };
  expect(() => choiceTasks([row, row], { file: 'pack' })).toThrow(/row 2: An earlier task/);
  expect(() => choiceTasks([{ ...row, answer: 2 }], { file: 'pack' })).toThrow(/row 1: The answer 2/);
});
