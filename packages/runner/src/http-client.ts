import { type IncomingMessage, request as plainRequest } from 'node:http';
import { request as secureRequest } from 'node:https';
import { setTimeout as sleep } from 'node:timers/promises';
import { InputError, type ModelFailure } from '@floor/core';
import { HttpsProxyAgent } from 'https-proxy-agent';
import pRetry from 'p-retry';
import { getProxyForUrl } from 'proxy-from-env';
import { parseObject } from './json.js';
import { MOST_REPLY_BYTES } from './limits.js';
import { excerpt, type Redact } from './redact.js';

export interface Endpoint {
  url: URL;
  headers: Record<string, string>;
  /** In seconds. */
  timeout: number;
  retries: number;
  redact: Redact;
}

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
// A 403 may be for one flagged prompt. This many with no success among them are for the key.
const MOST_FORBIDDEN = 10;

function waitAskedFor({ headers }: IncomingMessage): number | undefined {
  const asked = headers['retry-after'] ?? '';
  const waits = [
    Number.parseFloat(String(headers['retry-after-ms'])) / 1000,
    /^[\d.]+$/.test(asked) ? Number(asked) : (Date.parse(asked) - Date.now()) / 1000,
  ];
  return waits.map((seconds) => Math.max(0, seconds)).find((seconds) => !Number.isNaN(seconds));
}

/** Posts JSON to one URL of an OpenAI-compatible server, and tries again after a transient failure. */
export class HttpClient {
  private readonly proxy: HttpsProxyAgent<string> | undefined;
  private hasSucceeded = false;
  private forbidden = 0;

  constructor(private readonly endpoint: Endpoint) {
    const proxy = endpoint.url.protocol === 'https:' ? getProxyForUrl(endpoint.url.href) : '';
    // The address is not quoted, since it may hold a password.
    if (proxy && !URL.canParse(proxy))
      throw new InputError({ code: 'bad_flag', message: 'HTTPS_PROXY is not a URL.' });
    this.proxy = proxy ? new HttpsProxyAgent(proxy, { keepAlive: true }) : undefined;
  }

  /** `read` takes what is wanted from a response's JSON, or gives undefined if it is not there. */
  async post<Value>(
    body: object,
    read: (json: unknown) => Value | undefined,
    signal: AbortSignal,
  ): Promise<Value | ModelFailure> {
    try {
      return await pRetry(() => this.attempt(JSON.stringify(body), read, signal), {
        retries: this.endpoint.retries,
        signal,
        // The wait is the server's if it names one, so it is all made here.
        minTimeout: 0,
        async shouldRetry({ error, attemptNumber }) {
          if (!(error instanceof AttemptError) || !error.traits.retryable) return false;
          const backOff = Math.min(30, (2 ** attemptNumber * (1 + Math.random())) / 8);
          return sleep(1000 * (error.traits.wait ?? backOff), true, { signal });
        },
      });
    } catch (error) {
      if (!(error instanceof AttemptError)) throw error;
      if (!error.traits.fatal) return { error: error.message };
      const message = `The endpoint cannot be used, so the run stopped; the same command resumes it. ${error.message}`;
      throw new InputError({ code: 'endpoint_unusable', message });
    }
  }

  private async attempt<Value>(
    body: string,
    read: (json: unknown) => Value | undefined,
    signal: AbortSignal,
  ): Promise<Value> {
    const [response, text] = await this.exchange(body, signal);
    const status = response.statusCode!;
    const value = status < 300 || status === 400 ? read(parseObject(text)) : undefined;
    if (value !== undefined) {
      this.hasSucceeded = true;
      return value;
    }
    const said = excerpt(text, this.endpoint.redact);
    if (status < 300) throw new AttemptError(`The response holds no reply: ${said}`, { retryable: true });

    const wait = waitAskedFor(response);
    const isTooLong = wait !== undefined && wait > LONGEST_WAIT;
    const isLockedOut = status === 403 && !this.hasSucceeded && ++this.forbidden >= MOST_FORBIDDEN;
    const fatal =
      status < 400 || FATAL_STATUSES.includes(status) || NO_ACCESS.test(text) || isLockedOut || isTooLong;
    const asked = isTooLong ? `It asks for a wait of ${Math.ceil(wait / 60)} minutes. ` : '';
    const retryable = !fatal && (status >= 500 || RETRYABLE_STATUSES.includes(status));
    throw new AttemptError(`${asked}HTTP ${status}${said && `: ${said}`}`, { retryable, fatal, wait });
  }

  // Not fetch, which gives up after five minutes whatever the time-out. No redirect is followed, so the key stays put.
  private async exchange(body: string, signal: AbortSignal): Promise<[IncomingMessage, string]> {
    const { url, headers, timeout, redact } = this.endpoint;
    const limit = new AbortController();
    const timer = setTimeout(() => limit.abort(), timeout * 1000);
    try {
      const options = {
        method: 'POST',
        headers,
        agent: this.proxy,
        signal: AbortSignal.any([signal, limit.signal]),
      };
      const response = await new Promise<IncomingMessage>((resolve, reject) => {
        (url.protocol === 'https:' ? secureRequest : plainRequest)(url, options, resolve)
          .on('error', reject)
          .end(body);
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
