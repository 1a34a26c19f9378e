const jobs = ['certify', 'lift', 'judge-metrics', 'drift'];

/** Each package, and those that it may import besides core. */
const allowed = {
  core: [],
  stats: [],
  io: [],
  runner: [],
  embeddings: ['runner'],
  probes: ['stats'],
  certify: ['probes', 'stats'],
  results: ['stats'],
  lift: ['results', 'stats'],
  'judge-metrics': ['results', 'stats'],
  drift: ['results', 'stats'],
  report: jobs,
  pipeline: ['io', 'report', 'results', ...jobs],
};

const rule = (name, from, to) => ({ name, severity: 'error', from, to });

module.exports = {
  forbidden: [
    ...Object.entries(allowed).map(([name, others]) =>
      rule(
        `layers-${name}`,
        { path: `^packages/${name}/src/` },
        { path: '^(packages|apps|tooling)/', pathNot: `^packages/(${[name, 'core', ...others].join('|')})/` },
      ),
    ),
    rule(
      'report-takes-only-types',
      { path: '^packages/report/src/' },
      { path: `^packages/(${jobs.join('|')})/`, dependencyTypesNot: ['type-only'] },
    ),
    rule(
      'packages-know-no-runtime',
      { path: '^packages/[^/]+/src/', pathNot: '/src/node|^packages/(runner|embeddings)/' },
      { dependencyTypes: ['core'] },
    ),
    rule(
      'v1-stays-in-its-folder',
      { path: '^packages/certify/src/', pathNot: '/protocols/(v1/|registry)' },
      { path: '^packages/certify/src/protocols/v1/' },
    ),
    rule('no-cycles', {}, { circular: true }),
    rule('imports-resolve', {}, { couldNotResolve: true }),
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    exclude: { path: '^(apps|packages)/[^/]+/(dist|test|assembly)/' },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: {
      exportsFields: ['exports'],
      conditionNames: ['@floor/source', 'import', 'node', 'default'],
      mainFields: ['module', 'main', 'types'],
    },
  },
};
