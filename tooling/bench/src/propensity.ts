// Times the whole of `floor certify` under protocol propensity, beside a peer, in one run:
//   npm run -s bench -- propensity [--peer "python3 propensity.py"] [PART…]
// The parts are splits, cross-fitted, classes and scale. The peer gets a tested JSON Lines file, and its
// training split if it has one.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { describeRun, measure, type Measurement, measureFloor } from './harness/measure.js';
import { claims, intents } from './harness/texts.js';

const DATA = process.env.FLOOR_DATA ?? '../shared/data';
const { values, positionals } = parseArgs({
  options: { peer: { type: 'string' } },
  allowPositionals: true,
});
const peer = values.peer?.trim().split(/\s+/);
const wants = (part: string): boolean => positionals.length === 0 || positionals.includes(part);
const folder = mkdtempSync(join(tmpdir(), 'floor-bench-'));
const OUT = ['--out', join(folder, 'out'), '--quiet'];
const splitOf = (name: string): string[] =>
  ['test', 'train'].map((split) => join(DATA, 'splits', name, `${split}.jsonl`));
const ratio = (run: Measurement, against: Measurement): string => (against.seconds / run.seconds).toFixed(2);

function written(name: string, text: string): string {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

async function time(name: string, [tested, train]: readonly string[], withPeer = true): Promise<Measurement> {
  const run = await measureFloor(['certify', tested!, ...(train ? ['--train', train] : []), ...OUT], 1);
  console.log(describeRun(`${name}, ${run.stdout.split(' ')[0]!}`, run));
  if (peer && withPeer) {
    const other = await measure([...peer, tested!, ...(train ? [train] : [])]);
    console.log(`  ${describeRun('the peer', other)}; Floor is ${ratio(run, other)} times as fast`);
  }
  return run;
}

try {
  if (wants('splits')) for (const name of ['mmlu', 'halueval']) await time(`splits/${name}`, splitOf(name));
  if (wants('cross-fitted')) {
    const whole = splitOf('mmlu').map((file) => readFileSync(file, 'utf8'));
    await time('all of MMLU, cross-fitted', [written('mmlu.jsonl', whole.join(''))]);
  }
  if (wants('classes')) await time('77 classes × 8,600 rows', [written('intents.jsonl', intents(8600, 77))]);
  if (wants('scale')) {
    const tested = written('tested.jsonl', claims(2000));
    const small = await time(
      '100,000 training rows',
      [tested, written('small.jsonl', claims(100_000))],
      false,
    );
    const large = await time(
      '1,000,000 training rows',
      [tested, written('large.jsonl', claims(1_000_000))],
      false,
    );
    console.log(`  Ten times the training rows take ${ratio(small, large)} times as long.`);
  }
} finally {
  rmSync(folder, { recursive: true });
}
