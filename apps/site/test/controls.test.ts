import { describe, expect, it } from 'vitest';
import { COMMANDS } from '../../cli/src/commands/index.js';
import { JOBS } from '../src/jobs/index.js';
import { controlsOf, flagOfControl } from '../src/jobs/job.js';
import { commandFor } from '../src/workbench/form.js';

describe.each(Object.values(JOBS))('the controls of $name', (job) => {
  it('are flags of the command, with the same kind of value', () => {
    const { flags } = COMMANDS.find(({ name }) => name === job.name);
    for (const control of controlsOf(job).filter(flagOfControl)) {
      const flag = flags.find((each) => each.flags.split(' ')[0] === flagOfControl(control));
      expect(flag, flagOfControl(control)).toBeDefined();
      expect(flag.type === 'list', flag.flags).toBe(control.multiple === true);
      if (flag.choices) expect([control.unset, ...control.choices]).toEqual(flag.choices);
      if (control.kind === 'number')
        expect([control.whole ? 'integer' : 'number', control.min], flag.flags).toEqual([
          flag.type,
          flag.min,
        ]);
    }
  });
});

it('writes files, lists and switches into the command line', () => {
  const file = (name) => [new File([], name)];
  const values = { files: file("it's.csv"), textKey: ['1', '2'], labelsFile: file('y.lst'), header: false };
  expect(commandFor(JOBS.certify, values)).toBe(
    "floor certify 'it'\\''s.csv' --text-key 1 --text-key 2 --labels-file y.lst --no-header --out out/certify",
  );
  expect(commandFor(JOBS.drift, { files: file('a.csv'), stopwordsFile: file('s.txt') })).toBe(
    'floor drift a.csv --stopwords s.txt',
  );
});
