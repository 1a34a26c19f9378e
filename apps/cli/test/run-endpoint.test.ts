import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, it, onTestFinished } from 'vitest';
import { CLI, floor, scratch } from '../../../tooling/testing/cli.js';

const KEY = 'test-key-0123456789';
const packOf = (count) =>
  Array.from({ length: count }, (_, i) => `{"task_id":"t${i}","input":"q${i}","target":"ok"}\n`).join('');
const completion = (content, more = {}) =>
  JSON.stringify({ model: 'm-2026', choices: [{ message: { content, ...more } }] });
const rowsIn = (cwd) =>
  readFileSync(join(cwd, 'log.jsonl'), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

/** A loopback chat server. `respond` learns the prompt, and how often it has been asked before. */
async function serve(respond) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const body = JSON.parse(await text(request).catch(() => 'null'));
    if (!body) return;
    const prompt = body.messages[0].content;
    const earlier = requests.filter((other) => other.prompt === prompt).length;
    requests.push({
      prompt,
      body,
      at: performance.now(),
      url: request.url,
      authorization: request.headers.authorization,
    });
    respond(response, prompt, earlier);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return {
    requests,
    flags: [
      '--endpoint',
      `http://127.0.0.1:${server.address().port}/v1`,
      '--model',
      'm',
      '--api-key-env',
      'OPENAI_API_KEY',
    ],
  };
}

function start(cwd, flags) {
  const child = spawn(process.execPath, [CLI, 'run', 'pack.jsonl', '--out', 'log.jsonl', ...flags], {
    cwd,
    env: { ...process.env, OPENAI_API_KEY: KEY },
  });
  const ended = Promise.all([once(child, 'close'), text(child.stdout), text(child.stderr)]).then(
    ([[status], stdout, stderr]) => ({ status, printed: stdout + stderr }),
  );
  return { child, ended };
}

it('logs each task and repeat once through faults and a kill, and never the key', async () => {
  const cwd = scratch({ 'pack.jsonl': packOf(12) });
  const { requests, flags } = await serve((response, prompt, earlier) => {
    if (prompt === 'q9' && earlier === 0) killed.child.kill('SIGKILL');
    else if (prompt === 'q0' && earlier === 0) response.writeHead(429, { 'retry-after': '1' }).end();
    else if (prompt === 'q1' && earlier === 0) response.writeHead(500).end();
    else if (prompt === 'q2' && earlier === 0) return;
    else if (prompt === 'q3' && earlier === 0) response.end('{"choices": [');
    else if (prompt === 'q4') response.writeHead(500).end(`${'.'.repeat(190)} ${KEY}`);
    else response.end(completion(prompt === 'q5' ? `Your key is ${KEY}` : 'ok'));
  });
  const args = [...flags, '--repeats', '2', '--timeout', '2', '--retries', '1', '--html', 'run.html'];
  const killed = start(cwd, [...args, '--concurrency', '1']);
  const before = await killed.ended;
  expect(rowsIn(cwd)).toHaveLength(9);
  appendFileSync(join(cwd, 'log.jsonl'), '{"task_id":"t9","sol');
  const after = await start(cwd, args).ended;

  const rows = rowsIn(cwd);
  expect(after.status).toBe(1);
  expect(rows).toHaveLength(24);
  expect(new Set(rows.map(({ task_id, run }) => `${task_id} ${run}`)).size).toBe(24);
  expect(
    rows
      .filter(({ score }) => score !== 1)
      .map(({ task_id, score }) => `${task_id} ${score}`)
      .sort(),
  ).toEqual(['t4 null', 't4 null', 't5 0', 't5 0']);
  expect(rows[0]).toMatchObject({ solver: 'm', model: 'm-2026', timestamp: expect.stringMatching(/Z$/) });
  expect(requests[1].at - requests[0].at).toBeGreaterThan(990);
  expect(requests[0]).toMatchObject({ url: '/v1/chat/completions', authorization: `Bearer ${KEY}` });
  expect(readdirSync(cwd).sort()).toEqual(['log.jsonl', 'pack.jsonl', 'run.html']);
  const everything = [
    before.printed,
    after.printed,
    ...readdirSync(cwd).map((name) => readFileSync(join(cwd, name), 'utf8')),
  ];
  expect(everything.join()).not.toContain(KEY.slice(0, 8));
});

it('replaces error rows only when asked', async () => {
  const cwd = scratch({ 'pack.jsonl': packOf(2) });
  const { flags } = await serve((response, prompt, earlier) =>
    prompt === 'q1' && earlier === 0 ? response.writeHead(400).end() : response.end(completion('ok')),
  );
  expect((await start(cwd, flags).ended).status).toBe(1);
  expect((await start(cwd, flags).ended).status).toBe(1);
  expect((await start(cwd, [...flags, '--retry-errors']).ended).status).toBe(0);
  expect(rowsIn(cwd).map(({ score }) => score)).toEqual([1, 1]);
});

it('stops at a refused key, and writes no row', async () => {
  const cwd = scratch({ 'pack.jsonl': packOf(40) });
  const { requests, flags } = await serve((response) => response.writeHead(401).end(`Bad key ${KEY}`));
  const { status, printed } = await start(cwd, flags).ended;
  expect([status, readdirSync(cwd)]).toEqual([2, ['pack.jsonl']]);
  expect(printed).toContain('HTTP 401: Bad key [key]');
  expect(requests.length).toBeLessThanOrEqual(4);
});

it('refuses a second run on a log in use', async () => {
  const cwd = scratch({ 'pack.jsonl': packOf(1) });
  let second;
  const { flags } = await serve(async (response) => {
    second ??= await start(cwd, []).ended;
    response.end(completion('ok'));
  });
  expect((await start(cwd, flags).ended).status).toBe(0);
  expect(second).toMatchObject({ status: 2, printed: expect.stringContaining('Another run') });
});

it('captures waves with their citations, and resumes each one', async () => {
  const cwd = scratch({
    'pack.jsonl': '{"question_id":"a","question":"Best tea?"}\n{"question_id":"b","question":"Best jam?"}\n',
  });
  const annotations = [{ type: 'url_citation', url_citation: { url: 'https://example.org/tea' } }];
  const { requests, flags } = await serve((response, prompt, earlier) => {
    if (prompt === 'Best tea?') response.end(completion('Green', { annotations }));
    else if (earlier === 0) response.writeHead(400).end();
    else response.end(completion('Plum'));
  });
  const wave = async (name) =>
    (await start(cwd, [...flags, '--wave', name, '--repeats', '2', '--request', '{"temperature":1}']).ended)
      .status;
  expect([await wave('may'), rowsIn(cwd).length]).toEqual([1, 4]);
  expect([await wave('may'), await wave('june'), requests.length]).toEqual([0, 0, 9]);

  const rows = rowsIn(cwd);
  expect(new Set(rows.map(({ question_id, wave, draw }) => `${question_id} ${wave} ${draw}`)).size).toBe(8);
  expect(rows.find((row) => row.question_id === 'a')).toMatchObject({
    engine: 'm',
    wave: 'may',
    text: 'Green',
    question: 'Best tea?',
    urls: ['https://example.org/tea'],
  });
  expect(rows.find((row) => row.question_id === 'b')).not.toHaveProperty('urls');
  expect(requests[0].body).toMatchObject({ model: 'm', temperature: 1 });
});

it('loses no row when a retry of the errors is killed, or finds the endpoint down', async () => {
  const cwd = scratch({ 'pack.jsonl': packOf(6) });
  let respond = (response) => response.writeHead(400).end();
  const { flags } = await serve((...request) => respond(...request));
  const retry = () => start(cwd, [...flags, '--retry-errors', '--concurrency', '1']);
  const tasks = () =>
    rowsIn(cwd)
      .map(({ task_id }) => task_id)
      .sort()
      .join();
  await retry().ended;

  respond = (response, prompt) =>
    prompt === 'q3' ? killed.child.kill('SIGKILL') : response.end(completion('ok'));
  const killed = retry();
  await killed.ended;
  expect(tasks()).toBe('t0,t1,t2,t3,t4,t5');
  expect(rowsIn(cwd)[0].score).toBe(1);

  respond = (response) => response.writeHead(401).end();
  expect([(await retry().ended).status, tasks()]).toEqual([2, 't0,t1,t2,t3,t4,t5']);
});

it('keeps the draws of an outage as rows, which drift does not pass and the next run replaces', async () => {
  const cwd = scratch({ 'pack.jsonl': packOf(12) });
  let status = 200;
  const { flags } = await serve((response) =>
    response.writeHead(status).end(status === 200 ? completion('ok') : 'down'),
  );
  const wave = async (name) => (await start(cwd, [...flags, '--wave', name, '--repeats', '3']).ended).status;
  const verdict = () => floor(['drift', 'log.jsonl', '--json'], { cwd }).json().verdict;
  expect([await wave('w1'), await wave('w2')]).toEqual([0, 0]);
  status = 401;
  expect([await wave('w3'), rowsIn(cwd).length, verdict()]).toEqual([2, 108, 'UNTESTABLE']);
  status = 200;
  expect([await wave('w3'), rowsIn(cwd).length, verdict()]).toEqual([0, 108, 'NO_DRIFT']);
});
