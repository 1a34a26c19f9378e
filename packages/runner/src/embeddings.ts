import { apiUrlOf, headersOf, keyFor } from './endpoint.js';
import { HttpClient } from './http-client.js';
import { redactorOf, secretsOfUrl } from './redact.js';

/** A client of an OpenAI-compatible `/embeddings` endpoint. Its address leaves out the query, which may hold a key. */
export function embeddingsClient(endpoint: string, keyEnv?: string): { address: string; client: HttpClient } {
  const url = apiUrlOf(endpoint, 'embeddings', 'embeddings');
  const key = keyFor(url, keyEnv);
  const redact = redactorOf([key, ...secretsOfUrl(endpoint)]);
  const client = new HttpClient({ url, headers: headersOf(url, {}, key), timeout: 120, retries: 4, redact });
  return { address: url.origin + url.pathname, client };
}
