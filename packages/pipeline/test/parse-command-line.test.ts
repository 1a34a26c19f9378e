import fc from 'fast-check';
import { expect, it } from 'vitest';
import { commandLine, parseCommandLine } from '../src/command-line.js';
import { JOBS } from '../src/jobs/index.js';

it('gives back the paths and values of a command line, whatever they hold', () => {
  const text = fc.string().filter((value) => !value.startsWith('-'));
  fc.assert(
    fc.property(text, fc.array(text, { minLength: 1 }), (path, textKey) => {
      const parsed = parseCommandLine(commandLine(['audit', path], { textKey, seed: -1 }));
      expect(parsed).toEqual({ name: 'audit', paths: [path], options: { textKey, seed: ['-1'] } });
    }),
    { seed: 1 },
  );
});

it('writes each switch of each job only when it differs from its default, and reads it back', () => {
  const switches = JOBS.flatMap(({ options }) => Object.entries(options)).filter(
    ([, { spec }]) => spec.kind === 'switch',
  );
  expect(switches.length).toBeGreaterThan(0);
  for (const [key, { spec }] of switches) {
    const written = (value) => parseCommandLine(commandLine(['job'], { [key]: value })).options;
    expect([written(!spec.onByDefault), written(!!spec.onByDefault)]).toEqual([
      { [key]: !spec.onByDefault },
      {},
    ]);
  }
});
