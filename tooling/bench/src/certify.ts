// Times Floor beside a peer that certifies a file under protocol v1, in one run:
//   npm run -s bench -- certify --peer "python3 certify_v1.py" [FILE…]
// The peer gets each file as its last argument. Without files, the public sets are used.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { parseArgs } from 'node:util';
import { describeRun, measure, type Measurement, measureFloor } from './harness/measure.js';

const DATA = process.env.FLOOR_DATA ?? '../shared/data';
const [REFERENCES, TRUTHFUL_QA, HALUEVAL] = [
  'hallucinated-references__gpt-4',
  'truthfulqa-binary',
  'halueval__general',
].map((name) => join(DATA, 'floor-v1', `${name}.json`)) as [string, string, string];
const MMLU = join(DATA, 'benchmarks/mmlu_test_all.parquet');

const { values, positionals } = parseArgs({ options: { peer: { type: 'string' } }, allowPositionals: true });
const peer = values.peer?.trim().split(/\s+/);
const out = mkdtempSync(join(tmpdir(), 'floor-bench-'));

function report(name: string, run: Measurement, against?: Measurement, peerFile?: string): void {
  const on = peerFile ? ` on ${basename(peerFile)}` : '';
  console.log(
    describeRun(name, run) +
      (against ? `; ${(against.seconds / run.seconds).toFixed(1)} times as fast as the peer${on}` : ''),
  );
}

try {
  const peerRuns = new Map<string, Measurement>();
  for (const file of positionals.length > 0 ? positionals : [REFERENCES, TRUTHFUL_QA, HALUEVAL]) {
    if (peer) {
      peerRuns.set(file, await measure([...peer, file]));
      report(`peer, ${basename(file)}`, peerRuns.get(file)!);
    }
    const run = await measureFloor(['certify', file, '--protocol', 'v1', '--out', out, '--json', '--quiet']);
    report(`certify v1, ${basename(file)}`, run, peerRuns.get(file));
    const { split } = JSON.parse(run.stdout) as { split: { sha256: string } };
    if (peer && !peerRuns.get(file)!.stdout.includes(split.sha256))
      console.log("  The peer's output does not show the same split hash.");
  }
  if (positionals.length === 0) {
    const once = (...args: string[]): Promise<Measurement> => measureFloor([...args, '--quiet'], 1);
    report(
      'certify, halueval__general.json',
      await once('certify', HALUEVAL, '--out', out),
      peerRuns.get(HALUEVAL),
      HALUEVAL,
    );
    report('audit, all of MMLU', await once('audit', MMLU), peerRuns.get(TRUTHFUL_QA), TRUTHFUL_QA);
    report('certify, all of MMLU', await once('certify', MMLU, '--out', out));
  }
} finally {
  rmSync(out, { recursive: true });
}
