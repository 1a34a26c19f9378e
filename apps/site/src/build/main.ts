// `npm run -s site`: builds the site and serves it. With `--out FOLDER` it only builds.
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { InputError } from '@floor/core';
import { buildSite } from './build-site.js';
import { SITE } from './files.js';
import { serve } from './serve.js';

const USAGE = 'Usage: npm run -s site -- [--port N | --out FOLDER]';
const DIST = join(SITE, 'dist');

async function main(): Promise<void> {
  const [text, flag] = [{ type: 'string' }, { type: 'boolean' }] as const;
  const { values } = parseArgs({
    options: { out: text, port: { ...text, default: '4173' }, 'build-only': flag },
  });
  const out = values.out === undefined ? DIST : resolve(process.env.INIT_CWD ?? '', values.out);
  await buildSite(out);
  if (values.out !== undefined || values['build-only']) console.log(`Wrote ${out}`);
  else console.log(`Floor is at ${(await serve(out, { port: Number(values.port) })).url} (Ctrl-C stops it)`);
}

await main().catch((error: unknown) => {
  const { code = '', message } = error as NodeJS.ErrnoException;
  if (!(error instanceof InputError) && !/^(ERR_PARSE_ARGS|ERR_SOCKET_BAD_PORT|EADDRINUSE)/.test(code))
    throw error;
  console.error(`${message}\n${USAGE}`);
  process.exitCode = 2;
});
