import { truncate } from '@floor/core';

/** Takes secrets out of a text. A `quoted` one is a server's or a command's complaint, in which even short ones go. */
export type Redact = (text: string, quoted?: boolean) => string;

// Local servers are given stand-ins such as "x" or "none", which are no secret and do occur in replies.
const SHORTEST_SECRET = 6;
const LONGEST_EXCERPT = 200;
const NAMES_A_SECRET = /(?:^|[-_]|api)(?:key|token|secret|password|authorization)$/i;

const base64 = (text: string): string => Buffer.from(text).toString('base64').replace(/=+$/, '');

/** The texts under keys such as `api_key`, at any depth. */
export const secretsUnder = (value: unknown): string[] =>
  Object.entries(typeof value === 'object' ? (value ?? {}) : {}).flatMap(
    ([key, member]: [string, unknown]) =>
      typeof member === 'string' && NAMES_A_SECRET.test(key) ? member : secretsUnder(member),
  );

/** A URL's password, and the values of its query but for the version that Azure asks for. */
export function secretsOfUrl(address: string): string[] {
  if (!URL.canParse(address)) return [];
  const { username, password, searchParams } = new URL(address);
  const query = [...searchParams].flatMap(([name, value]) => (name === 'api-version' ? [] : value));
  return password ? [...query, password, base64(`${username}:${password}`)] : query;
}

/** A header's value, and the parts of it that a server may quote alone: a bearer's token, a cookie's value. */
export function secretsOfHeader(value: string): string[] {
  const basic = /^basic +(\S+)/i.exec(value)?.[1];
  const parts = [value, ...(basic ? [Buffer.from(basic, 'base64').toString()] : [])];
  const inner = parts.flatMap((part) => part.replace(/^(?:bearer|basic|token) +/i, '').split(/[\s;,]+/));
  const values = inner.map((part) => part.replace(/^[^=:]*[=:](?=[^=])/, ''));
  return [value, ...[...inner, ...values].filter((part) => part.length >= SHORTEST_SECRET)];
}

/** A command inherits the whole environment, and may print any key in it. */
function secretsOfEnvironment(): string[] {
  const proxies = Object.entries(process.env)
    .filter(([name]) => /^(?:https?|all)_proxy$/i.test(name))
    .flatMap(([, value = '']) => secretsOfUrl(value.includes('://') ? value : `http://${value}`));
  return [...secretsUnder({ ...process.env }), ...proxies]
    .map((secret) => secret.trim())
    .filter((secret) => secret.length >= SHORTEST_SECRET);
}

function spellingsOf(secret: string): string[] {
  const inJson = JSON.stringify(secret).slice(1, -1);
  const escaped = (marks: RegExp): string =>
    inJson.replace(marks, (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, '0')}`);
  return [
    secret,
    inJson,
    inJson.replaceAll('/', '\\/'),
    escaped(/[^ -~]/g),
    escaped(/[^ -~]|[<>&]/g),
    encodeURIComponent(secret),
    new URLSearchParams({ '': secret }).toString().slice(1),
  ];
}

export function redactorOf(given: readonly (string | undefined)[]): Redact {
  const secrets = [...given.flatMap((secret) => secret?.trim() || []), ...secretsOfEnvironment()];
  const patternOf = (least: number): RegExp => {
    const sources = [...new Set(secrets.filter(({ length }) => length >= least).flatMap(spellingsOf))]
      .sort((a, b) => b.length - a.length)
      .map((text) => {
        const source = text.replace(/[^\w\s]/g, (mark) => (mark < '\x7f' ? `\\${mark}` : mark));
        return text.length < SHORTEST_SECRET ? `(?<!\\w)${source}(?!\\w)` : source;
      });
    return new RegExp(sources.join('|') || '(?!)', 'g');
  };
  const [long, all] = [patternOf(SHORTEST_SECRET), patternOf(1)];
  return (text, quoted) => text.replace(quoted ? all : long, '[key]');
}

/** The start of a complaint, on one line. Secrets go first, so that no cut leaves a part of one. */
export function excerpt(text: string, redact: Redact): string {
  return truncate(redact(text, true).replace(/\s+/g, ' ').trim(), LONGEST_EXCERPT);
}
