import type { Model, Row } from '@floor/core';
import { replyIn } from './completion.js';
import { type HeaderSettings, headersOf, refuseOption } from './endpoint.js';
import { type Endpoint, HttpClient } from './http-client.js';
import { parseObject } from './reply.js';

export interface ChatSettings extends HeaderSettings {
  model?: string;
  systemPrompt?: string;
  /** Further fields of each request, as JSON. Its `messages` go before the prompt. */
  request?: string;
  /** The model then serves as a reader, whose log-probabilities say more than its picks. */
  hideQuestion?: boolean;
}

const LOG_PROBABILITIES = { logprobs: true, top_logprobs: 20 };

/** A model behind an OpenAI-compatible chat endpoint. */
export function chatModel(settings: ChatSettings, endpoint: Omit<Endpoint, 'headers'>, key?: string): Model {
  const { model, systemPrompt } = settings;
  const request = parseObject(settings.request ?? '{}') ?? refuseOption('request', 'must be one JSON object');
  const { messages = [], ...fields }: Row = { model, ...request };
  if (!Array.isArray(messages)) refuseOption('request', 'must hold its messages as a list');
  if (fields.stream === true) refuseOption('request', 'cannot ask for a stream');
  const system = systemPrompt === undefined ? [] : [{ role: 'system', content: systemPrompt }];
  const opening = [...system, ...(messages as unknown[])];
  const client = new HttpClient({ ...endpoint, headers: headersOf(endpoint.url, settings, key) });
  const post = (content: string, signal: AbortSignal, more: Row = {}): ReturnType<Model['ask']> =>
    client.post({ ...more, ...fields, messages: [...opening, { role: 'user', content }] }, replyIn, signal);
  let first: ReturnType<Model['ask']> | undefined;
  return {
    // The address is no part of it, so that a run can resume against a restarted server.
    identity: opening.length > 0 ? { ...fields, opening } : fields,
    async ask(prompt, signal) {
      if (!settings.hideQuestion) return post(prompt, signal);
      // Some endpoints refuse the request for log-probabilities, which the first reply shows.
      const isFirst = first === undefined;
      const reply = await (first ??= post(prompt, signal, LOG_PROBABILITIES));
      if ('error' in reply) return post(prompt, signal);
      return isFirst ? reply : post(prompt, signal, LOG_PROBABILITIES);
    },
  };
}
