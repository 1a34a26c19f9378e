// `npm run update` rewrites these files.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { format, resolveConfig } from 'prettier';
import { expect, it } from 'vitest';
import { API_REFERENCE } from '../../src/api-reference.js';
import { COMMAND_REFERENCE } from '../../src/command-reference.js';
import { JSON_SCHEMAS } from '../../src/json-schemas.js';
import { ROOT } from '../../src/workspace.js';

it.each([
  ['docs/commands.md', COMMAND_REFERENCE],
  ...API_REFERENCE,
  ...[...JSON_SCHEMAS].map(([path, schema]) => [`schemas/${path}`, JSON.stringify(schema)]),
])('%s is current (if not, `npm run update`)', async (path, content) => {
  const filepath = join(ROOT, path);
  const formatted = await format(content, { ...(await resolveConfig(filepath)), filepath });
  await expect(formatted).toMatchFileSnapshot(filepath);
});

it('schemas/ holds no other schema', () => {
  const files = readdirSync(join(ROOT, 'schemas'), { recursive: true }).filter((path) =>
    path.endsWith('.json'),
  );
  expect(files.filter((path) => !JSON_SCHEMAS.has(path))).toEqual([]);
});
