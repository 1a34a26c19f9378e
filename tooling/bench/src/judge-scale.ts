// `floor judge` on 200 systems against 20, and on 1,000 categories against one. Each has 1,000 items, with lengths.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { seeded } from '@floor/stats';
import { describeRun, measureFloor } from './harness/measure.js';

const ITEMS = 1000;
const folder = mkdtempSync(join(tmpdir(), 'floor-bench-'));

async function secondsFor(systems: number, categories: number): Promise<number> {
  const random = seeded(7);
  const lines = Array.from({ length: systems * ITEMS }, (_, row) => {
    const [system, item] = [Math.floor(row / ITEMS), row % ITEMS];
    return [
      item,
      `model-${system}`,
      `c${item % categories}`,
      1 + random.below(5),
      3 + (item % 3),
      100 + random.below(900),
      500,
    ].join();
  });
  const path = join(folder, 'judgments.csv');
  writeFileSync(
    path,
    `item,system,category,score,reference_score,length,reference_length\n${lines.join('\n')}`,
  );
  const run = await measureFloor(['judge', path, '--scale', '1-5', '--quiet'], 1);
  console.log(describeRun(`${systems} systems, ${categories} categories`, run));
  return run.seconds;
}

try {
  const base = await secondsFor(20, 1);
  const [bySystems, byCategories] = [(await secondsFor(200, 1)) / base, (await secondsFor(20, 1000)) / base];
  console.log(
    `Ten times the systems take ${bySystems.toFixed(1)} times as long, and the categories ${byCategories.toFixed(1)} times.`,
  );
  if (bySystems > 11 || byCategories > 2) process.exitCode = 1;
} finally {
  rmSync(folder, { recursive: true });
}
