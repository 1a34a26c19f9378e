import { groupBy, type ModelReply, quote, sumOf, toNumber, toText, valueAt } from '@floor/core';
import { type Answered, Unusable } from './http-client.js';

const CITATIONS = [
  'choices.0.message.annotations.url_citation.url',
  'citations',
  'citations.url',
  'search_results.url',
];

/** Values of `finish_reason`: the specification's, and what gateways pass on from other makers' models. */
const ENDINGS = Object.entries({
  whole: /^(?:|stop(?:ped|_sequence)?|eos(?:_token)?|end(?:_turn)?|completed?|finished|normal)$/i,
  length: /^(?:length|model_length|max_(?:output_)?tokens|model_context_window_exceeded)\b/i,
  content_filter:
    /^(?:content_filter(?:ed)?|safety|recitation|blocklist|prohibited_content|spii|sensitive|guardrail_intervened)\b/i,
  transient:
    /^(?:abort(?:ed)?|insufficient_system_resource|(?:network_|server_)?error|timeout|cancell?ed)\b/i,
});

const endingOf = (reason: string): string | undefined =>
  ENDINGS.find(([, pattern]) => pattern.test(reason))?.[0];

function lettersIn(body: unknown): ModelReply['letters'] {
  const letterOf = (entry: unknown): string | undefined =>
    /^[\s(*]*([A-Z])\W*$/.exec(toText(valueAt(entry, 'token')) ?? '')?.[1];
  const named = [valueAt(body, 'choices.0.logprobs.content')].flat().find(letterOf);
  const listed = groupBy([valueAt(named, 'top_logprobs')].flat().filter(letterOf), letterOf);
  const chanceOf = (entry: unknown): number => Math.exp(toNumber(valueAt(entry, 'logprob')) ?? -Infinity);
  const logs = Array.from(
    listed,
    ([letter, own]) => [letter!, Math.log(1e-30 + sumOf(own, chanceOf))] as const,
  );
  return logs.length > 0 ? Object.fromEntries(logs) : undefined;
}

/** The reply in a chat completion, or why it is none. It is undefined if the body holds an error or no message. */
export function replyIn(body: unknown, { status }: Answered): ModelReply | Unusable | undefined {
  const strings = (path: string): string[] =>
    [valueAt(body, path)].flat().filter((value) => typeof value === 'string');
  // Azure refuses a flagged prompt with an error of this code, and OpenRouter may call a maker's cut a stop.
  const reasons = [
    ...strings('error.code').filter((code) => code === 'content_filter'),
    ...strings('choices.0.finish_reason'),
  ];
  const cut = [...reasons, ...strings('choices.0.native_finish_reason')].find((each) =>
    ['length', 'content_filter'].includes(endingOf(each) ?? ''),
  );
  const cutShort = cut === undefined ? undefined : (endingOf(cut) as ModelReply['cutShort']);
  const [reason = ''] = reasons;
  if (!cutShort && (status >= 300 || valueAt(body, 'choices.0.error') || valueAt(body, 'error')))
    return undefined;
  const unfinished = `The reply ended with the reason ${quote(reason)}, so it is no whole answer.`;
  if (!cutShort && endingOf(reason) !== 'whole')
    return new Unusable(unfinished, endingOf(reason) === 'transient');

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
    letters: lettersIn(body),
    cutShort,
    finishReason: cut === cutShort ? undefined : cut,
    tokens: typeof input === 'number' && typeof output === 'number' ? { input, output } : undefined,
  };
}
