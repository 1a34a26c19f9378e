import { library } from '../../tooling/presets/tsup.js';

export default library(['src/index.ts', 'src/engine/index.ts', 'src/learners/index.ts']);
