// Runs one of the workspace's tools, after installing and building if need be.
import { alone, buildEmbeddings, prepare, run } from './prepare.js';

const [command, ...args] = process.argv.slice(2);
prepare();
if (command === 'vitest') buildEmbeddings();
if (command === 'turbo') alone(() => run(command, args));
else run(command, args);
