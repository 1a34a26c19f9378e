// Audits and certifies public sets with and without embeddings, and reads the kept rows with another encoder. Exits 1 if
// that reads a certified set. The Python needs scikit-learn and sentence-transformers.
//   npm run -s bench -- embedding-readers [NAME…] [--python PATH] [--embeddings SOURCE] [--encoder NAME]
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { type Entry, readEntries, readSplitEntries, shareKept } from '../../status/src/index.js';
import { measureFloor } from './harness/measure.js';

const DATA = resolve(process.env.FLOOR_DATA ?? '../shared/data');
const SCRIPT = fileURLToPath(new URL('../peers/outside_readers.py', import.meta.url));
const { values, positionals: names } = parseArgs({
  options: {
    python: { type: 'string', default: 'python3' },
    embeddings: { type: 'string', default: 'default' },
    encoder: { type: 'string', default: 'intfloat/e5-small-v2' },
  },
  allowPositionals: true,
});

const sets = [...readSplitEntries(), readEntries().find(({ set }) => set.name === 'truthfulqa')!]
  .map(({ set }) => set)
  .filter(({ name }) => names.length === 0 || names.some((each) => name.includes(each)));
const out = mkdtempSync(join(tmpdir(), 'floor-bench-'));
try {
  for (const { name, path, train, mapping } of sets) {
    const [tested, split] = [join(DATA, path), train && join(DATA, dirname(path), train.file)];
    for (const embeddings of [undefined, values.embeddings]) {
      const config = join(out, 'flags.json');
      writeFileSync(config, JSON.stringify({ ...mapping, train: split && [split], embeddings }));
      const run = async (...args: string[]): Promise<unknown> =>
        JSON.parse((await measureFloor([...args, tested, '--config', config, '--json'], 1)).stdout);
      const { verdict, blind } = (await run('audit')) as { verdict: string; blind: { accuracy: number } };
      const certificate = (await run(
        'certify',
        '--protocol',
        'propensity',
        '--out',
        out,
      )) as Entry['certificate'];
      const { status, reasons, overlap } = certificate;
      console.log(
        `${name} ${embeddings ? 'with' : 'without'} embeddings: ${verdict}, blind accuracy ${blind.accuracy.toFixed(3)}; ` +
          `${[status, ...reasons].join(' ')}, ${shareKept(certificate)} kept; ${overlap?.paraphrase?.length ?? 0} paraphrased`,
      );
      if (!split) continue;
      const files = [join(out, 'certificate.json'), tested, split];
      const outside = spawnSync(values.python, [SCRIPT, ...files, values.encoder], { stdio: 'inherit' });
      if (outside.error) throw outside.error;
      if (outside.status !== 0 && embeddings) process.exitCode = 1;
    }
  }
} finally {
  rmSync(out, { recursive: true, force: true });
}
