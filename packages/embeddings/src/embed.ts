import { type JobControls, optionName, quote, refuse } from '@floor/core';
import { defaultCacheFolder, VectorCache } from './cache.js';
import { type Deliver, type Encoded, type Encoder, refuseModel } from './encoder.js';
import { hash } from './hash.js';
import { localEncoder } from './local.js';
import type { Pooling } from './model-folder.js';

/** The models that a word stands for. @internal */
export const MODELS = {
  default: 'Xenova/all-MiniLM-L6-v2',
  multilingual: 'sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2',
} as const;

/** Where vectors come from, and where they are kept. */
export interface EmbedOptions {
  /** A key of `MODELS`, a Hugging Face name with an optional `@revision`, a folder, or an endpoint's URL. */
  model?: string;
  /** The model to ask an endpoint for. */
  endpointModel?: string;
  /** The variable that holds an endpoint's key. Without it, OPENAI_API_KEY goes to OpenAI or OPENAI_BASE_URL alone. */
  apiKeyEnv?: string;
  /** How a local model's tokens are pooled, in place of what its files say. */
  pooling?: Pooling;
  /** What goes before each text, in place of what the model's files say. */
  prefix?: string;
  /** For models and vectors; FLOOR_CACHE, or else `~/.cache/floor`, unless set. */
  cacheFolder?: string;
}

/** The vectors of some texts, and what made them. */
export interface Embeddings {
  model: string;
  /** The Hub's commit, or a hash of a folder's files; null for an endpoint. */
  revision: string | null;
  /** One for each text, at length 1. */
  vectors: Float32Array[];
  /** For each text, whether it was longer than the model reads. */
  cut: boolean[];
  /** How many distinct texts were not in the cache. */
  computed: number;
}

async function encoderFor(options: EmbedOptions, cache: string, controls: JobControls): Promise<Encoder> {
  const { model = 'default', pooling } = options;
  if (/^https?:\/\//i.test(model))
    return (await import('./endpoint.js')).endpointEncoder(model, options, controls.signal);
  const name = Object.hasOwn(MODELS, model) ? MODELS[model as keyof typeof MODELS] : model;
  return localEncoder(name, { cacheFolder: cache, pooling }, controls);
}

/**
 * Turns texts into vectors. Each batch is cached as it is made, so a stopped run resumes and a second run loads
 * no model. A model, a download or an endpoint that fails throws `InputError`.
 *
 * @example
 * const { vectors } = await embed(['The cat sat.', 'A kitten was sitting.']);
 * vectors[0].length; // 384
 */
export async function embed(
  texts: readonly string[],
  options: EmbedOptions = {},
  controls: JobControls = {},
): Promise<Embeddings> {
  const { cacheFolder = defaultCacheFolder() } = options;
  const encoder = await encoderFor(options, cacheFolder, controls);
  const prefix = options.prefix ?? encoder.prefix;
  if (prefix === undefined && encoder.needsPrefix) {
    const message = `${quote(encoder.model)} expects a prefix before each text. Give the one in its model card, such as ${optionName('embeddingPrefix', 'query: ')}, or an empty one.`;
    refuse('missing_flag', message, { option: 'embeddingPrefix' });
  }
  const given = texts.map((text) => (prefix ?? '') + text);
  const keys = given.map(hash);
  const distinct = new Map(keys.map((key, position) => [key, given[position]!]));
  const cache = new VectorCache(cacheFolder, encoder.identity);
  const known = await cache.read(distinct);
  const missing = [...distinct.keys()].filter((key) => !known.has(key));

  let size: number | undefined;
  const checkSize = ({ vector: { length } }: Encoded): void => {
    if (length === (size ??= length)) return;
    const message = `The vectors differ in length: ${size} and ${length}. If the model has changed, delete its cache, ${cache.path}.`;
    refuseModel('bad_vectors', message);
  };
  known.forEach(checkSize);
  const keep: Deliver = async (positions, batch) => {
    batch.forEach(checkSize);
    const entries = positions.map((position, index) => [missing[position]!, batch[index]!] as const);
    await cache.add(entries);
    for (const [key, encoded] of entries) known.set(key, encoded);
    controls.onProgress?.({ stage: 'Embedding texts', done: known.size, total: distinct.size });
    controls.signal?.throwIfAborted();
  };
  const unknown = missing.map((key) => distinct.get(key)!);
  if (unknown.length > 0) await encoder.encode(unknown, keep);
  return {
    model: encoder.model,
    revision: encoder.revision,
    vectors: keys.map((key) => known.get(key)!.vector),
    cut: keys.map((key) => known.get(key)!.cut),
    computed: missing.length,
  };
}
