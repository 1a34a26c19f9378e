// Time of `floor drift` with facts against wording alone, and at 520 waves against 52. Waves are dated, with 5 draws.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describeRun, measureFloor } from './harness/measure.js';
import { weeklyAnswers } from './harness/texts.js';

const folder = mkdtempSync(join(tmpdir(), 'floor-bench-'));

function capture(cells: number, waves: number): string {
  const path = join(folder, `${cells}x${waves}.jsonl`);
  writeFileSync(path, weeklyAnswers(cells, waves));
  return path;
}

async function compare(target: number, ...both: [name: string, args: string[]][]): Promise<void> {
  const seconds = [];
  for (const [name, args] of both) {
    const run = await measureFloor(['drift', ...args, '--json'], Number(process.argv[2] ?? 3));
    console.log(describeRun(name, run));
    seconds.push(run.seconds);
  }
  const ratio = seconds[1]! / seconds[0]!;
  console.log(`That is ${ratio.toFixed(2)} times as long; the target is ${target}.`);
  if (ratio > target) process.exitCode = 1;
}

try {
  const wide = capture(2000, 2);
  await compare(
    1.5,
    ['2,000 cells, wording', [wide, '--on', 'wording']],
    ['2,000 cells, with facts', [wide]],
  );
  await compare(12, ['50 cells, 52 waves', [capture(50, 52)]], ['50 cells, 520 waves', [capture(50, 520)]]);
} finally {
  rmSync(folder, { recursive: true });
}
