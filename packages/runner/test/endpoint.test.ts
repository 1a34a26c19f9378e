import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { afterEach, expect, it, onTestFinished, vi } from 'vitest';
import { openRunner } from '../src/index.js';
import { backOff, waitAskedFor } from '../src/waits.js';

afterEach(() => vi.unstubAllEnvs());

const completion = (content, more = {}) => [
  200,
  { choices: [{ message: { content }, finish_reason: 'stop', ...more }] },
];

async function listening(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return `127.0.0.1:${server.address().port}`;
}

/** A loopback server that gives these responses in turn, and the last one ever after. */
async function modelGiving(responses, settings = {}, path = '/v1') {
  const requests = [];
  const server = createServer(async (request, response) => {
    const [status, body, headers] = responses[requests.length] ?? responses.at(-1);
    requests.push({
      url: request.url,
      body: JSON.parse(await text(request)),
      headers: request.headers,
      at: performance.now(),
    });
    response.writeHead(status, headers).end(JSON.stringify(body));
  });
  const { model } = openRunner({
    endpoint: `http://${await listening(server)}${path}`,
    model: 'm',
    retries: 1,
    ...settings,
  });
  return { requests, model, ask: () => model.ask('Q', new AbortController().signal) };
}

it.each(
  ['length', 'content_filter'].flatMap((reason) => ['', null, 'The ans'].map((content) => [reason, content])),
)('asks once for a reply that ends by %s with %j', async (reason, content) => {
  const { ask, requests } = await modelGiving([completion(content, { finish_reason: reason })]);
  expect([await ask(), requests.length]).toEqual([{ text: content ?? '', cutShort: reason }, 1]);
});

it('tries again after an error inside a 200, and then gives up', async () => {
  const { ask, requests } = await modelGiving([completion('half', { error: { message: 'overloaded' } })]);
  expect([await ask(), requests.length]).toEqual([{ error: expect.stringContaining('overloaded') }, 2]);
});

it('goes on after a 403 for one prompt, and stops when all are forbidden', async () => {
  const one = await modelGiving([completion('a'), [403, {}]]);
  for (let call = 0; call < 12; call++) expect(await one.ask()).toHaveProperty(call === 0 ? 'text' : 'error');
  expect(one.requests).toHaveLength(12);
  const all = await modelGiving([[403, {}]]);
  await expect(Promise.all(Array.from({ length: 10 }, all.ask))).rejects.toMatchObject({
    code: 'endpoint_unusable',
  });
});

it('waits as long as retry-after-ms says, and tries again after a 409', async () => {
  const responses = [
    [429, {}, { 'retry-after-ms': '700', 'retry-after': '9999' }],
    [409, {}],
    completion('a'),
  ];
  const { ask, requests } = await modelGiving(responses, { retries: 2 });
  expect(await ask()).toMatchObject({ text: 'a' });
  expect(requests[1].at - requests[0].at).toBeGreaterThan(690);
});

it('stops at once when the quota is used up', async () => {
  const { ask, requests } = await modelGiving([[429, { error: { code: 'insufficient_quota' } }]]);
  await expect(ask()).rejects.toThrow('insufficient_quota');
  expect(requests).toHaveLength(1);
});

it('sends a system prompt, earlier messages and headers, and counts tokens', async () => {
  vi.stubEnv('OPENAI_API_KEY', 'test-key-123');
  const usage = { prompt_tokens: 5, completion_tokens: 2 };
  const { ask, requests, model } = await modelGiving([[200, { ...completion('a')[1], usage }]], {
    systemPrompt: 'Be brief.',
    request: '{"messages": [{"role": "user", "content": "Hello"}]}',
    apiKeyEnv: 'OPENAI_API_KEY',
    apiKeyHeader: 'api-key',
    requestHeader: ['X-Team: evals'],
  });
  expect((await ask()).tokens).toEqual({ input: 5, output: 2 });
  expect(requests[0].body.messages.map(({ content }) => content)).toEqual(['Be brief.', 'Hello', 'Q']);
  expect(requests[0].headers).toMatchObject({ 'api-key': 'test-key-123', 'x-team': 'evals' });
  expect(requests[0].headers).not.toHaveProperty('authorization');
  expect(JSON.stringify(model.identity)).toContain('Be brief.');
});

it.each(['http://', ''])(
  'reaches an https endpoint through an HTTPS_PROXY of %j and a host',
  async (scheme) => {
    const tunnels = [];
    const proxy = createServer().on('connect', (request, socket) => {
      tunnels.push(request.url);
      socket.end('HTTP/1.1 407 Proxy Authentication Required\r\n\r\n');
    });
    const address = await listening(proxy);
    for (const name of ['HTTPS_PROXY', 'https_proxy']) vi.stubEnv(name, scheme + address);
    for (const name of ['NO_PROXY', 'no_proxy']) vi.stubEnv(name, '');
    const { model } = openRunner({ endpoint: `https://${address}/v1`, retries: 0 });
    await expect(model.ask('Q', new AbortController().signal)).rejects.toThrow('407');
    expect(tunnels).toEqual([address]);
  },
);

it.each([
  [
    'content_filter: RECITATION',
    { cutShort: 'content_filter', finishReason: 'content_filter: RECITATION' },
    1,
  ],
  ['MAX_TOKENS', { cutShort: 'length' }, 1],
  ['abort', { error: expect.stringContaining('"abort"') }, 2],
  ['insufficient_system_resource', { error: expect.stringContaining('insufficient') }, 2],
  ['tool_calls', { error: expect.stringContaining('tool_calls') }, 1],
  ['never_seen', { error: expect.stringContaining('never_seen') }, 1],
  ['end_turn', { text: 'B', cutShort: undefined }, 1],
  [null, { text: 'B', cutShort: undefined }, 1],
])('takes the ending %j for what it is', async (reason, reply, calls) => {
  const { ask, requests } = await modelGiving([completion('B', { finish_reason: reason })]);
  expect([await ask(), requests.length]).toMatchObject([reply, calls]);
});

it.each([
  ['[{"error": {"details": [{"@type": "RetryInfo", "retryDelay": "34s"}]}}]', 34],
  ['Please try again in 1m3.5s.', 63.5],
  ['Please try again in 250ms.', 0.25],
  ['Please retry after 20 seconds.', 20],
  ['Too many requests', undefined],
])('finds the wait in %j', (body, seconds) => expect(waitAskedFor({}, body)).toBe(seconds));

it('outlasts a limit per minute that names no wait', () =>
  expect([1, 2, 3, 4].reduce((total, failures) => total + backOff(failures, true), 0)).toBeGreaterThan(60));

it('stops after ten failures alike, and at a 402 inside a 200', async () => {
  const alike = await modelGiving([[400, { error: 'temperature is not supported' }]]);
  for (let call = 1; call < 10; call++) expect(await alike.ask()).toHaveProperty('error');
  await expect(alike.ask()).rejects.toThrow('temperature is not supported');
  const unpaid = await modelGiving([[200, { error: { code: 402, message: 'No credits' } }]]);
  await expect(unpaid.ask()).rejects.toThrow('No credits');
});

it("completes the URL of an Azure deployment, and sends the key in Azure's header", async () => {
  vi.stubEnv('AZURE', 'test-key-123');
  const { ask, requests } = await modelGiving(
    [completion('a')],
    { apiKeyEnv: 'AZURE' },
    '/openai/deployments/d?api-version=1',
  );
  await ask();
  expect(requests).toMatchObject([
    { url: '/openai/deployments/d/chat/completions?api-version=1', headers: { 'api-key': 'test-key-123' } },
  ]);
});
