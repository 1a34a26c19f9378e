// The steps before a release, by name. None of them publishes anything.
import { alone, prepare, run } from './prepare.js';

const CHECKS = ['run', '--config=tooling/release/vitest.config.js'];

const build = () =>
  alone(() =>
    run('turbo', [
      'run',
      'build',
      '--filter=./packages/*',
      '--concurrency=100%',
      '--output-logs=errors-only',
    ]),
  );

const steps = {
  pack() {
    build();
    run('tsx', ['tooling/release/src/pack.ts']);
  },
  check() {
    run('knip', ['--no-progress']);
    steps.pack();
    run('vitest', [...CHECKS, ...process.argv.slice(3)]);
  },
  /** Rewrites the checked files that are made from the code. */
  update() {
    run('vitest', ['run', 'release/test/generated', 'release/test/manual', '--update']);
  },
};

prepare();
steps[process.argv[2]]();
