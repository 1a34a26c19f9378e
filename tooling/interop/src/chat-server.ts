import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { TOOL_ENV, transformersTool } from './tools.js';

const MODEL = 'HuggingFaceTB/SmolLM2-135M-Instruct';
const LOOPBACK = '127.0.0.1';

async function freePort(): Promise<number> {
  const probe = createServer().listen(0, LOOPBACK);
  await once(probe, 'listening');
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), 'close');
  return port;
}

/** Starts `transformers serve`, an OpenAI-compatible server, on loopback. It loads its small model on the first request. */
export async function startChatServer(): Promise<{ endpoint: string; model: string; stop: () => void }> {
  const port = await freePort();
  const args = ['serve', '--host', LOOPBACK, '--port', String(port), '--device', 'cpu', '--dtype', 'float32'];
  const server = spawn(transformersTool(), args, {
    // A check blocks while Floor runs, so nothing reads stderr then, and a download's progress bars could fill it.
    env: { ...TOOL_ENV, OMP_NUM_THREADS: '1', HF_HUB_DISABLE_PROGRESS_BARS: '1' },
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  await new Promise<void>((resolve, reject) => {
    let said = '';
    server.stderr.on('data', (chunk: Buffer) => {
      said = (said + chunk.toString()).slice(-4000);
      if (said.includes('Uvicorn running')) resolve();
    });
    server.on('error', reject).on('exit', () => reject(new Error(`The server did not start:\n${said}`)));
  });
  return { endpoint: `http://${LOOPBACK}:${port}/v1`, model: MODEL, stop: () => void server.kill('SIGKILL') };
}
