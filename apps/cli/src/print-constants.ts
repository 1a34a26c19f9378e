// Run by the build, which puts these into the bundle, so that the main thread starts without the packages.
import { LIMITS } from '@floor/io';
import { CLI_JOBS, commandOf } from './commands.js';

// Each is a text or a number, since esbuild would put an object in a chunk that every module imports.
const constants = {
  COMMANDS_JSON: JSON.stringify(JSON.stringify(CLI_JOBS.map(commandOf))),
  MOST_BYTES: String(LIMITS.fileBytes),
  MOST_COLUMNAR_BYTES: String(LIMITS.columnarBytes),
};
console.log(JSON.stringify(constants));
