import { floorLint } from './tooling/presets/eslint.js';

export default floorLint(import.meta.dirname);
