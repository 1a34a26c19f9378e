// Each script at the top of these folders is run by name, as in `npm run bench -- lift`.
const scripts = { entry: ['src/*.ts'] };

export default {
  workspaces: {
    '.': {
      entry: ['tooling/scripts/*.js', 'examples/lift/calculator.js', 'examples/grade/stand-in-judge.js'],
      // tooling/scripts/ starts these.
      ignoreDependencies: ['@changesets/cli', 'dependency-cruiser', 'eslint', 'pnpm', 'turbo'],
    },
    'apps/cli': { entry: ['src/{floor,worker,print-constants}.ts'] },
    'apps/site': {
      entry: ['src/{enhance,workbench}/main.{ts,tsx}', 'src/workers/*-worker.ts'],
      // The build copies their files.
      ignoreDependencies: [/^@fontsource-variable/],
    },
    // The site's build takes the types of notices.js from here.
    'tooling/presets': { entry: ['notices.d.ts'] },
    'tooling/status': { entry: ['src/regenerate.ts'] },
    // The runner's client, which is bundled, imports them.
    'packages/embeddings': { ignoreDependencies: ['https-proxy-agent', 'proxy-from-env'] },
    'packages/probes': { entry: ['assembly/index.ts'] },
    // Plot's declarations import d3's, and Plot does not depend on them.
    'packages/report': { ignoreDependencies: ['@types/d3'] },
    'tooling/bench': scripts,
    'tooling/examples': scripts,
    'tooling/simulate': scripts,
    'tooling/fuzz': { entry: ['src/{fuzz,child}.ts'] },
    'tooling/interop': { entry: ['checks/*.test.ts', 'tasks/*.cjs'] },
    'tooling/release': {
      entry: ['src/{pack,verify-all}.ts', 'checks/*.test.ts'],
      ignoreDependencies: ['@arethetypeswrong/cli'],
    },
  },
};
