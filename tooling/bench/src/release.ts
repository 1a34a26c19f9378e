// The same commands on this build and on another, in turn. Of three such pairs, the one of median ratio is given:
//   npm run -s bench -- release PATH/floor.js [PART…]
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { seeded } from '@floor/stats';
import { describeRun, measure, measureFloor } from './harness/measure.js';
import { weeklyAnswers } from './harness/texts.js';

const MMLU = join(process.env.FLOOR_DATA ?? '../shared/data', 'benchmarks/mmlu_test_all.parquet');
const [release, ...parts] = process.argv.slice(2);
const folder = mkdtempSync(join(tmpdir(), 'floor-bench-'));

function written(name: string, text: string): string {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

/** Passes and fails of some systems, of which the first is a floor, in 20 benchmarks. */
function scores(systems: number, tasks: number): string {
  const random = seeded(7);
  const lines = Array.from({ length: systems * tasks }, (_, row) => {
    const [system, task] = [Math.floor(row / tasks), row % tasks];
    const score = Number(random.next() < 0.3 + (0.4 * system) / systems);
    return `b${task % 20},${task},${system === 0 ? 'floor:noop' : `model-${system}`},${score},2026-01-01T00:00:00Z`;
  });
  return written('scores.csv', `benchmark,task_id,solver,score,timestamp\n${lines.join('\n')}`);
}

const WORK: Record<string, () => string[]> = {
  certify: () => ['certify', MMLU, '--out', mkdtempSync(join(folder, 'out'))],
  audit: () => ['audit', MMLU],
  lift: () => ['lift', scores(10, 100_000)],
  compare: () => ['compare', scores(100, 10_000)],
  drift: () => ['drift', written('answers.jsonl', weeklyAnswers(100, 52))],
};

try {
  for (const [name, argsOf] of Object.entries(WORK).filter(
    ([each]) => parts.length === 0 || parts.includes(each),
  )) {
    const pairs = [];
    for (let turn = 0; turn < 3; turn++) {
      const run = await measureFloor([...argsOf(), '--quiet'], 1);
      const old = await measure([process.execPath, release!, ...argsOf(), '--quiet'], [0, 1]);
      pairs.push({ run, old, ratio: old.seconds / run.seconds });
    }
    const { run, old, ratio } = pairs.sort((a, b) => a.ratio - b.ratio)[1]!;
    console.log(
      `${describeRun(name, run)}; ${describeRun('the other build', old)}; ${ratio.toFixed(2)} times as fast`,
    );
  }
} finally {
  rmSync(folder, { recursive: true });
}
