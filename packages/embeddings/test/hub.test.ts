import { createHash } from 'node:crypto';
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { embed } from '../src/index.js';
import { newFolder, serve } from './server.js';

afterEach(() => vi.unstubAllEnvs());

const WEIGHTS = 'not really weights';

/** A hub with one model. `send` writes the weights. */
async function hub(
  send = (response) => response.end(WEIGHTS),
  files = ['tokenizer.json', 'onnx/model.onnx'],
) {
  const lfs = { oid: createHash('sha256').update(WEIGHTS).digest('hex') };
  const listed = files.map((path) =>
    !path.endsWith('.onnx') ? { path, size: 2 } : { path, size: WEIGHTS.length, lfs },
  );
  const tokens = new Set();
  const server = await serve(({ url, headers }, response) => {
    tokens.add(headers.authorization);
    const path = url.split('?')[0];
    if (/^\/api\/models\/owner\/model\/revision\/(main|refs%2Fpr%2F1)$/.test(path))
      response.end(JSON.stringify({ sha: 'c0ffee' }));
    else if (path === '/api/models/owner/model/tree/c0ffee') response.end(JSON.stringify(listed));
    else if (path.endsWith('/c0ffee/onnx/model.onnx')) send(response);
    else response.writeHead(files.some((file) => path.endsWith(`/c0ffee/${file}`)) ? 200 : 404).end('{}');
  });
  vi.stubEnv('HF_ENDPOINT', server.url);
  return { ...server, tokens, options: { model: 'owner/model', pooling: 'mean', cacheFolder: newFolder() } };
}

const refusal = (code, message) => ({ name: 'InputError', code, message: expect.stringMatching(message) });

describe('a model by name', { timeout: 60_000 }, () => {
  it('is downloaded at one commit, and then needs no network', async () => {
    const { options, close } = await hub();
    expect(await embed([], options)).toMatchObject({ model: 'owner/model', revision: 'c0ffee' });
    await close();
    expect((await embed([], options)).revision).toBe('c0ffee');
    await expect(embed(['text'], options)).rejects.toMatchObject(refusal('bad_model', /cannot be/));
  });

  it('is refused where its files do not say how it pools', async () => {
    const { options } = await hub();
    await expect(embed([], { ...options, pooling: undefined })).rejects.toThrow('embeddingPooling');
  });

  it('comes from a pull request, with the token in HF_HOME and all the files of its weights', async () => {
    const data = ['model.onnx_data', 'model.onnx_data_1'];
    const { options, tokens } = await hub(undefined, [
      'tokenizer.json',
      ...['model.onnx', ...data, 'model_q4.onnx_data'].map((name) => `onnx/${name}`),
    ]);
    const home = newFolder();
    writeFileSync(join(home, 'token'), 'hf_made_up\n');
    for (const [name, value] of Object.entries({ HF_HOME: home, HF_TOKEN: '' })) vi.stubEnv(name, value);
    await embed([], { ...options, model: 'owner/model@refs/pr/1' });
    expect([...tokens]).toEqual(['Bearer hf_made_up']);
    expect(readdirSync(join(options.cacheFolder, 'models/owner--model@refs--pr--1/onnx'))).toEqual([
      'model.onnx',
      ...data,
    ]);
  });

  it('is refused with no network', async () => {
    const { options, close } = await hub();
    await close();
    await expect(embed([], options)).rejects.toMatchObject(refusal('no_network', /ECONNREFUSED/));
  });

  it.each(['owner/other', 'owner/model@v2', 'model', '../owner/model'])(
    'is refused where %s is unknown',
    async (model) => {
      const { options } = await hub();
      await expect(embed([], { ...options, model })).rejects.toMatchObject({ code: 'unknown_model' });
    },
  );

  it('is refused if it has no ONNX weights', async () => {
    const { options } = await hub(undefined, ['tokenizer.json', 'model.safetensors']);
    await expect(embed([], options)).rejects.toMatchObject(refusal('bad_model', /name an ONNX export/));
  });

  it.each([
    ['cut off', (response) => response.write('not', () => response.destroy())],
    ['ended early', (response) => response.end('not')],
    ['refused', (response) => response.writeHead(503).end()],
    ['damaged', (response) => response.end(WEIGHTS.toUpperCase())],
  ])('leaves nothing behind if its download is %s', async (_, send) => {
    const { options } = await hub(send);
    await expect(embed([], options)).rejects.toMatchObject(
      refusal('download_failed', /model.onnx .* cut off or damaged/),
    );
    expect(readdirSync(join(options.cacheFolder, 'models'))).toEqual([]);
  });
});
