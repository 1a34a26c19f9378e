import { spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { ROOT, scratch } from '../../../tooling/testing/cli.js';
import { describeWithModel } from '../../../tooling/testing/model.js';
import { defaultCacheFolder } from '../src/cache.js';
import { embed, MODELS } from '../src/index.js';
import { newFolder } from './server.js';

const cosine = (a, b) => a.reduce((total, value, index) => total + value * b[index], 0);

/** The downloaded model as a local folder, with a cache that is empty. */
function localCopy() {
  const [downloaded, model] = [
    join(defaultCacheFolder(), 'models', MODELS.default.replace('/', '--')),
    newFolder(),
  ];
  for (const name of readdirSync(downloaded)) symlinkSync(join(downloaded, name), join(model, name));
  return { model, cacheFolder: newFolder() };
}

describeWithModel('the default model', () => {
  it("gives the cosines of sentence-transformers' quick start, and says which texts it cut", async () => {
    const long = 'word '.repeat(254);
    const texts = [
      'The weather is lovely today.',
      "It's so sunny outside!",
      'He drove to the stadium.',
      long,
      `${long} and more`,
    ];
    const { vectors, cut } = await embed(texts, localCopy());
    const cosines = [
      [0, 1],
      [0, 2],
      [1, 2],
      [3, 4],
    ].map(([a, b]) => cosine(vectors[a], vectors[b]));
    expect(cosines).toEqual([0.666, 0.1046, 0.1411, 1].map((value) => expect.closeTo(value, 3)));
    expect(cut).toEqual([false, false, false, false, true]);
  });

  it("pools as its folder says, and does not take another setting's vectors from the cache", async () => {
    const options = localCopy();
    const mean = await embed(['A short text.'], options);
    mkdirSync(join(options.model, '1_Pooling'));
    writeFileSync(join(options.model, '1_Pooling/config.json'), '{"pooling_mode_cls_token": true}');
    const first = await embed(['A short text.'], options);
    expect(first.revision).not.toBe(mean.revision);
    expect(cosine(first.vectors[0], mean.vectors[0])).toBeLessThan(0.9);
  });
});

describeWithModel('the Action', () => {
  it('loads the model that a config file names', () => {
    const cwd = scratch({ 'floor.json': '{"embeddings": "default"}', summary: '', output: '' });
    const env = {
      ...process.env,
      FLOOR_ARGS: `drift ${join(ROOT, 'apps/cli/test/stored/e9a5e8d/answers.jsonl')} --config floor.json`,
      GITHUB_STEP_SUMMARY: join(cwd, 'summary'),
      GITHUB_OUTPUT: join(cwd, 'output'),
      RUNNER_TEMP: cwd,
    };
    const { stdout } = spawnSync(process.execPath, [join(ROOT, 'tooling/scripts/action.js')], {
      cwd,
      env,
      encoding: 'utf8',
    });
    expect(stdout).toContain('meaning changed no more');
  });
});
