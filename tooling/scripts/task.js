// Runs one script of a tooling folder by name, as in `npm run bench -- certify`.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { buildEmbeddings, prepare, root, run } from './prepare.js';

const [folder, name, ...args] = process.argv.slice(2);
const names = readdirSync(join(root, folder))
  .filter((file) => file.endsWith('.ts'))
  .map((file) => file.slice(0, -'.ts'.length));

if (!names.includes(name)) {
  console.error(`Name one of these after "--": ${names.join(', ')}`);
  process.exit(2);
}
prepare();
// This one embeds through the built CLI; the others import the package's source.
if (name === 'embedding-readers') buildEmbeddings();
run('tsx', ['--conditions=@floor/source', join(folder, `${name}.ts`), ...args]);
