import { expect, it } from 'vitest';
import { has } from '../../results/src/format.js';
import { FORMATS } from '../../results/src/formats/index.js';
import { ImportedLog } from '../../results/src/imported-log.js';
import { runDrift } from '../src/drift/index.js';
import { runJudge } from '../src/judge/index.js';
import { runCompare, runLift } from '../src/lift/index.js';

FORMATS.push({
  detect: ({ content }) => has(content, 'madeUp'),
  read({ file, content: { madeUp: solver, tries } }) {
    const log = new ImportedLog(file, 'made-up');
    for (const [task_id, run, score, output] of tries) log.rows.push({ task_id, solver, run, score, output });
    return log;
  },
});

function logOf(solver, passes, output) {
  const tries = Array.from({ length: 250 }, (_, at) => [
    `t${at % 50}`,
    String(Math.floor(at / 50)),
    Number(at % 50 < passes),
    output,
  ]);
  return {
    name: `${solver}.json`,
    bytes: new TextEncoder().encode(JSON.stringify({ madeUp: solver, tries })),
  };
}

const logs = [logOf('old', 10, 'It takes 30 days.'), logOf('new', 40, 'It takes 14 days.')];
const byName = (systems, key) => Object.fromEntries(systems.map((system) => [system.name, system[key]]));

it('a format that is added to the list is read by lift, compare, judge and drift', async () => {
  expect(byName((await runLift(logs)).result.solvers, 'score')).toEqual({ old: 0.2, new: 0.8 });
  expect((await runCompare(logs, { baseline: 'old', candidate: 'new' })).result.verdict).toBe('BETTER');
  expect(byName((await runJudge(logs, { scale: '0-1' })).result.systems, 'mean')).toEqual({
    old: 0.2,
    new: 0.8,
  });
  expect((await runDrift(logs)).result.verdict).toBe('DRIFT');
});
