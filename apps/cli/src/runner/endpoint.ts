import { type IncomingMessage, request as plainRequest } from 'node:http';
import { request as secureRequest } from 'node:https';
import { setTimeout as sleep } from 'node:timers/promises';
import { InputError, valueAt } from '@floor/core';
import { AttemptError, type Reply } from '@floor/pipeline/run';
import { excerpt, type Redact } from './redact.js';
import { MOST_REPLY_BYTES } from './shell.js';

export interface Endpoint {
  url: URL;
  key: string | undefined;
  /** What each request holds besides its messages. */
  fields: object;
  /** In seconds. */
  timeout: number;
  retries: number;
  redact: Redact;
}

interface Failure {
  cause: string;
  /** Whether another attempt may do better. */
  passing: boolean;
  /** Whether every other task would fail alike, so that the run should stop and leave them to be resumed. */
  general?: boolean;
  /** The wait that the server asked for, in seconds. */
  wait?: number;
}

const LONGEST_WAIT = 600;
const GENERAL_STATUSES = [401, 402, 403, 404, 405];
const UNREACHABLE = /ECONNREFUSED|ENOTFOUND|EAI_AGAIN|UNREACH|EPROTO|CERT|SIGNATURE/;
const CITATIONS = [
  'choices.0.message.annotations.url_citation.url',
  'citations',
  'citations.url',
  'search_results.url',
];

/** The chat URL. A base URL, which ends in a version such as `/v1` or has no path, is completed. */
export function chatUrlOf(endpoint: string): URL {
  const url = URL.canParse(endpoint) ? new URL(endpoint) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password) {
    const message = '--endpoint must be an http or https URL with no user or password in it.';
    throw new InputError({ code: 'bad_flag', message });
  }
  const path = url.pathname.replace(/\/$/, '') || '/v1';
  if (/\/(v\d\w*|openai)$/.test(path)) url.pathname = `${path}/chat/completions`;
  return url;
}

function waitAskedFor({ headers }: IncomingMessage): number | undefined {
  const asked = headers['retry-after'] ?? '';
  const seconds = /^[\d.]+$/.test(asked) ? Number(asked) : (Date.parse(asked) - Date.now()) / 1000;
  return Number.isNaN(seconds) ? undefined : Math.max(0, seconds);
}

function replyIn(body: string): Reply | undefined {
  let json: unknown;
  try {
    json = JSON.parse(body);
  } catch {
    return undefined;
  }
  const strings = (path: string): string[] =>
    [valueAt(json, path)].flat().filter((value) => typeof value === 'string');
  const parts = ['content', 'content.text', 'refusal']
    .map((key) => strings(`choices.0.message.${key}`))
    .find((found) => found.length > 0);
  const urls = [...new Set(CITATIONS.flatMap(strings))];
  return (
    parts && { text: parts.join(''), model: strings('model')[0], urls: urls.length > 0 ? urls : undefined }
  );
}

// Not fetch, which gives up after five minutes whatever the time-out. Redirects are not followed, so the key stays put.
async function post(
  { url, key, fields }: Endpoint,
  prompt: string,
  signal: AbortSignal,
): Promise<[IncomingMessage, string]> {
  const headers = { 'content-type': 'application/json', ...(key && { authorization: `Bearer ${key}` }) };
  const response = await new Promise<IncomingMessage>((resolve, reject) => {
    (url.protocol === 'https:' ? secureRequest : plainRequest)(
      url,
      { method: 'POST', headers, signal },
      resolve,
    )
      .on('error', reject)
      .end(JSON.stringify({ ...fields, messages: [{ role: 'user', content: prompt }] }));
  });
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of response as AsyncIterable<Buffer>) {
    if ((size += chunk.length) > MOST_REPLY_BYTES) throw new Error('the reply is over 16 MiB');
    chunks.push(chunk);
  }
  return [response, Buffer.concat(chunks).toString()];
}

async function attempt(endpoint: Endpoint, prompt: string, signal: AbortSignal): Promise<Reply | Failure> {
  const limit = new AbortController();
  const stop = (): void => limit.abort();
  const timer = setTimeout(stop, endpoint.timeout * 1000);
  signal.addEventListener('abort', stop);
  try {
    const [response, body] = await post(endpoint, prompt, limit.signal);
    const status = response.statusCode!;
    const said = excerpt(body, endpoint.redact);
    if (status < 300)
      return replyIn(body) ?? { cause: `The reply is no chat completion: ${said}`, passing: true };
    return {
      cause: `HTTP ${status}${said && `: ${said}`}`,
      passing: status >= 500 || status === 429 || status === 408,
      general: status < 400 || GENERAL_STATUSES.includes(status),
      wait: waitAskedFor(response),
    };
  } catch (error) {
    signal.throwIfAborted();
    if (limit.signal.aborted)
      return { cause: `The request timed out after ${endpoint.timeout} s.`, passing: true };
    const { code = '', message } = error as NodeJS.ErrnoException;
    return {
      cause: `The request failed: ${excerpt(message || code, endpoint.redact)}.`,
      passing: true,
      general: UNREACHABLE.test(code),
    };
  } finally {
    clearTimeout(timer);
    signal.removeEventListener('abort', stop);
  }
}

/** Asks for one chat completion, and tries again after a failure that may pass. */
export async function askEndpoint(endpoint: Endpoint, prompt: string, signal: AbortSignal): Promise<Reply> {
  for (let retry = 0; ; retry++) {
    const outcome = await attempt(endpoint, prompt, signal);
    if ('text' in outcome) return outcome;
    const wait = outcome.wait ?? Math.min(30, 2 ** retry * (0.25 + Math.random() / 4));
    if (
      (outcome.general === true && (!outcome.passing || retry === endpoint.retries)) ||
      wait > LONGEST_WAIT
    ) {
      const asked = wait > LONGEST_WAIT ? ` It asks for a wait of ${Math.ceil(wait / 60)} minutes.` : '';
      const message = `The endpoint cannot be used, so the run stopped; the same command resumes it.${asked} ${outcome.cause}`;
      throw new InputError({ code: 'endpoint_unusable', message });
    }
    if (!outcome.passing || retry === endpoint.retries) throw new AttemptError(outcome.cause);
    await sleep(wait * 1000, undefined, { signal });
  }
}
