import { type CheckedOptions, option } from '@floor/core';

/** Where a job's vectors come from. */
export const vectorSourceOptions = {
  embeddings: option.text(
    "vectors from a model (default, multilingual, a Hugging Face name or a folder), an endpoint's URL, or a vectors file that Floor wrote",
    { value: 'source' },
  ),
  embeddingModel: option.text('the model to ask an embeddings endpoint for', { value: 'name' }),
  embeddingPooling: option.choice(
    ['mean', 'cls', 'lasttoken'],
    'how to pool tokens, for a model whose files do not say',
  ),
  embeddingPrefix: option.text(
    'what the model expects before each text, such as "query: ", or "" for nothing',
  ),
  apiKeyEnv: option.text(
    "the variable that holds that endpoint's key (default: OPENAI_API_KEY, for OpenAI or OPENAI_BASE_URL alone)",
    { value: 'name' },
  ),
};

/** The same, and where they are saved. */
export const embeddingOptions = {
  ...vectorSourceOptions,
  emitVectors: option.output('write the vectors, from which the run can be repeated with no model'),
};

export type EmbeddingOptions = CheckedOptions<typeof embeddingOptions>;

/** A model's vectors of some texts, and for each whether it was too long. */
export interface Embedded {
  model: string;
  revision: string | null;
  vectors: Float32Array[];
  cut: boolean[];
}

/** `embed` of @floor/embeddings, which a front end provides if it can run models. */
export type Embedder = (
  texts: readonly string[],
  options: { model: string; endpointModel?: string; apiKeyEnv?: string; pooling?: string; prefix?: string },
) => Promise<Embedded>;
