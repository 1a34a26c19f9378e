// Run by the build, which puts these into the bundle, so that the main thread starts without the packages.
import { LIMITS } from '@floor/io';
import { CLI_JOBS, commandOf } from './commands.js';

const COMMANDS = JSON.stringify(CLI_JOBS.map(commandOf));
console.log(JSON.stringify({ COMMANDS, LIMITS: JSON.stringify(LIMITS) }));
