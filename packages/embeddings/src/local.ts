import { existsSync, readdirSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { type JobControls, quote, systemFault } from '@floor/core';
import { type Encoder, isPrefixed, refuseModel } from './encoder.js';
import { hash, hashFile } from './hash.js';
import { fetchModel, HUB_NAME } from './hub.js';
import { dataFilesOf, type Pooling, readModelFolder, SETTINGS, TOKENIZER, WEIGHTS } from './model-folder.js';

function encoderOf(folder: string, model: string, revision: string, pooling?: Pooling): Encoder {
  const settings = readModelFolder(folder, model, pooling);
  return {
    model,
    revision,
    identity: `${model} ${revision} ${settings.pooling}`,
    needsPrefix: settings.needsPrefix || isPrefixed(model),
    prefix: settings.prefix,
    encode: async (texts, deliver) =>
      (await import('./onnx.js')).encodeWithOnnx(folder, settings, texts, deliver),
  };
}

/** A folder has no commit, so its revision is a hash of the files that are read. */
async function revisionOf(folder: string): Promise<string> {
  const present = (files: string[]): string[] =>
    files.map((file) => join(folder, file)).filter((path) => existsSync(path));
  try {
    const weights = present(WEIGHTS).flatMap((path) => [
      path,
      ...dataFilesOf(path, readdirSync(dirname(path))).map((name) => join(dirname(path), name)),
    ]);
    return hash((await Promise.all([...present([...SETTINGS, TOKENIZER]), ...weights].map(hashFile))).join());
  } catch (error) {
    throw systemFault(error, 'read', folder);
  }
}

/** A model that runs on this machine, from a folder or by its name on the Hub. */
export async function localEncoder(
  model: string,
  { cacheFolder, pooling }: { cacheFolder: string; pooling?: Pooling | undefined },
  controls: JobControls,
): Promise<Encoder> {
  if (existsSync(model)) return encoderOf(model, basename(resolve(model)), await revisionOf(model), pooling);
  const unknown = `There is no file or folder ${quote(model)}, and a model's name has the form owner/name.`;
  if (!HUB_NAME.test(model)) refuseModel('unknown_model', unknown);
  const { name, folder, commit } = await fetchModel(model, cacheFolder, controls);
  return encoderOf(folder, name, commit, pooling);
}
