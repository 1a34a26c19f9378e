import { type ModelReply, valueAt } from '@floor/core';

const CITATIONS = [
  'choices.0.message.annotations.url_citation.url',
  'citations',
  'citations.url',
  'search_results.url',
];

/** The specification's two reasons, and what gateways pass on from other makers' models. */
const CUT_SHORT = new Map<string, ModelReply['cutShort']>([
  ...['length', 'max_tokens', 'model_length'].map((reason) => [reason, 'length'] as const),
  ...['content_filter', 'safety', 'recitation'].map((reason) => [reason, 'content_filter'] as const),
]);

/** The reply in a chat completion, or undefined if the body holds an error or no message. */
export function replyIn(body: unknown): ModelReply | undefined {
  const strings = (path: string): string[] =>
    [valueAt(body, path)].flat().filter((value) => typeof value === 'string');
  const reason = strings('choices.0.finish_reason')[0]?.toLowerCase() ?? '';
  // Azure refuses a flagged prompt with an error of this code.
  const cutShort = CUT_SHORT.get(
    valueAt(body, 'error.code') === 'content_filter' ? 'content_filter' : reason,
  );
  if (!cutShort && (reason === 'error' || valueAt(body, 'choices.0.error') || valueAt(body, 'error')))
    return undefined;

  const parts = ['content', 'content.text', 'refusal']
    .map((key) => strings(`choices.0.message.${key}`).join(''))
    .find((text) => text !== '');
  const hasEnded = reason !== '' && valueAt(body, 'choices.0.message') !== undefined;
  if (parts === undefined && !cutShort && !hasEnded && valueAt(body, 'choices.0.message.content') !== '')
    return undefined;

  const urls = [...new Set(CITATIONS.flatMap(strings))];
  const [input, output] = [valueAt(body, 'usage.prompt_tokens'), valueAt(body, 'usage.completion_tokens')];
  return {
    text: parts ?? '',
    model: strings('model')[0],
    urls: urls.length > 0 ? urls : undefined,
    cutShort,
    tokens: typeof input === 'number' && typeof output === 'number' ? { input, output } : undefined,
  };
}
