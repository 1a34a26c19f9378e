import { describe, expect, it } from 'vitest';
import { floor, scratch } from '../../../tooling/testing/cli.js';

const ENGINE = `
const [advice, site] = process.argv.slice(2);
const topic = require('node:fs').readFileSync(0, 'utf8').trim();
console.log(\`On \${topic}: \${advice}. See https://\${site}/\${topic} and https://example.org/\${topic}\`);
`;

describe('from capture to verdict', { timeout: 120_000 }, () => {
  it('finds no drift while the engine stays the same, and finds it once the engine changes', () => {
    const cwd = scratch({ 'engine.cjs': ENGINE, 'pack.csv': 'task_id,input\na,backups\nb,passwords\n' });
    const capture = (wave, behaviour) => {
      const engine = ['--name', 'toy', '--command', `node engine.cjs ${behaviour}`];
      const run = floor(
        ['run', 'pack.csv', '--wave', wave, '--repeats', '4', '--out', 'log.jsonl', ...engine],
        { cwd },
      );
      expect(run.status, run.stderr).toBe(0);
      return floor(['drift', 'log.jsonl', '--json'], { cwd });
    };

    expect(capture('one', 'wait a.example').json().verdict).toBe('BASELINE');
    expect(capture('two', 'wait a.example').json()).toMatchObject({ verdict: 'NO_DRIFT', cellsWithFloor: 2 });
    expect(capture('three', 'hurry b.example').json()).toMatchObject({
      verdict: 'DRIFT',
      moved: 2,
      changes: {
        words: { came: [{ name: 'hurry', cells: 2 }], went: [{ name: 'wait', cells: 2 }] },
        domains: { came: [{ name: 'b.example', cells: 2 }], went: [{ name: 'a.example', cells: 2 }] },
      },
    });
  });
});
