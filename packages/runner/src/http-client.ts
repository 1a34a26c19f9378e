import { type IncomingMessage, request as plainRequest } from 'node:http';
import { request as secureRequest } from 'node:https';
import { setTimeout as sleep } from 'node:timers/promises';
import { type ModelFailure, optionName, refuse, toNumber, valueAt } from '@floor/core';
import { HttpsProxyAgent } from 'https-proxy-agent';
import { getProxyForUrl } from 'proxy-from-env';
import { MOST_REPLY_BYTES, parseObject } from './reply.js';
import { excerpt, type Redact } from './redact.js';
import { backOff, waitAskedFor } from './waits.js';

export interface Endpoint {
  url: URL;
  headers: Record<string, string>;
  /** In seconds. */
  timeout: number;
  retries: number;
  redact: Redact;
}

/** A response's status, and the start of its text. */
export interface Answered {
  status: number;
  said: () => string;
}

/** A response that came whole, and holds nothing that can be used. */
export class Unusable {
  constructor(
    readonly cause: string,
    readonly retryable: boolean,
  ) {}
}

/** Takes what is wanted from a response's JSON, or gives undefined if it is not there. */
type Read<Value> = (json: unknown, response: Answered) => Value | Unusable | undefined;

/** Why one attempt failed. */
class AttemptError extends Error {
  constructor(
    message: string,
    readonly traits: {
      /** Another attempt may do better. */
      retryable: boolean;
      /** Every other request would fail alike, so the work should stop and leave them to be resumed. */
      fatal?: boolean;
      /** The wait that the server asked for, in seconds. */
      wait?: number;
      status?: number;
    },
  ) {
    super(message);
  }
}

const LONGEST_WAIT = 600;
const FATAL_STATUSES = [401, 402, 404, 405, 407];
const RETRYABLE_STATUSES = [408, 409, 429];
const NO_ACCESS = /insufficient_quota|invalid_api_key|model_not_found|unsupported_country/;
const UNREACHABLE = /ECONNREFUSED|ENOTFOUND|EAI_AGAIN|UNREACH|EPROTO|CERT|SIGNATURE/;
// A failure may be one prompt's own. This many alike, with no success, are the setup's.
const MOST_ALIKE = 10;
const RATE_LIMIT = 429;

/** A proxy with no scheme is reached over http, as curl has it. The library would take the endpoint's scheme. */
function proxyFor(url: URL): HttpsProxyAgent<string> | undefined {
  const found = url.protocol === 'https:' ? getProxyForUrl(url.href) : '';
  if (!found) return undefined;
  const proxy = Object.values(process.env).includes(found) ? found : found.replace(/^https/, 'http');
  // The address is not quoted, since it may hold a password.
  if (!URL.canParse(proxy)) refuse('bad_flag', 'HTTPS_PROXY is not a URL.');
  return new HttpsProxyAgent(proxy, { keepAlive: true });
}

/** Posts JSON to one URL of an OpenAI-compatible server, and tries again after a transient failure. */
export class HttpClient {
  private readonly proxy: HttpsProxyAgent<string> | undefined;
  private successes = 0;
  /** The failures since the last success, by their cause. */
  private readonly failures = new Map<string, number>();

  constructor(private readonly endpoint: Endpoint) {
    this.proxy = proxyFor(endpoint.url);
  }

  async post<Value>(body: object, read: Read<Value>, signal: AbortSignal): Promise<Value | ModelFailure> {
    const { retries } = this.endpoint;
    for (let failures = 1, seen = this.successes; ; failures++) {
      try {
        const value = await this.attempt(JSON.stringify(body), read, signal);
        this.successes++;
        this.failures.clear();
        return value;
      } catch (error) {
        if (!(error instanceof AttemptError)) throw error;
        const { retryable, wait, status } = error.traits;
        // While other requests get through, a rate limit is a queue and no failure.
        if (status === RATE_LIMIT && this.successes > seen) [failures, seen] = [1, this.successes];
        if (!retryable || failures > retries) return this.giveUp(error);
        await sleep(1000 * (wait ?? backOff(failures, status === RATE_LIMIT)), undefined, { signal });
      }
    }
  }

  private giveUp({ message, traits: { fatal, status } }: AttemptError): ModelFailure {
    // Ids and counts differ between failures that are alike.
    const cause = `${status} ${message.replace(/[\w-]*\d[\w-]*/g, '')}`;
    const alike = (this.failures.get(cause) ?? 0) + 1;
    this.failures.set(cause, alike);
    const isHopeless = alike >= MOST_ALIKE && (this.successes === 0 || status === RATE_LIMIT);
    if (!fatal && !isHopeless) return { error: message };
    const why = fatal ? 'The endpoint cannot be used' : `${MOST_ALIKE} requests failed alike`;
    const advice = status === 401 || status === 403 ? this.adviceOnKey() : '';
    refuse(
      'endpoint_unusable',
      `${why}, so the run stopped; the same command resumes it. ${message}${advice}`,
    );
  }

  private adviceOnKey(): string {
    const { headers, url } = this.endpoint;
    return Object.keys(headers).some((name) => /authorization|key/.test(name))
      ? ''
      : `\nNo key was sent. To send ${url.host} one, name its variable, as in ${optionName('apiKeyEnv', 'OPENAI_API_KEY')}.`;
  }

  private async attempt<Value>(body: string, read: Read<Value>, signal: AbortSignal): Promise<Value> {
    const { redact } = this.endpoint;
    const [response, text] = await this.exchange(body, signal);
    const json = parseObject(text);
    // A gateway that has sent its 200 can only put the real status in the body.
    const inner = toNumber(valueAt(json, 'error.code') ?? valueAt(json, 'choices.0.error.code')) ?? 0;
    const status = response.statusCode! < 300 && inner >= 400 && inner < 600 ? inner : response.statusCode!;
    const value = read(json, { status, said: () => excerpt(text, redact) });
    if (value instanceof Unusable) throw new AttemptError(redact(value.cause), value);
    if (value !== undefined) return value;

    const said = excerpt(text, redact);
    if (status < 300) throw new AttemptError(`The response holds no reply: ${said}`, { retryable: true });
    const wait = waitAskedFor(response.headers, text);
    const isTooLong = wait !== undefined && wait > LONGEST_WAIT;
    const fatal = status < 400 || FATAL_STATUSES.includes(status) || NO_ACCESS.test(text) || isTooLong;
    const asked = isTooLong ? `It asks for a wait of ${Math.ceil(wait / 60)} minutes. ` : '';
    const retryable = !fatal && (status >= 500 || RETRYABLE_STATUSES.includes(status));
    const message = `${asked}HTTP ${status}${said && `: ${said}`}`;
    throw new AttemptError(message, { retryable, fatal, wait, status });
  }

  // Not fetch, which gives up after five minutes whatever the time-out. No redirect is followed, so the key stays put.
  private async exchange(body: string, signal: AbortSignal): Promise<[IncomingMessage, string]> {
    const { url, headers, timeout, redact } = this.endpoint;
    const limit = new AbortController();
    const timer = setTimeout(() => limit.abort(), timeout * 1000);
    try {
      const stopped = AbortSignal.any([signal, limit.signal]);
      const options = { method: 'POST', headers, agent: this.proxy, signal: stopped };
      const request = url.protocol === 'https:' ? secureRequest : plainRequest;
      const response = await new Promise<IncomingMessage>((resolve, reject) => {
        request(url, options, resolve).on('error', reject).end(body);
      });
      const chunks: Buffer[] = [];
      let size = 0;
      for await (const chunk of response as AsyncIterable<Buffer>) {
        if ((size += chunk.length) > MOST_REPLY_BYTES) throw new Error('the reply is over 16 MiB');
        chunks.push(chunk);
      }
      return [response, Buffer.concat(chunks).toString()];
    } catch (error) {
      signal.throwIfAborted();
      if (limit.signal.aborted)
        throw new AttemptError(`The request timed out after ${timeout} s.`, { retryable: true });
      const { code = '', message } = error as NodeJS.ErrnoException;
      const traits = { retryable: true, fatal: UNREACHABLE.test(code) };
      throw new AttemptError(`The request failed: ${excerpt(message || code, redact)}.`, traits);
    } finally {
      clearTimeout(timer);
    }
  }
}
