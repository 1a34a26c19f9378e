// 200 systems on 100,000 items against 10,000: from the command line, with a file for each system.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { seeded } from '@floor/stats';
import { describeRun, type Measurement, measureFloor } from './harness/measure.js';

const SYSTEMS = 200;
const MOST = { ratio: 11, megabytes: 4096 };

async function analyse(items: number): Promise<Measurement> {
  const folder = mkdtempSync(join(tmpdir(), 'floor-bench-'));
  const random = seeded(7);
  const ease = Array.from({ length: items }, () => random.next());
  for (let system = 0; system < SYSTEMS; system++) {
    const lines = ease.map((own, task) => {
      const pick = random.next() < own + (0.2 * system) / SYSTEMS ? task % 4 : random.below(4);
      return `q${task},model-${system},${'ABCD'[pick]!},${Number(pick === task % 4)}`;
    });
    writeFileSync(join(folder, `${system}.csv`), `task_id,solver,choice,score\n${lines.join('\n')}`);
  }
  try {
    const run = await measureFloor(['items', folder, '--json'], 1);
    console.log(describeRun(`${items} items`, run));
    return run;
  } finally {
    rmSync(folder, { recursive: true });
  }
}

const [few, many] = [await analyse(10_000), await analyse(100_000)];
const ratio = many.seconds / few.seconds;
console.log(`Ten times the items take ${ratio.toFixed(1)} times as long.`);
if (ratio > MOST.ratio || (many.peakMegabytes ?? 0) > MOST.megabytes) process.exitCode = 1;
