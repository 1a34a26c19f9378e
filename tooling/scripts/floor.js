// `npm run -s floor -- ARGS`: the CLI, built if need be, in the folder that the user typed it in.
import { pathToFileURL } from 'node:url';
import { cli, prepare } from './prepare.js';

prepare();
process.chdir(process.env.INIT_CWD ?? process.cwd());
await import(pathToFileURL(cli).href);
