import { spawn } from 'node:child_process';
import { once } from 'node:events';

// A user's shell has none of the settings that `npm run` hands down, and none of the workspace's tools.
const env = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^(npm_(package|lifecycle|execpath|config_local_prefix)|INIT_CWD|NODE_PATH)/.test(name),
  ),
);
env.PATH = env.PATH.split(':')
  .filter((folder) => !folder.includes('node_modules'))
  .join(':');

/** Runs a program and gives its stdout. If it fails, the error holds all that it printed. */
export async function run(cwd: string, program: string, ...args: string[]) {
  const child = spawn(program, args, { cwd, env, stdio: ['ignore', 'pipe', 'pipe'] });
  const printed = { stdout: '', stderr: '' };
  for (const stream of ['stdout', 'stderr']) child[stream].on('data', (chunk) => (printed[stream] += chunk));
  const [status] = await once(child, 'close');
  if (status === 0) return printed.stdout;
  throw new Error(`${program} ${args.join(' ')} ended with ${status}\n${printed.stdout}${printed.stderr}`);
}
