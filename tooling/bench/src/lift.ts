import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { sha256 } from '@floor/core';
import { type GivenRow, measureLift } from '@floor/lift';
import { median, seeded } from '@floor/stats';
import { describeRun, measure, measureFloor } from './harness/measure.js';

const PEER = fileURLToPath(new URL('../peers/lift_bootstrap.py', import.meta.url));
const folder = mkdtempSync(join(tmpdir(), 'floor-bench-'));
const PACK = sha256('pack');
const random = seeded(7);

function logOf(tasks: number, solvers: readonly string[], graded: boolean): GivenRow[] {
  return solvers.flatMap((solver, i) =>
    Array.from({ length: tasks }, (_, task) => ({
      task_id: `task-${task}`,
      solver,
      score: graded ? random.next() ** (2 / (i + 1)) : Number(random.next() < 0.35 + 0.05 * i),
      timestamp: new Date(Date.UTC(2026, 0, 1) + 100 * task + i).toISOString(),
      run: 0,
      pack: PACK,
    })),
  );
}

function written(rows: readonly GivenRow[]): string {
  const path = join(folder, 'runs.jsonl');
  writeFileSync(path, rows.map((row) => `${JSON.stringify(row)}\n`).join(''));
  return path;
}

async function compare(name: string, graded: boolean): Promise<void> {
  const rows = logOf(10_000, ['floor:noop', 'model'], graded);
  const path = written(rows);
  const times: number[] = [];
  let interval = { low: NaN, high: NaN };
  for (let run = 0; run < 3; run++) {
    const started = performance.now();
    interval = (await measureLift(rows)).solvers[0]!.lift!;
    times.push((performance.now() - started) / 1000);
  }
  const peer = JSON.parse((await measure(['python3', PEER, path])).stdout) as {
    seconds: number;
  } & typeof interval;
  if (Math.abs(peer.low - interval.low) > 0.002 || Math.abs(peer.high - interval.high) > 0.002) {
    throw new Error(`The intervals differ: ${JSON.stringify([interval, peer])}`);
  }
  const seconds = median(times);
  console.log(
    `${name}, 10,000 tasks × 10,000 resamples: measureLift ${seconds.toFixed(2)} s, scipy.stats.bootstrap ${peer.seconds.toFixed(2)} s, ${(peer.seconds / seconds).toFixed(1)} times as fast`,
  );
  console.log(describeRun('  the whole of floor lift', await measureFloor(['lift', path, '--json'])));
}

try {
  await compare('Pass/fail', false);
  await compare('Continuous', true);
  for (const [tasks, solvers] of [
    [100_000, 10],
    [500_000, 2],
  ] as const) {
    const names = Array.from({ length: solvers }, (_, i) => (i === 0 ? 'floor:noop' : `model-${i}`));
    const run = await measureFloor(['lift', written(logOf(tasks, names, false)), '--json'], 1);
    console.log(describeRun(`A million rows, ${solvers} solvers`, run));
  }
} finally {
  rmSync(folder, { recursive: true });
}
