// Time and memory of `floor audit` and `floor certify` on generated sets of 10,000 and 100,000 rows: the median of three runs.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { seeded } from '@floor/stats';
import { describeRun, type Measurement, measureFloor } from './harness/measure.js';

const SIZES = [10_000, 100_000];
const random = seeded(1, 'scale benchmark');
const someWord = (): string =>
  Array.from(
    { length: 3 + random.below(6) },
    () => 'etaoinshrdlucmfwypvb'[Math.floor(20 * random.next() ** 1.5)],
  ).join('');
const VOCABULARY = [
  ...'the of and to a in is that it for'.split(' '),
  ...Array.from({ length: 30_000 }, someWord),
];

/** Sentences of 10 to 24 words by Zipf's law. "Claim" is in every row, and a cue in a tenth of one class, so selection has work. */
function rowsOf(count: number): string {
  return Array.from({ length: count }, () => {
    const label = random.below(2);
    const words = Array.from(
      { length: 10 + random.below(15) },
      () => VOCABULARY[Math.floor(VOCABULARY.length ** random.next()) - 1],
    );
    if (label === 1 && random.next() < 0.1) words.push('allegedly');
    return `${JSON.stringify({ text: `Claim: ${words.join(' ')}.`, label })}\n`;
  }).join('');
}

const folder = mkdtempSync(join(tmpdir(), 'floor-bench-'));
try {
  for (const size of SIZES) writeFileSync(join(folder, `${size}.jsonl`), rowsOf(size));
  for (const [command, ...flags] of [['audit'], ['certify', '--out', join(folder, 'out')]] as [
    string,
    ...string[],
  ][]) {
    const runs: Measurement[] = [];
    for (const size of SIZES) {
      const run = await measureFloor([command, join(folder, `${size}.jsonl`), ...flags, '--quiet']);
      console.log(describeRun(`${command}, ${size} rows, ${run.stdout.split(' ')[0]!}`, run));
      runs.push(run);
    }
    console.log(`Ten times the rows take ${(runs[1]!.seconds / runs[0]!.seconds).toFixed(1)} times as long.`);
  }
} finally {
  rmSync(folder, { recursive: true });
}
