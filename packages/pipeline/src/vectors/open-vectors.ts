import { InputError, optionName, quote } from '@floor/core';
import type { Environment } from '../environment.js';
import type { EmbeddingOptions } from './options.js';
import { Vectors } from './vectors.js';

function refuse(option: string, message: string): never {
  throw new InputError({ code: 'bad_flag', message, option });
}

/** The vectors that the options name, if any: a file's, or those of a model that the front end can run. */
export async function openVectors(
  environment: Environment,
  options: EmbeddingOptions,
): Promise<Vectors | undefined> {
  const {
    embeddings: source,
    embeddingModel,
    apiKeyEnv,
    embeddingPooling: pooling,
    embeddingPrefix: prefix,
  } = options;
  const isEndpoint = /^https?:\/\//i.test(source ?? '');
  for (const key of ['embeddingModel', 'apiKeyEnv'] as const) {
    if (options[key] !== undefined && !isEndpoint)
      refuse(key, `${optionName(key)} needs an endpoint's URL in ${optionName('embeddings')}.`);
  }
  if (source === undefined) {
    if (options.emitVectors !== undefined)
      refuse('emitVectors', `${optionName('emitVectors')} needs ${optionName('embeddings')}.`);
    return undefined;
  }
  if (environment.exists(source) && !environment.isFolder(source))
    return Vectors.fromFile(await environment.read(source));
  if (!environment.openEmbedder) {
    refuse(
      'embeddings',
      `${quote(source)} is not a vectors file, and no model can run here. Make the file on the command line.`,
    );
  }
  const embed = await environment.openEmbedder();
  return Vectors.fromModel((texts) =>
    embed(texts, { model: source, endpointModel: embeddingModel, apiKeyEnv, pooling, prefix }),
  );
}
