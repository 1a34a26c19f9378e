/** What a model said. */
export interface ModelReply {
  text: string;
  /** The model that the reply names. */
  model?: string;
  /** The pages that it cites. */
  urls?: string[];
  /** Set if the server ended the reply before the model did. */
  cutShort?: 'length' | 'content_filter';
  /** The server's own word for that, where it is another. */
  finishReason?: string;
  /** Where it first named a letter: the log-probability of each letter that the endpoint listed. */
  letters?: Record<string, number>;
  tokens?: { input: number; output: number };
}

/** One request failed for good, and the work goes on. A fault that every request would meet is thrown. */
export interface ModelFailure {
  error: string;
}

/** A model that takes a prompt, be it behind an endpoint or a command. */
export interface Model {
  /** What makes it this model and no other. Log only its hash. */
  identity: unknown;
  /** A command also gets the `variables` in its environment. */
  ask(
    prompt: string,
    signal: AbortSignal,
    variables?: Record<string, string>,
  ): Promise<ModelReply | ModelFailure>;
}
