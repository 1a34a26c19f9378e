import { BaseSequencer } from 'vitest/node';

const LONGEST = /\/(browser|output-folder|manual|certify-published)\.test\.ts$/;

/** Vitest starts with the largest files. These are small and run longest, and would leave cores idle at the end. */
class LongestFirst extends BaseSequencer {
  async sort(files) {
    const isLong = ({ moduleId }) => Number(LONGEST.test(moduleId));
    return (await super.sort(files)).sort((a, b) => isLong(b) - isLong(a));
  }
}

const conditions = ['@floor/source', 'module', 'node', 'import'];

/** Tests import each package's sources, so only the tests of the built CLI need a build. */
export const floorTests = {
  resolve: { conditions },
  ssr: { resolve: { conditions } },
  test: {
    include: ['{apps,packages,tooling}/*/test/**/*.test.ts'],
    // The default leaves a core idle, which on two cores is half of them.
    maxWorkers: '100%',
    sequence: { sequencer: LongestFirst },
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
};
