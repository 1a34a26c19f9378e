import { createWriteStream } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { InputError, type JobControls, quote, valueAt } from '@floor/core';
import { downloadFile, type ListFileEntry, listFiles, modelInfo } from '@huggingface/hub';
import { refuse } from './encoder.js';
import { hashFile } from './hash.js';
import { SETTINGS, TOKENIZER, weightsAmong } from './model-folder.js';

function causeOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  const { message, cause } = error;
  return cause instanceof Error ? cause.message || String(valueAt(cause, 'code')) : message;
}

/** `fetch` with the user's token and the job's signal, which names the cause of a failure. */
const hubFetch =
  (name: string, signal?: AbortSignal): typeof fetch =>
  async (url) => {
    const token = process.env.HF_TOKEN?.trim();
    const headers = token ? { authorization: `Bearer ${token}` } : undefined;
    const response = await fetch(url, { headers, signal }).catch((error: unknown) =>
      refuse(
        'no_network',
        `${quote(name)} is not in the cache, and the model hub cannot be reached: ${causeOf(error)}. Connect once, or name a folder that holds the model.`,
      ),
    );
    if (response.ok) return response;
    await response.body?.cancel();
    return [401, 403, 404].includes(response.status)
      ? refuse(
          'unknown_model',
          `There is no such file or folder as ${quote(name)}, and the model hub has no such model or revision (HTTP ${response.status}). A private model needs HF_TOKEN.`,
        )
      : refuse(
          'download_failed',
          `The model hub answered HTTP ${response.status} for ${quote(name)}. Try again later.`,
        );
  };

/** Downloads the files that Floor reads of a model, all at one commit, and gives that commit. */
export async function downloadModel(
  name: string,
  revision: string,
  folder: string,
  { signal, onProgress }: JobControls,
): Promise<string> {
  const hubUrl = (process.env.HF_ENDPOINT || 'https://huggingface.co').replace(/\/$/, '');
  const hub = { hubUrl, repo: name, fetch: hubFetch(name, signal) };
  const failed = (what: string, error: unknown): never => {
    signal?.throwIfAborted();
    if (error instanceof InputError) throw error;
    return refuse(
      'download_failed',
      `The download of ${what} of ${quote(name)} was cut off or damaged: ${causeOf(error)}. Run the command again.`,
    );
  };

  let commit = '';
  const listed = new Map<string, ListFileEntry>();
  try {
    commit = (await modelInfo({ ...hub, name, revision, additionalFields: ['sha'] })).sha;
    for await (const file of listFiles({ ...hub, revision: commit, recursive: true }))
      listed.set(file.path, file);
  } catch (error) {
    failed('the list of files', error);
  }

  async function* chunksOf({ path, size }: ListFileEntry): AsyncGenerator<Uint8Array> {
    // Left to itself, the library asks for an ETag, which mirrors do not give.
    const downloadInfo = { url: `${hubUrl}/${name}/resolve/${commit}/${path}`, size, etag: '' };
    let done = 0;
    try {
      const blob = await downloadFile({ ...hub, path, downloadInfo });
      for await (const chunk of blob!.stream() as unknown as AsyncIterable<Uint8Array>) {
        done += chunk.length;
        onProgress?.({ stage: `Downloading ${path}`, done, total: size });
        yield chunk;
      }
    } catch (error) {
      failed(path, error);
    }
    if (done !== size) failed(path, `${done} of ${size} bytes came`);
  }

  const weights = weightsAmong((path) => listed.has(path), name);
  for (const file of [...SETTINGS, TOKENIZER, weights, `${weights}_data`].flatMap(
    (path) => listed.get(path) ?? [],
  )) {
    const target = join(folder, file.path);
    await mkdir(dirname(target), { recursive: true });
    await pipeline(chunksOf(file), createWriteStream(target));
    if (file.lfs && (await hashFile(target)) !== file.lfs.oid)
      failed(file.path, 'its SHA-256 differs from the one stated');
  }
  return commit;
}
