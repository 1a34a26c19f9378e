// An endpoint's URL, key and headers, from what the user gave.
import { validateHeaderName, validateHeaderValue } from 'node:http';
import { optionName, refuse } from '@floor/core';

export interface HeaderSettings {
  apiKeyHeader?: string;
  requestHeader?: readonly string[];
}

export function refuseOption(option: string, demand: string): never {
  refuse('bad_flag', `${optionName(option)} ${demand}.`, { option });
}

const AZURE_DEPLOYMENT = /\/openai\/deployments\/[^/]+/;

/** A base URL is completed: one with no path, or that ends in a version such as `/v1` or in an Azure deployment. */
export function apiUrlOf(endpoint: string, route: string, option: string): URL {
  const url = URL.canParse(endpoint) ? new URL(endpoint) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password)
    refuseOption(option, 'must be an http or https URL with no user or password in it');
  const path = url.pathname.replace(/\/$/, '') || '/v1';
  if (/\/(v\d\w*|openai|openai\/deployments\/[^/]+)$/.test(path)) url.pathname = `${path}/${route}`;
  return url;
}

/** Whether OPENAI_API_KEY is meant for this server: OpenAI's own, or that of OPENAI_BASE_URL. */
function takesOpenAiKey({ origin }: URL): boolean {
  const base = process.env.OPENAI_BASE_URL?.trim() ?? '';
  if (URL.canParse(base) && new URL(base).origin === origin) return true;
  return /^https:\/\/(?:\w+\.)?api\.openai\.com$/.test(origin);
}

/** The key to send to a server, if any. */
export function keyFor(url: URL | undefined, apiKeyEnv: string | undefined): string | undefined {
  if (apiKeyEnv === undefined && !(url && takesOpenAiKey(url))) return undefined;
  const key = process.env[apiKeyEnv ?? 'OPENAI_API_KEY']?.trim() || undefined;
  // The value is not quoted: a key is easily given here in place of its variable's name.
  if (apiKeyEnv !== undefined && !key)
    refuseOption('apiKeyEnv', 'names an environment variable that is not set');
  return key;
}

export function headersOf(url: URL, settings: HeaderSettings, key?: string): Record<string, string> {
  const { apiKeyHeader, requestHeader = [] } = settings;
  if (key && !/^[!-~]+$/.test(key))
    refuse('bad_flag', 'The key in the environment holds characters that a header cannot.');
  if (apiKeyHeader !== undefined && !key)
    refuseOption('apiKeyHeader', `needs a key: see ${optionName('apiKeyEnv')}`);
  const headers = new Map([['content-type', 'application/json']]);
  const add = (option: keyof HeaderSettings, name = '', value = ''): void => {
    try {
      validateHeaderName(name);
      validateHeaderValue(name, value);
    } catch {
      refuseOption(option, `must be a header${option === 'apiKeyHeader' ? "'s name" : ', as name:value'}`);
    }
    headers.set(name.toLowerCase(), value);
  };
  if (key)
    add('apiKeyHeader', apiKeyHeader ?? 'authorization', apiKeyHeader === undefined ? `Bearer ${key}` : key);
  // A deployment takes a key in this header, and a token as a bearer's.
  if (key && apiKeyHeader === undefined && AZURE_DEPLOYMENT.test(url.pathname))
    add('apiKeyHeader', 'api-key', key);
  for (const line of requestHeader) add('requestHeader', ...(/^(.*?):\s*(.*)$/.exec(line)?.slice(1) ?? []));
  return Object.fromEntries(headers);
}
