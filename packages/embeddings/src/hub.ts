import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { InputError, type JobControls, systemFault } from '@floor/core';

/** `owner/name`, with an optional `@revision`. */
export const HUB_NAME = /^(\w[\w.-]*\/\w[\w.-]*)(?:@(\w[\w./-]*))?$/;
const REVISION_FILE = 'revision.txt';

/**
 * The folder and commit of a model, downloaded if it is not in the cache. A cached model is never updated, so one
 * week's vectors match the next's. The folder appears only once it is whole.
 */
export async function fetchModel(
  model: string,
  cacheFolder: string,
  controls: JobControls,
): Promise<{ name: string; folder: string; commit: string }> {
  const [, name = '', revision = 'main'] = HUB_NAME.exec(model)!;
  const folder = join(cacheFolder, 'models', model.replaceAll('/', '--'));
  const stamp = join(folder, REVISION_FILE);
  let partial: string | undefined;
  try {
    if (!existsSync(stamp)) {
      const { downloadModel } = await import('./download.js');
      await mkdir(dirname(folder), { recursive: true });
      partial = await mkdtemp(`${folder}.partial-`);
      await writeFile(join(partial, REVISION_FILE), await downloadModel(name, revision, partial, controls));
      // Another run may have finished the same download first.
      await rename(partial, folder).catch((error: unknown) => {
        if (!existsSync(stamp)) throw error;
      });
    }
    return { name, folder, commit: await readFile(stamp, 'utf8') };
  } catch (error) {
    throw error instanceof InputError ? error : systemFault(error, 'written', folder);
  } finally {
    if (partial !== undefined) await rm(partial, { recursive: true, force: true });
  }
}
