import { existsSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { describe, it } from 'vitest';

const folder = process.env.FLOOR_DATA ?? fileURLToPath(new URL('../../../shared/data', import.meta.url));

export const dataPath = (path: string) => join(folder, path);
export const dataFile = (path: string) => ({
  name: basename(path),
  bytes: new Uint8Array(readFileSync(dataPath(path))),
});
export const dataJson = (path: string) => JSON.parse(readFileSync(dataPath(path), 'utf8'));

/** A suite that reads the public data. Without the data it skips, or fails where FLOOR_REQUIRE_DATA is set. */
export function describeWithData(name: string, suite: () => void) {
  if (existsSync(folder)) return describe(name, suite);
  const reason = `${name}: the public data is not in ../shared/data (or in FLOOR_DATA)`;
  if (process.env.FLOOR_REQUIRE_DATA) {
    return it(name, () => {
      throw new Error(reason);
    });
  }
  process.stderr.write(`Skipped ${reason}\n`);
  return it.skip(reason);
}
