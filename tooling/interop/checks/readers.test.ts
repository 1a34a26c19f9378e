import { cpSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { CLI, floor, ROOT, scratch } from '../../testing/cli.js';
import { dataPath, describeWithData } from '../../testing/shared-data.js';
import { startChatServer } from '../src/chat-server.js';
import { pythonTool, runTool } from '../src/tools.js';

const task = (name) => join(import.meta.dirname, '../tasks', name);

describeWithData('stronger readers', () => {
  it(
    'takes one fine-tuned encoder out of SNLI, which leaves little for another',
    { timeout: 1_800_000 },
    () => {
      const cwd = scratch();
      cpSync(join(ROOT, 'apps/python/src'), cwd, { recursive: true });
      cpSync(dirname(CLI), join(cwd, 'floor_eval/cli/dist'), { recursive: true });
      cpSync(join(ROOT, 'apps/cli/package.json'), join(cwd, 'floor_eval/cli/package.json'));
      const python = (...args) => runTool(pythonTool('python'), args, { cwd, env: { PYTHONPATH: cwd } });
      const [test, train] = ['test', 'train'].map((name) => dataPath(`splits/snli/${name}.jsonl`));
      python(task('finetune.py'), test, train, 'sentence-transformers/all-MiniLM-L6-v2', 'mixed.jsonl');
      python(task('finetune.py'), test, train, 'intfloat/e5-small-v2', 'other.jsonl');

      const flags = [
        '--text-key',
        'text',
        '--train',
        train,
        '--reader-scores',
        'mixed.jsonl',
        '--out',
        'out',
      ];
      const { status, scope } = floor(['certify', test, ...flags, '--json'], { cwd }).json();
      const [plain, weighted] = [[], ['out/weights.csv']].map((more) =>
        Number(python(task('weighted_auroc.py'), test, 'other.jsonl', ...more)),
      );
      const challenge = [
        '--source',
        test,
        '--with',
        train,
        '--with',
        'mixed.jsonl',
        '--reader-scores',
        'other.jsonl',
        '--json',
      ];
      const { retests } = floor(['verify', 'out', ...challenge], { cwd }).json();
      const kept = retests.at(-1).limits.find(({ name }) => name === 'user:other.jsonl').auroc;
      expect(scope.level).toBe('custom');
      expect(plain).toBeGreaterThan(0.75);
      expect(weighted).toBeLessThanOrEqual(0.57);
      expect(status === 'CERTIFIED' ? kept : 0.5).toBeLessThanOrEqual(0.57);
    },
  );

  it('takes a small model that is not shown the question from the file to the certificate', async () => {
    const { endpoint, model, stop } = await startChatServer();
    onTestFinished(stop);
    const lines = readFileSync(dataPath('benchmarks/openbookqa_test.tsv'), 'utf8').split('\n');
    const cwd = scratch({ 'test.tsv': lines.slice(0, 61).join('\n') });
    const request = JSON.stringify({ max_tokens: 24, temperature: 0 });
    const asking = ['--endpoint', endpoint, '--model', model, '--request', request, '--concurrency', '1'];
    const run = floor(['run', 'test.tsv', '--hide-question', '--out', 'blind.jsonl', ...asking], { cwd });
    expect(run.status, run.stderr).toBeLessThan(2);
    const flags = ['--reader-scores', 'blind.jsonl', '--out', 'out', '--json'];
    const { scope, limits } = floor(['certify', 'test.tsv', ...flags], { cwd }).json();
    expect(scope.level).toBe('custom');
    expect(limits.find(({ name }) => name === 'user:blind.jsonl').auroc).not.toBe(0.5);
  });
});
