/** What a model said. */
export interface Reply {
  text: string;
  model?: string;
  urls?: string[];
  /** Set if the server ended the reply before the model did. */
  cutShort?: 'length' | 'content_filter';
  tokens?: { input: number; output: number };
}

/** One request failed for good, and others may still succeed. */
export interface Failure {
  error: string;
}

export interface Model {
  /** What makes it this model and no other. */
  identity: unknown;
  ask(prompt: string, signal: AbortSignal, variables?: Record<string, string>): Promise<Reply | Failure>;
}

export const MOST_REPLY_BYTES = 16 * 2 ** 20;
