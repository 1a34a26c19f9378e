import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../../..', import.meta.url));
export const TARBALLS = join(ROOT, 'out/packages');
interface Manifest {
  name: string;
  version: string;
  private?: boolean;
  exports?: Record<string, { '@floor/source': string }>;
  dependencies?: Record<string, string>;
}

export interface Package extends Manifest {
  /** From the root of the repository. */
  folder: string;
}

/** Every package of the workspace. */
export const PACKAGES: readonly Package[] = ['packages', 'apps', 'tooling']
  .flatMap((parent) => readdirSync(join(ROOT, parent)).map((name) => `${parent}/${name}`))
  .filter((folder) => existsSync(join(ROOT, folder, 'package.json')))
  .map((folder) => {
    const manifest = JSON.parse(readFileSync(join(ROOT, folder, 'package.json'), 'utf8')) as Manifest;
    return { ...manifest, folder };
  });

export const PUBLISHED = PACKAGES.filter((each) => !each.private);
export const LIBRARIES = PUBLISHED.filter((each) => each.exports);

export const tarballOf = ({ name, version }: Package): string =>
  join(TARBALLS, `${name.slice(1).replace('/', '-')}-${version}.tgz`);

/** A package, and those of the workspace that it needs, however indirectly. */
export function withDependencies(own: Package): Package[] {
  const direct = PACKAGES.filter(({ name }) => own.dependencies?.[name] !== undefined);
  return [...new Set([own, ...direct.flatMap(withDependencies)])];
}
