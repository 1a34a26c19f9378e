import { describe, expect, it } from 'vitest';
import {
  checkOptions,
  flagOf,
  InputError,
  option,
  optionName,
  spellOptions,
  tablesOf,
  toScale,
  withoutReasoning,
} from '../src/index.js';

const shape = {
  bar: option.number('the bar', { above: 0, max: 1 }),
  draws: option.integer('draws', { min: 1 }),
  name: option.text('a name'),
  on: option.choices(['facts', 'wording'], 'channels'),
  scale: option.scale('the scale'),
  header: option.switch('no header', { onByDefault: true }),
};

describe('checkOptions', () => {
  it('reads values as a terminal, a config file and a program give them', () => {
    const given = { bar: '0,5', draws: '20', name: 7, on: 'facts', scale: [1, 5], header: false, signal: {} };
    expect(checkOptions(shape, given)).toEqual({
      options: { bar: 0.5, draws: 20, name: '7', on: ['facts'], scale: '1-5', header: false },
      warnings: [],
    });
  });

  it('names every wrong value by its key', () => {
    const check = () => checkOptions(shape, { bar: NaN, draws: 1.5, on: ['meaning'], header: 'no' });
    const faults = ['bar', 'draws', 'on', 'header'].map((key) => expect.objectContaining({ option: key }));
    expect(check).toThrow(expect.objectContaining({ faults }));
    expect(check).toThrow('`draws` has a wrong value. Expected a whole number of at least 1. Found 1.5.');
  });

  it('warns of a key that it does not know', () => {
    const { warnings } = checkOptions(shape, { barr: 0.9, human: [], constructor: 1 }, ['human']);
    expect(warnings.map(({ message }) => message.match(/"\w+"/)![0])).toEqual(['"barr"', '"constructor"']);
  });
});

describe('an option in a message', () => {
  it('is named by its key', () => {
    const error = new InputError({ code: 'c', message: 'No.', option: 'labelKey' });
    expect(error.message).toBe('No. See `labelKey`.');
    expect(error.faults[0]).toMatchObject({ option: 'labelKey' });
  });

  it("is respelled, but not inside a user's quoted text", () => {
    const message = `Found "\`seed\`". Give ${optionName('idKey', 'a "b"')} or ${optionName('nPerm')}.`;
    const spelled = spellOptions(message, (key, value) => [flagOf(key), value ?? []].flat().join(' '));
    expect(spelled).toBe('Found "`seed`". Give --id-key a "b" or --n-perm.');
  });
});

it.each([['1-5'], ['1:5'], ['1..5'], [' 1 to 5'], ['1–5'], ['[1, 5]'], [[1, 5] as const]])(
  'reads the scale %j',
  (text) => expect(toScale(text)).toEqual({ min: 1, max: 5 }),
);

it('reads negative and fractional scales, and no others', () => {
  expect(['-2--1', '.5..1.5'].map(toScale)).toEqual([
    { min: -2, max: -1 },
    { min: 0.5, max: 1.5 },
  ]);
  expect(['5-1', '5', '1-1', 'a-b'].map(toScale)).toEqual([undefined, undefined, undefined, undefined]);
});

it('takes records, a table or tables, and nothing else', () => {
  const [table] = tablesOf([{ a: 1 }, { b: 2 }]);
  expect(table!.columns).toEqual(['a', 'b']);
  expect([tablesOf(table!), tablesOf([table!, table!])]).toEqual([[table], [table, table]]);
  for (const input of [[{}, null], 'a.csv', { a: 1 }, undefined, [[1]]])
    expect(() => tablesOf(input as never)).toThrow(InputError);
});

it.each([
  ['<think>Perhaps B.</think>\nC', 'C'],
  ['Perhaps B.</think> C', 'C'],
  ['<think>Perhaps B.', ''],
  ['C <thinking>or B</thinking>', 'C'],
  ['[THINK]B[/THINK]C', 'C'],
  ['<|channel|>analysis<|message|>B<|end|><|channel|>final<|message|>C', 'C'],
])('drops the reasoning of %j', (reply, said) => expect(withoutReasoning(reply)).toBe(said));
