import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { defaultCacheFolder } from '../../../packages/embeddings/src/cache.js';
import { embed, MODELS } from '../../../packages/embeddings/src/index.js';
import { VectorSet } from '../../../packages/pipeline/src/vectors/vector-set.js';
import { scratch } from '../../testing/cli.js';
import { pythonTool, runTool } from '../src/tools.js';

const PEER = join(import.meta.dirname, '../../bench/peers/embed_texts.py');
const EXPORT = join(import.meta.dirname, '../tasks/export_onnx.py');
const examples = readFileSync(join(import.meta.dirname, '../../../examples/drift/answers.jsonl'), 'utf8')
  .split('\n', 40)
  .map((line) => JSON.parse(line).text);
const TEXTS = [
  ...examples,
  examples.join('\n'),
  '42',
  '  Padded\tand\r\nbroken  ',
  'Crème brûlée, naïve İstanbul, Straße',
  '退款期限是30天。返金期間は１４日です。',
  'Это безопасно? 안전합니다 هذا آمن',
  'Good 👍🏽 zero\u200bwidth [CLS] <b>x</b>',
  'for (let i = 0; i < n; i++) { a[i] **= 2; } // $3.50 @ 10%',
  'x'.repeat(300),
];

/** The texts whose rounded vectors are not within a cosine of 0.99 of sentence-transformers'. */
async function unlike(cwd, ourModel, theirModel) {
  runTool(pythonTool('python'), [PEER, 'texts.json', 'vectors', theirModel], { cwd });
  const theirs = new Float32Array(new Uint8Array(readFileSync(join(cwd, 'vectors'))).buffer);
  const ours = VectorSet.of(TEXTS, await embed(TEXTS, { model: ourModel, cacheFolder: cwd }));
  const cosines = TEXTS.map((text, row) =>
    ours.vectorOf(text).reduce((total, value, i, { length }) => total + value * theirs[row * length + i], 0),
  );
  console.log(`The least cosine of ${theirModel} is ${Math.min(...cosines).toFixed(5)}.`);
  return TEXTS.filter((_, row) => !(cosines[row] >= 0.99));
}

it("the default model's vectors match sentence-transformers'", async () => {
  const cwd = scratch({ 'texts.json': JSON.stringify(TEXTS) });
  await embed([]);
  symlinkSync(join(defaultCacheFolder(), 'models'), join(cwd, 'models'));
  expect(await unlike(cwd, 'default', 'sentence-transformers/all-MiniLM-L6-v2')).toEqual([]);
});

// Some mirrors of the Hub leave out a model's ONNX files, so these are made here.
it("so do the multilingual model's, from a folder", async () => {
  const cwd = scratch({ 'texts.json': JSON.stringify(TEXTS) });
  runTool(pythonTool('python'), [EXPORT, MODELS.multilingual, 'model'], { cwd });
  expect(await unlike(cwd, join(cwd, 'model'), MODELS.multilingual)).toEqual([]);
});
