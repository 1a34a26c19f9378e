import { optionName, quote, refuse } from '@floor/core';
import type { Environment } from '../environment.js';
import type { EmbeddingOptions } from './options.js';
import { Vectors } from './vectors.js';

const refuseFlag = (option: string, message: string): never => refuse('bad_flag', message, { option });

/** The vectors that the options name, if any: a file's, or those of a model that the front end can run. */
export async function openVectors(
  environment: Environment,
  options: EmbeddingOptions,
): Promise<Vectors | undefined> {
  const { embeddings: source, embeddingModel, apiKeyEnv } = options;
  const { embeddingPooling: pooling, embeddingPrefix: prefix } = options;
  const isEndpoint = /^https?:\/\//i.test(source ?? '');
  for (const key of ['embeddingModel', 'apiKeyEnv'] as const) {
    if (options[key] !== undefined && !isEndpoint)
      refuseFlag(key, `${optionName(key)} needs an endpoint's URL in ${optionName('embeddings')}.`);
  }
  if (source === undefined) {
    if (options.emitVectors !== undefined)
      refuseFlag('emitVectors', `${optionName('emitVectors')} needs ${optionName('embeddings')}.`);
    return undefined;
  }
  if (environment.exists(source) && !environment.isFolder(source))
    return Vectors.fromFile(await environment.read(source));
  const noModel = `${quote(source)} is not a vectors file, and no model can run here. Make the file on the command line.`;
  const embed = await (environment.openEmbedder ?? refuseFlag('embeddings', noModel))();
  return Vectors.fromModel((texts) =>
    embed(texts, { model: source, endpointModel: embeddingModel, apiKeyEnv, pooling, prefix }),
  );
}
