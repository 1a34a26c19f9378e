import type { IncomingHttpHeaders } from 'node:http';
import { sumOf } from '@floor/core';

const SECONDS: Record<string, number> = { ms: 0.001, s: 1, m: 60, h: 3600 };
// Google's RetryInfo, and the sentences of OpenAI, Groq and Azure.
const IN_BODY = /(?:retry_?delay\W+|(?:try again|retry) (?:in|after) )((?:[\d.]+ ?(?:ms|[smh])[a-z]* ?)+)/i;

/** The wait in seconds that a server asks for, in a header or in the body. */
export function waitAskedFor(headers: IncomingHttpHeaders, body: string): number | undefined {
  const asked = headers['retry-after'] ?? '';
  const spelled = IN_BODY.exec(body)?.[1]?.toLowerCase().replace('milli', 'm');
  const parts = [...(spelled ?? '').matchAll(/([\d.]+) ?(ms|[smh])/g)];
  const waits = [
    Number.parseFloat(String(headers['retry-after-ms'])) / 1000,
    /^[\d.]+$/.test(asked) ? Number(asked) : (Date.parse(asked) - Date.now()) / 1000,
    spelled === undefined ? NaN : sumOf(parts, ([, count, unit]) => Number(count) * SECONDS[unit!]!),
  ];
  return waits.map((seconds) => Math.max(0, seconds)).find((seconds) => !Number.isNaN(seconds));
}

/** The wait in seconds after so many failures. At a rate limit, four of them outlast a minute. */
export const backOff = (failures: number, isRateLimit: boolean): number =>
  isRateLimit
    ? Math.min(60, 2 * 3 ** (failures - 1)) * (1 + Math.random() / 4)
    : Math.min(30, (2 ** failures * (1 + Math.random())) / 8);
