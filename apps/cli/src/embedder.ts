import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { InputError, type JobControls, present, refuse, unlessThrown } from '@floor/core';
import type { Embedder } from '@floor/pipeline';

const PACKAGE = '@floor/embeddings';
const HOW_TO_INSTALL =
  `A model or an endpoint needs the optional package ${PACKAGE}, which is not installed. Run "npm run release:pack" in ` +
  'a clone of Floor. Then, in the folder that you work in, give "npm install" both floor-embeddings-*.tgz and ' +
  "floor-core-*.tgz from the clone's out/packages.";

/** The package is not bundled. It is looked for beside the CLI, in the current project, and in the CLI's own clone. */
function locate(): string {
  const clone = fileURLToPath(new URL('../../../packages/embeddings/package.json', import.meta.url));
  const places = [import.meta.url, resolve('package.json'), clone];
  const [found] = present(places.map((from) => unlessThrown(() => createRequire(from).resolve(PACKAGE))));
  return found ?? refuse('not_installed', HOW_TO_INSTALL, { option: 'embeddings' });
}

export async function openEmbedder(controls: JobControls): Promise<Embedder> {
  const { embed } = (await import(pathToFileURL(locate()).href)) as {
    embed: (...given: [...Parameters<Embedder>, JobControls]) => ReturnType<Embedder>;
  };
  return (texts, options) =>
    embed(texts, options, controls).catch((error: unknown) => {
      // The package has its own copy of the class.
      const { name, faults, total } = error as InputError;
      throw (name as string) === 'InputError' ? new InputError(faults, total) : error;
    });
}
