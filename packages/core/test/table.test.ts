import { describe, expect, it } from 'vitest';
import { findColumn, requireColumn, tableOf, valueAt } from '../src/index.js';

describe('valueAt', () => {
  const row = { 'a.b': 1, a: { b: 2, c: null }, 'a.d': { e: 3 }, choices: [{ text: 'x', length: 9 }, {}] };

  it.each([
    ['a.b', 1],
    ['a.c', null],
    ['a.d.e', 3],
    ['choices.text', ['x', undefined]],
    ['choices.0.text', 'x'],
    ['choices.length', [9, undefined]],
  ])('follows %s', (path, value) => expect(valueAt(row, path)).toEqual(value));

  it.each(['z', 'a.c.z', 'choices.z', '__proto__', 'constructor', 'a.toString'])(
    'finds nothing at %s',
    (path) => {
      expect(valueAt(row, path)).toBeUndefined();
    },
  );

  it('reads a key named __proto__', () =>
    expect(valueAt(JSON.parse('{"__proto__": {"a": 1}}'), '__proto__.a')).toBe(1));
});

describe('columns', () => {
  const table = tableOf(
    [
      { '#id': 1, 'Answer Key': 'A', label: 1 },
      { Label: 0, meta: { topic: 't' } },
    ],
    'quiz.csv',
  );

  it('are listed in order of first appearance', () => {
    expect(table.columns).toEqual(['#id', 'Answer Key', 'label', 'Label', 'meta']);
  });

  it('are found by a loose name or a path', () => {
    expect(findColumn(table, 'gold', 'answerKey')).toBe('Answer Key');
    expect(['id', 'Label', 'meta.topic'].map((name) => findColumn(table, name))).toEqual([
      '#id',
      'Label',
      'meta.topic',
    ]);
  });

  it('are not guessed when two fit', () => expect(findColumn(table, 'LABEL')).toBeUndefined());

  it('are listed when one is missing, with the option that mends it', () => {
    expect(() => requireColumn(table, 'text', 'textKey')).toThrow(
      /^quiz.csv: There is no column "text".*"Answer Key".*`textKey`/,
    );
  });
});
