import { readdirSync, readFileSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { embed } from '../src/index.js';
import { newFolder, serve } from './server.js';

beforeEach(() => void vi.stubEnv('OPENAI_API_KEY', 'sk-test-key'));
afterEach(() => vi.unstubAllEnvs());

const honest = (input) => input.map((text, index) => ({ index, embedding: [3, 4 * text.length] }));

async function endpoint(answer = honest) {
  const requests = [];
  const { url } = await serve((request, response, body) => {
    requests.push({ path: request.url, key: request.headers.authorization, ...JSON.parse(body) });
    const data = answer(requests.at(-1).input);
    if (Array.isArray(data)) response.end(JSON.stringify({ data }));
    else response.writeHead(data.status, { 'retry-after': '0' }).end(data.body);
  });
  return {
    requests,
    options: {
      model: `${url}/v1`,
      endpointModel: 'm',
      apiKeyEnv: 'OPENAI_API_KEY',
      cacheFolder: newFolder(),
    },
  };
}

describe('an endpoint', { timeout: 60_000 }, () => {
  it('is asked once for each distinct text, and its indexes give the order', async () => {
    const { requests, options } = await endpoint((input) => honest(input).reverse());
    const { vectors, computed } = await embed(['a', 'bbb', 'a'], options);
    expect(requests).toMatchObject([
      { path: '/v1/embeddings', key: 'Bearer sk-test-key', model: 'm', input: ['a', 'bbb'] },
    ]);
    expect([[...vectors[0]], vectors[2], computed]).toEqual([
      [expect.closeTo(0.6), expect.closeTo(0.8)],
      vectors[0],
      2,
    ]);
    expect((await embed(['bbb'], options)).vectors).toEqual([vectors[1]]);
    expect([
      requests.length,
      (await embed(['bbb'], { ...options, endpointModel: 'other' })).computed,
    ]).toEqual([1, 1]);
  });

  it('resumes after a stop', async () => {
    const { options } = await endpoint();
    const texts = Array.from({ length: 400 }, (_, index) => `text ${index}`);
    const controller = new AbortController();
    const stopping = { signal: controller.signal, onProgress: () => controller.abort() };
    await expect(embed(texts, options, stopping)).rejects.toMatchObject({ name: 'AbortError' });
    const { computed } = await embed(texts, options);
    expect([computed > 0, computed < 400]).toEqual([true, true]);
  });

  it('is asked again for a vector whose line in the cache was torn', async () => {
    const { options } = await endpoint();
    const { vectors } = await embed(['a', 'bb'], options);
    const folder = join(options.cacheFolder, 'vectors-1');
    const path = join(folder, readdirSync(folder)[0]);
    truncateSync(path, readFileSync(path).length - 4);
    expect(await embed(['a', 'bb'], options)).toMatchObject({ vectors, computed: 1 });
    expect((await embed(['a', 'bb'], options)).computed).toBe(0);
  });

  it('is tried again while it is busy', async () => {
    let calls = 0;
    const { options } = await endpoint((input) => (calls++ < 2 ? { status: 429 } : honest(input)));
    expect((await embed(['a'], options)).computed).toBe(1);
  });

  it.each([
    [/1 vector for 2 texts/, (input) => honest(input).slice(1)],
    [/differ in length: 2 and 3/, (input) => honest(input).with(1, { index: 1, embedding: [1, 2, 3] })],
    [
      /no list of numbers for the text at index 1/,
      (input) => honest(input).with(1, { index: 0, embedding: [1, 2] }),
    ],
    [/no list of numbers/, (input) => honest(input).with(1, { index: 1, embedding: [1, null] })],
    [/all zeros/, (input) => honest(input).with(1, { index: 1, embedding: [0, 0] })],
    [/HTTP 400: too long/, () => ({ status: 400, body: 'too long' })],
    [/HTTP 401: wrong key \[key\]/, () => ({ status: 401, body: 'wrong key sk-test-key' })],
  ])('is refused with %s, and nothing wrong is cached', async (message, answer) => {
    const { options } = await endpoint(answer);
    await expect(embed(['a', 'b'], options)).rejects.toMatchObject({
      name: 'InputError',
      message: expect.stringMatching(message),
    });
    expect(readdirSync(options.cacheFolder)).toEqual([]);
  });

  it('has a text past its limit cut, and no other', async () => {
    const { options } = await endpoint((input) =>
      input.some(({ length }) => length > 500) ? { status: 400, body: 'no' } : honest(input),
    );
    const texts = Array.from({ length: 40 }, (_, index) => `text ${index}`.repeat(index === 7 ? 900 : 20));
    expect((await embed(texts, options)).cut).toEqual(texts.map((_, index) => index === 7));
  });

  it('asks for the prefix of a model that expects one, and sends it', async () => {
    const { options, requests } = await endpoint();
    const e5 = { ...options, endpointModel: 'intfloat/multilingual-e5-large' };
    await expect(embed(['a'], e5)).rejects.toThrow('embeddingPrefix');
    await embed(['a'], { ...e5, prefix: 'query: ' });
    expect(requests).toMatchObject([{ input: ['query: a'] }]);
  });

  it('needs the name of a model', async () => {
    const { options } = await endpoint();
    await expect(embed(['a'], { ...options, endpointModel: undefined })).rejects.toMatchObject({
      code: 'missing_flag',
    });
  });
});
