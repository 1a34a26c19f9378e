// `npm run -s floor -- ARGS`: the CLI, built if need be, in the folder that the user typed it in.
import { pathToFileURL } from 'node:url';
import { cli, prepareFor } from './prepare.js';

process.chdir(process.env.INIT_CWD ?? process.cwd());
prepareFor(process.argv.slice(2));
await import(pathToFileURL(cli).href);
