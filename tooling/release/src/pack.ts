// Packs every published package, as it was last built, into out/packages/.
import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { relative } from 'node:path';
import { PUBLISHED, ROOT, tarballOf, TARBALLS } from './workspace.js';

rmSync(TARBALLS, { recursive: true, force: true });
const filters = PUBLISHED.map(({ name }) => `--filter=${name}`);
execFileSync('pnpm', [...filters, 'pack', '--pack-destination', TARBALLS], {
  cwd: ROOT,
  shell: process.platform === 'win32',
});
for (const each of PUBLISHED) console.log(relative(ROOT, tarballOf(each)));
