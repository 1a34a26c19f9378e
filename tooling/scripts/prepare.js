// Runs before anything is installed, so it uses Node alone.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { exclusively } from './build-lock.js';
import { isSupported } from './node-version.js';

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

/** Does a step that writes the clone's builds, which two at once would spoil. */
export const alone = (step) => exclusively(join(root, '.turbo/floor-lock'), step);

const isOutput = (name) =>
  /^(node_modules|dist|test|\.turbo)$|\.generated\.ts$|^tsup\.config\.bundled_/.test(name);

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
  const isCurrent = () => existsSync(output) && existsSync(stamp) && readFileSync(stamp, 'utf8') === state;
  if (isCurrent()) return;
  alone(() => {
    if (isCurrent()) return;
    rmSync(stamp, { force: true });
    act();
    writeFileSync(stamp, state);
  });
}

const toStderr = { stdio: ['ignore', 2, 2] };
const build = (filter) =>
  run('turbo', ['run', 'build', `--filter=${filter}`, '--output-logs=errors-only'], toStderr);

/**
 * Installs and builds the CLI, if anything changed. Stdin and stdout are left to the command that follows.
 * A `light` install leaves out the model runtime, unless it is already there.
 */
export function prepare({ light = false } = {}) {
  const { packageManager, engines } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
  if (!isSupported(process.versions.node, engines.node)) {
    console.error(`Building Floor needs Node ${engines.node}, and this is ${process.versions.node}.`);
    process.exit(2);
  }
  const runtime = join(root, 'packages/embeddings/node_modules/onnxruntime-node');
  const whole = !light || existsSync(runtime);
  const install = ['install', '--frozen-lockfile', '--config.confirmModulesPurge=false'];
  whenChanged('install', ['pnpm-lock.yaml'], whole ? runtime : join(root, 'node_modules/.bin'), () =>
    run(
      'npx',
      ['--yes', packageManager, ...install, ...(whole ? [] : ['--filter=!@floor/embeddings'])],
      toStderr,
    ),
  );
  whenChanged('build', ['apps/cli', 'packages', 'examples', 'tooling/presets', 'pnpm-lock.yaml'], cli, () =>
    build('@floor/cli'),
  );
}

/** Builds the optional package, which the CLI loads and does not bundle. */
export function buildEmbeddings() {
  const sources = ['embeddings', 'runner', 'core'].map((name) => `packages/${name}`);
  whenChanged(
    'embeddings',
    [...sources, 'pnpm-lock.yaml'],
    join(root, 'packages/embeddings/dist/index.js'),
    () => build('@floor/embeddings...'),
  );
}

/** Whether a command line, or the config file that it names, asks for embeddings. */
function asksForEmbeddings(args) {
  const at = args.findLastIndex((arg) => /^--config(=|$)/.test(arg));
  const config = at < 0 ? '' : resolve(args[at].slice('--config='.length) || (args[at + 1] ?? ''));
  const settings = existsSync(config) && statSync(config).isFile() ? readFileSync(config, 'utf8') : '';
  return args.some((arg) => arg.startsWith('--embeddings')) || settings.includes('"embeddings"');
}

/** Installs and builds what one command needs. */
export function prepareFor(args) {
  const embeds = asksForEmbeddings(args);
  prepare({ light: !embeds });
  if (embeds) buildEmbeddings();
}
