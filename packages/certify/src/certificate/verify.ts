import { InputError, quote, refuse, valueAt, type Warning } from '@floor/core';
import * as z from 'zod';
import type { Level } from '../analysis/panel.js';
import { PROTOCOLS } from '../protocols/registry.js';
import { digestOf } from './issue.js';
import { comparable, EARLIER_REVISIONS } from './migrations.js';
import {
  type Certificate,
  CERTIFICATE_FORMAT,
  type Certification,
  inputSchema,
  replayOptionsSchema,
} from './schema.js';

/** One way in which a certificate is not what its inputs give. */
export interface Difference {
  /** A key of the certificate, such as `heldOut.worst.astar`, or the name of a file. */
  path: string;
  recorded: unknown;
  found: unknown;
  message: string;
}

/** How a certificate's kept rows stand against today's gates. */
export interface Retest
  extends
    Pick<Certification, 'revision' | 'status' | 'reasons' | 'gates' | 'floor'>,
    Pick<Certification, 'bound' | 'tolerance' | 'limits' | 'giveaways' | 'heldOut' | 'tests'> {
  /** Whether the readers were those that the caller brought. */
  isChallenge: boolean;
}

/** Whether a certificate is intact, replays and is upheld. */
export interface Verification {
  verdict: 'VERIFIED' | 'UPHELD' | 'NOT_UPHELD' | 'NOT_VERIFIED';
  /** True for VERIFIED and UPHELD. */
  verified: boolean;
  differences: Difference[];
  /** The status that the replay gave, or else the certificate's own; null if it could not be checked. */
  status: Certificate['status'] | null;
  /** What the certificate says of itself. */
  recorded?: Pick<Certificate, 'revision' | 'bound' | 'tolerance' | 'limits'> & {
    kept: number;
    of: number;
    level?: Level | undefined;
  };
  /** Under an earlier revision or a challenge. */
  retests: Retest[];
  /** The files beside the certificate that were compared too. */
  outputsChecked: string[];
  /** What the certificate says that no check can show. */
  unchecked: string[];
  /** What the vectors file says made it. */
  embeddings?: Certificate['embeddings'];
  warnings: Warning[];
}

const CURRENT_REVISIONS = Object.values(PROTOCOLS).map(({ revision }) => revision);

/** Whether a revision's certificates can be made again. @internal */
export const isReplayable = (revision: string | undefined): boolean =>
  !EARLIER_REVISIONS.includes(revision ?? '');

const recipeSchema = z.object({
  inputs: z.array(inputSchema).refine((all) => all.some(({ role }) => role === 'source'), 'no source'),
  options: replayOptionsSchema,
  revision: z.string().optional().catch(undefined),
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
    const expected = `format ${quote(CERTIFICATE_FORMAT)}`;
    refuse('not_a_certificate', message, { file, expected, found: quote(format) });
  }
  // A later revision may well have options that this version cannot read, so it is named first.
  const revision = valueAt(stored, 'revision');
  const known = [...CURRENT_REVISIONS, ...EARLIER_REVISIONS];
  if (typeof revision === 'string' && !known.includes(revision)) {
    const message = `This version of Floor does not know the protocol revision ${quote(revision)}; a later one may.`;
    refuse('unknown_revision', message, { file, expected: known.join(', ') });
  }
  const parsed = recipeSchema.safeParse(stored);
  if (parsed.success) return parsed.data;
  const messages = parsed.error.issues.map(
    ({ path, message }) => `Its ${path.join('.')} cannot be read: ${message}.`,
  );
  throw new InputError(messages.map((message) => ({ code: 'bad_certificate', file, message })));
}

/** An edited certificate may hold what JSON cannot: a huge integer, NaN or an infinity. They become text. */
const printable = (_key: string, part: unknown): unknown =>
  typeof part === 'bigint' || (typeof part === 'number' && !Number.isFinite(part)) ? String(part) : part;

export function difference(path: string, recorded: unknown, found: unknown, where = 'on replay'): Difference {
  const message = `${path} is ${quote(recorded)} in the certificate, and ${quote(found)} ${where}`;
  return {
    path,
    recorded: JSON.parse(JSON.stringify(recorded ?? null, printable)),
    found: found ?? null,
    message,
  };
}

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null;

function differencesIn(path: string, recorded: unknown, found: unknown): Difference[] {
  if (!isObject(recorded) || !isObject(found) || Array.isArray(recorded) !== Array.isArray(found))
    return recorded === found ? [] : [difference(path, recorded, found)];
  const keys = [...new Set([...Object.keys(found), ...Object.keys(recorded)])];
  const own = (record: Record<string, unknown>, key: string): unknown =>
    Object.hasOwn(record, key) ? record[key] : undefined;
  const under = (key: string): string =>
    Array.isArray(found) ? `${path}[${key}]` : path ? `${path}.${key}` : key;
  const all = keys.flatMap((key) => differencesIn(under(key), own(recorded, key), own(found, key)));
  // One row more or less shifts every later position, and the first says it all.
  return Array.isArray(found) && !isObject(found[0]) ? all.slice(0, 1) : all;
}

/** These tell how a split was found in its folder, which may hold other files by now. */
const OF_THE_FOLDER = /^(?:files_skipped|hidden_test_split|training_split_unused|ambiguous_training_split)$/;

/** A certificate less what a replay need not give again. */
function replayedPart(certificate: object): object {
  const warnings = [valueAt(certificate, 'warnings')]
    .flat()
    .filter((warning) => !OF_THE_FOLDER.test(String(valueAt(warning, 'code'))));
  return { ...certificate, warnings, digest: null, issuedAt: null };
}

/** A certificate whose digest is not that of its content. */
export function digestDifferences(stored: object): Difference[] {
  const [recorded, found] = [valueAt(stored, 'digest'), digestOf(stored)];
  const message = 'the certificate was edited: it no longer has its own digest';
  return recorded === found ? [] : [{ ...difference('digest', recorded, found), message }];
}

/**
 * Every way in which a stored certificate differs from its replay, apart from the time of issue.
 *
 * @example
 * compareCertificates(JSON.parse(stored), replayed); // [] if the replay gave the same
 */
export function compareCertificates(stored: object, replayed: Certificate): Difference[] {
  const [recorded, found] = comparable(replayedPart(stored), replayedPart(replayed) as Certificate);
  const differences = differencesIn('', recorded, found);
  return differences.length > 0 ? differences : digestDifferences(stored);
}
