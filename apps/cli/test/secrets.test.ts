import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { describe, expect, it, onTestFinished } from 'vitest';
import { CLI, scratch } from '../../../tooling/testing/cli.js';

const lines = (count, row) => Array.from({ length: count }, (_, i) => `${JSON.stringify(row(i))}\n`).join('');
const FILES = {
  'pack.jsonl': lines(3, (i) => ({ task_id: i, input: `q${i}`, target: 4 })),
  'answers.jsonl': lines(3, (i) => ({
    id: i,
    system: 's',
    question: `q${i}`,
    answer: 'a',
    reference_answer: 'b',
  })),
  'set.jsonl': lines(40, (i) => ({ text: `claim ${i} ${i % 2 ? 'up' : 'down'}`, label: i % 2 })),
};
const COMMANDS = {
  run: (url) => [
    'run',
    'pack.jsonl',
    '--scorer',
    'numeric',
    '--endpoint',
    url,
    '--model',
    'm',
    '--retries',
    '0',
  ],
  wave: (url) => ['run', 'pack.jsonl', '--wave', 'w', '--endpoint', url, '--model', 'm', '--retries', '0'],
  grade: (url) => ['grade', 'answers.jsonl', '--endpoint', url, '--model', 'm', '--retries', '0'],
  audit: (url) => ['audit', 'set.jsonl', '--embeddings', url, '--embedding-model', 'm'],
};

/** A loopback server that quotes all that it was sent: in an error, or with a status of 200 in a reply. */
async function parrot(status) {
  const heard = [];
  const server = createServer(async (request, response) => {
    const body = JSON.parse(await text(request));
    const headers = Object.entries(request.headers).filter(([name]) => /^x-|authorization|cookie/.test(name));
    const content = [...headers.map(([, value]) => value), request.url, body.user_token].join(' ');
    heard.push(content);
    const data = body.input?.map((_, at) => ({ embedding: [Math.cos(at), Math.sin(at), 1] }));
    const said =
      status === 200
        ? { data, choices: [{ message: { content }, finish_reason: 'stop' }] }
        : { error: content };
    response.writeHead(status).end(JSON.stringify(said));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return { heard, url: `http://127.0.0.1:${server.address().port}/v1` };
}

/** All that a command prints and writes. */
async function outputOf(args, env) {
  const cwd = scratch(FILES);
  const reports = ['--json', '--markdown', 'report.md', '--html', 'report.html'];
  const child = spawn(process.execPath, [CLI, ...args, ...reports], {
    cwd,
    env: { ...process.env, FLOOR_CACHE: cwd, ...env },
  });
  const printed = await Promise.all([text(child.stdout), text(child.stderr)]);
  const files = readdirSync(cwd, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  return [
    ...printed,
    ...files.map(({ parentPath, name }) => readFileSync(join(parentPath, name), 'utf8')),
  ].join('\n');
}

describe.each(Object.keys(COMMANDS))('%s', (name) => {
  it.each([200, 400, 401])('repeats no secret that comes back with a %i', async (status) => {
    const { heard, url } = await parrot(status);
    const further = [
      ...['x-api-key:SECRETa/b+c', 'x-team: Bearer SECRETtoken', 'cookie: id=SECRETcookie; a=b'].flatMap(
        (header) => ['--request-header', header],
      ),
      ...['--request', '{"user_token": "SECRETbody"}'],
    ];
    const args = [
      ...COMMANDS[name](`${url}?key=SECRETquery`),
      '--api-key-env',
      'MINE',
      ...(name === 'audit' ? [] : further),
    ];
    const output = await outputOf(args, { MINE: 'SECRETmine' });
    expect(heard[0].match(/SECRET/g)).toHaveLength(name === 'audit' ? 2 : 6);
    expect(output).toContain(name === 'audit' && status === 200 ? 'key=KEY' : '[key]');
    expect(output).not.toContain('SECRET');
  });

  it('sends OPENAI_API_KEY to the server of OPENAI_BASE_URL alone, and says how to send it elsewhere', async () => {
    const [own, other] = [await parrot(401), await parrot(401)];
    const env = { OPENAI_API_KEY: 'SECRETopenai', OPENAI_BASE_URL: own.url };
    expect(await outputOf(COMMANDS[name](other.url), env)).toContain('--api-key-env OPENAI_API_KEY');
    expect(await outputOf(COMMANDS[name](own.url), env)).not.toContain('SECRET');
    expect([own.heard[0], other.heard.join()]).toEqual([
      expect.stringContaining('SECRET'),
      expect.not.stringContaining('SECRET'),
    ]);
  });
});

it('keeps out a key that a command prints from its environment', async () => {
  const output = await outputOf(['run', 'pack.jsonl', '--command', 'echo $OTHER_API_KEY'], {
    OTHER_API_KEY: 'SECRETother',
  });
  expect([output.includes('[key]'), output.includes('SECRET')]).toEqual([true, false]);
});

it('does not quote a header whose value was left unquoted', async () => {
  const args = [...COMMANDS.run((await parrot(400)).url), '--request-header', 'x-api-key:', 'SECRETloose'];
  expect(await outputOf(args, {})).not.toContain('SECRET');
});

it('names the first cause of a failed judgment', async () => {
  const args = [...COMMANDS.grade((await parrot(400)).url), '--floor', 'none'];
  expect(await outputOf(args, {})).toMatch(/The first error: HTTP 400/);
});
