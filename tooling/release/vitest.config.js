import { floorTests } from '../presets/vitest.js';

// The checks of built and packed packages. They are slow and use the registry, so `npm test` leaves them out.
export default {
  ...floorTests,
  root: import.meta.dirname,
  test: { include: ['checks/*.test.ts'], testTimeout: 600_000, hookTimeout: 600_000 },
};
