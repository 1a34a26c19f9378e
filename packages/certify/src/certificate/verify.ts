import { InputError, quote, valueAt, type Warning } from '@floor/core';
import * as z from 'zod';
import { READING_REVISION } from '../benchmark/revision.js';
import { revisionNamed } from '../protocols/registry.js';
import { digestOf } from './issue.js';
import { type Certificate, CERTIFICATE_FORMAT, inputSchema, replayOptionsSchema } from './schema.js';

/** One way in which a certificate is not what its inputs give. */
export interface Difference {
  /** A key of the certificate, such as `heldOut.worst.astar`, or the name of a file. */
  path: string;
  recorded: unknown;
  found: unknown;
  message: string;
}

/** How a certificate compares with its replay. */
export interface Verification {
  verified: boolean;
  differences: Difference[];
  /** The status that the replay gave; null if an input differed, so that there was no replay. */
  status: Certificate['status'] | null;
  /** The files beside the certificate that were compared too. */
  outputsChecked: string[];
  /** What the vectors file says made it. A replay runs no model, and so cannot check that. */
  embeddings?: Certificate['embeddings'];
  warnings: Warning[];
}

const recipeSchema = z.object({
  inputs: z.array(inputSchema).refine((all) => all.some(({ role }) => role === 'source'), 'no source'),
  options: replayOptionsSchema,
  revision: z.string().optional().catch(undefined),
  readingRevision: z.int().min(1).max(READING_REVISION, 'a later version of Floor may know it').optional(),
});

/** What a certificate says was done. The rest of it is what a replay must give again. */
export type Recipe = z.infer<typeof recipeSchema>;

/**
 * Reads the inputs and options of a stored certificate, whatever else was done to it.
 *
 * @example
 * const { inputs, options } = recipeOf(JSON.parse(stored), 'certificate.json');
 */
export function recipeOf(stored: unknown, file: string): Recipe {
  const format = valueAt(stored, 'format');
  if (format !== CERTIFICATE_FORMAT) {
    const isLater = typeof format === 'string' && format.startsWith('floor-certificate/');
    const message = isLater
      ? 'This version of Floor does not know the format; a later one may.'
      : 'It is not a certificate of Floor.';
    throw new InputError({
      code: 'not_a_certificate',
      file,
      message,
      expected: `format ${quote(CERTIFICATE_FORMAT)}`,
      found: quote(format),
    });
  }
  // A later revision may well have options that this version cannot read, so it is named first.
  const revision = valueAt(stored, 'revision');
  if (typeof revision === 'string') revisionNamed(revision, file);
  const parsed = recipeSchema.safeParse(stored);
  if (parsed.success) return parsed.data;
  throw new InputError(
    parsed.error.issues.map(({ path, message }) => ({
      code: 'bad_certificate',
      file,
      message: `Its ${path.join('.')} cannot be read: ${message}.`,
    })),
  );
}

/** An edited certificate may hold what JSON cannot: a huge integer, NaN or an infinity. They become text. */
function asJson(value: unknown): unknown {
  const isUnprintable = (part: unknown): boolean =>
    typeof part === 'bigint' || (typeof part === 'number' && !Number.isFinite(part));
  return JSON.parse(
    JSON.stringify(value ?? null, (_, part: unknown) => (isUnprintable(part) ? String(part) : part)),
  );
}

function difference(path: string, recorded: unknown, found: unknown): Difference {
  return {
    path,
    recorded: asJson(recorded),
    found: found ?? null,
    message: `${path} is ${quote(recorded)} in the certificate, and ${quote(found)} on replay`,
  };
}

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null;

function differencesIn(path: string, recorded: unknown, found: unknown): Difference[] {
  if (!isObject(recorded) || !isObject(found) || Array.isArray(recorded) !== Array.isArray(found)) {
    return recorded === found ? [] : [difference(path, recorded, found)];
  }
  const keys = [...new Set([...Object.keys(found), ...Object.keys(recorded)])];
  const own = (record: Record<string, unknown>, key: string): unknown =>
    Object.hasOwn(record, key) ? record[key] : undefined;
  const under = (key: string): string =>
    Array.isArray(found) ? `${path}[${key}]` : path ? `${path}.${key}` : key;
  const all = keys.flatMap((key) => differencesIn(under(key), own(recorded, key), own(found, key)));
  // One row more or less shifts every later position, and the first says it all.
  return Array.isArray(found) && !isObject(found[0]) ? all.slice(0, 1) : all;
}

/**
 * Every way in which a stored certificate differs from its replay. The wording of warnings may improve between
 * releases, so they are held to the certificate's own digest and not to the replay.
 *
 * @example
 * compareCertificates(JSON.parse(stored), replayed); // [] if the replay gave the same
 */
export function compareCertificates(stored: object, replayed: Certificate): Difference[] {
  const figures = (certificate: object): object => ({
    ...certificate,
    warnings: null,
    digest: null,
    issuedAt: null,
  });
  const differences = differencesIn('', figures(stored), figures(replayed));
  const [recorded, found] = [valueAt(stored, 'digest'), digestOf(stored)];
  if (differences.length > 0 || recorded === found) return differences;
  return [
    {
      ...difference('digest', recorded, found),
      message: 'the warnings or the digest were edited: the certificate no longer has its own digest',
    },
  ];
}
