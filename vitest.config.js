export { floorTests as default } from './tooling/presets/vitest.js';
