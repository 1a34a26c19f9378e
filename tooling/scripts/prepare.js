// Runs before anything is installed, so it uses Node alone.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('../..', import.meta.url));
export const cli = join(root, 'apps/cli/dist/floor.js');

const env = {
  ...process.env,
  PATH: [join(root, 'node_modules/.bin'), process.env.PATH].join(delimiter),
  TURBO_TELEMETRY_DISABLED: '1',
  TURBO_NO_UPDATE_NOTIFIER: '1',
};

/** Runs a tool of the workspace, and ends this process with its status if it fails. */
export function run(command, args, options = {}) {
  const { status, error } = spawnSync(command, args, {
    cwd: root,
    env,
    stdio: 'inherit',
    shell: process.platform === 'win32',
    ...options,
  });
  if (error) console.error(`Cannot run ${command}: ${error.message}`);
  if (status !== 0) process.exit(status ?? 3);
}

const isOutput = (name) => /^(node_modules|dist|test|\.turbo)$|\.generated\.ts$/.test(name);

function filesUnder(path) {
  if (!statSync(path).isDirectory()) return [path];
  return readdirSync(path).flatMap((name) => (isOutput(name) ? [] : filesUnder(join(path, name))));
}

function whenChanged(step, inputs, output, act) {
  const hash = createHash('sha256');
  for (const file of inputs.flatMap((input) => filesUnder(join(root, input)))) {
    const { size, mtimeMs } = statSync(file);
    hash.update(`${file} ${size} ${mtimeMs}\n`);
  }
  const state = hash.digest('hex');
  const stamp = join(root, `node_modules/.floor-${step}`);
  if (existsSync(output) && existsSync(stamp) && readFileSync(stamp, 'utf8') === state) return;
  act();
  writeFileSync(stamp, state);
}

/** Installs and builds the CLI, if anything changed. Stdin and stdout are left to the command that follows. */
export function prepare() {
  const toStderr = { stdio: ['ignore', 2, 2] };
  const { packageManager } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
  whenChanged('install', ['pnpm-lock.yaml'], join(root, 'node_modules/.bin'), () =>
    run(
      'npx',
      ['--yes', packageManager, 'install', '--frozen-lockfile', '--config.confirmModulesPurge=false'],
      toStderr,
    ),
  );
  whenChanged('build', ['apps/cli', 'packages', 'examples', 'tooling/presets', 'pnpm-lock.yaml'], cli, () =>
    run('turbo', ['run', 'build', '--filter=@floor/cli', '--output-logs=errors-only'], toStderr),
  );
}
