const conditions = ['@floor/source', 'module', 'node', 'import'];

/** Tests import each package's sources, so only the tests of the built CLI need a build. */
export const floorTests = {
  resolve: { conditions },
  ssr: { resolve: { conditions } },
  test: {
    include: ['{apps,packages,tooling}/*/test/**/*.test.ts'],
    // The default leaves a core idle, which on two cores is half of them.
    maxWorkers: '100%',
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
};
