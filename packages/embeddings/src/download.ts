import { createWriteStream, existsSync, readFileSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { homedir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { InputError, type JobControls, quote, valueAt } from '@floor/core';
import { excerpt, redactorOf, secretsOfUrl } from '@floor/runner';
import { downloadFile, type ListFileEntry, listFiles, modelInfo } from '@huggingface/hub';
import { refuseModel } from './encoder.js';
import { hashFile } from './hash.js';
import { dataFilesOf, SETTINGS, TOKENIZER, weightsAmong } from './model-folder.js';

const hubAddress = (): string => (process.env.HF_ENDPOINT || 'https://huggingface.co').replace(/\/$/, '');

/** The user's token, from where huggingface_hub looks for it. */
function hubToken(): string | undefined {
  const { HF_TOKEN, HUGGING_FACE_HUB_TOKEN, HF_TOKEN_PATH, HF_HOME, XDG_CACHE_HOME } = process.env;
  const home = HF_HOME || join(XDG_CACHE_HOME || join(homedir(), '.cache'), 'huggingface');
  const path = (HF_TOKEN_PATH || join(home, 'token')).replace(/^~(?=\/)/, homedir());
  const token = HF_TOKEN || HUGGING_FACE_HUB_TOKEN || (existsSync(path) ? readFileSync(path, 'utf8') : '');
  return token.trim() || undefined;
}

function causeOf(error: unknown): string {
  const { message = String(error), cause } = error as Partial<Error>;
  const said = cause instanceof Error ? cause.message || String(valueAt(cause, 'code')) : message;
  return excerpt(said, redactorOf([hubToken(), ...secretsOfUrl(hubAddress())]));
}

/** `fetch` with the user's token and the job's signal, which names the cause of a failure. */
const hubFetch =
  (name: string, signal?: AbortSignal): typeof fetch =>
  async (url) => {
    // A listing may lead on to another host.
    const token = new URL(url as string).origin === new URL(hubAddress()).origin ? hubToken() : undefined;
    const headers = token ? { authorization: `Bearer ${token}` } : undefined;
    const response = await fetch(url, { headers, signal }).catch((error: unknown) => {
      const message = `${quote(name)} is not in the cache, and the model hub cannot be reached: ${causeOf(error)}. Connect once, or name a folder that holds the model.`;
      refuseModel('no_network', message);
    });
    const { ok, status, body } = response;
    if (ok) return response;
    await body?.cancel();
    const unknown = `There is no such file or folder as ${quote(name)}, and the model hub has no such model or revision (HTTP ${status}). A private model needs HF_TOKEN, or "hf auth login".`;
    if ([401, 403, 404].includes(status)) refuseModel('unknown_model', unknown);
    refuseModel(
      'download_failed',
      `The model hub answered HTTP ${status} for ${quote(name)}. Try again later.`,
    );
  };

/** Downloads the files that Floor reads of a model, all at one commit, and gives that commit. */
export async function downloadModel(
  name: string,
  revision: string,
  folder: string,
  { signal, onProgress }: JobControls,
): Promise<string> {
  const hubUrl = hubAddress();
  const hub = { hubUrl, repo: name, fetch: hubFetch(name, signal) };
  const failed = (what: string, error: unknown): never => {
    signal?.throwIfAborted();
    if (error instanceof InputError) throw error;
    const message = `The download of ${what} of ${quote(name)} was cut off or damaged: ${causeOf(error)}. Run the command again.`;
    refuseModel('download_failed', message);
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

  async function save(file: ListFileEntry): Promise<void> {
    const target = join(folder, file.path);
    await mkdir(dirname(target), { recursive: true });
    await pipeline(chunksOf(file), createWriteStream(target));
    if (file.lfs && (await hashFile(target)) !== file.lfs.oid)
      failed(file.path, 'its SHA-256 differs from the one stated');
  }

  const weights = weightsAmong((path) => listed.has(path), name);
  for (const file of [...SETTINGS, TOKENIZER, weights].flatMap((path) => listed.get(path) ?? []))
    await save(file);
  const inFolder = [...listed.values()].filter(({ path }) => dirname(path) === dirname(weights));
  const beside = new Map(inFolder.map((file) => [basename(file.path), file]));
  for (const data of dataFilesOf(join(folder, weights), [...beside.keys()])) await save(beside.get(data)!);
  return commit;
}
