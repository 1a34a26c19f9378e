import { option } from '@floor/core';

/** How to reach a model, be it a candidate or a judge. */
export const modelOptions = {
  command: option.text('a model that reads the prompt on stdin and prints its reply', { value: 'line' }),
  endpoint: option.text('a model behind an OpenAI-compatible chat URL', { value: 'url' }),
  model: option.text('the model to ask the endpoint for', { value: 'name' }),
  systemPrompt: option.text('a system message to send before each prompt'),
  request: option.text('more fields for each request, such as {"temperature":0}', { value: 'json' }),
  apiKeyEnv: option.text(
    'the variable that holds the key (default: OPENAI_API_KEY, for OpenAI or OPENAI_BASE_URL alone)',
    { value: 'name' },
  ),
  apiKeyHeader: option.text('send the key in this header, such as api-key, not as a bearer token', {
    value: 'name',
  }),
  requestHeader: option.texts('a further header for each request', { value: 'name:value' }),
  concurrency: option.integer('requests at a time (default: 4)', { min: 1, max: 256 }),
  timeout: option.number('the limit on one attempt (default: 120)', {
    min: 0.01,
    max: 86_400,
    value: 'seconds',
  }),
  retries: option.integer('further attempts at an endpoint (default: 4)', { min: 0, max: 100 }),
  retryErrors: option.switch('replace the rows that ended in an error'),
};
