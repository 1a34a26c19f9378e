// Runs one of the workspace's tools, after installing and building if need be.
import { prepare, run } from './prepare.js';

const [command, ...args] = process.argv.slice(2);
prepare();
run(command, args);
