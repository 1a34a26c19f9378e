import {
  type Certificate,
  certificateSchema,
  checkIntact,
  compareCertificates,
  type Difference,
  isReplayable,
  type Recipe,
  recipeOf,
  type Retest,
  type Verification,
} from '@floor/certify';
import { baseName, type JobControls, present, sha256 } from '@floor/core';
import { type InputFile, readJson } from '@floor/io';
import { verificationReport } from '@floor/report/certify';
import { leftOutOfReplay, loaderFor } from '../migrations/benchmark.js';
import type { Outcome, OutputFile } from '../outcome.js';
import { VECTORS_FILE } from '../vectors/vectors.js';
import { type CertifyFiles, certifyInputs, type CertifyInputs, loadInputs } from './certify-inputs.js';
import { changedOutputs, dueAt } from './check-outputs.js';
import type { Loaded } from './load-benchmark.js';
import { matchInputs } from './match-inputs.js';
import { badgeOf, issue, replayLine } from './run-certify.js';
import { keptFrom, splitFiles } from './split-files.js';
import { areWeightsOf, WEIGHTS_FILE } from './weights-file.js';

/** Stronger readers than a certificate was made with. */
type Challenge = Pick<CertifyFiles, 'train' | 'readerScores' | 'vectors'>;

export interface VerifyFiles {
  certificate: InputFile;
  /** The source and any further inputs, in any order. They are matched by hash. */
  inputs: readonly InputFile[];
  /** Those of the inputs that the caller named as the source. One of them must be an input of the certificate. */
  namedAsSource?: readonly InputFile[];
  /** Files that were written with the certificate, to check too. */
  outputs?: readonly InputFile[];
  challenge?: Challenge;
}

/** What a certificate and its inputs give: how it differs from that, and the files that are due beside it. */
interface Check {
  differences: Difference[];
  due: OutputFile[];
  /** The input that the kept rows are written from. */
  kept: Loaded;
  status: Verification['status'];
}

function misstated(path: string, recorded: string, found: string, message: string): Difference[] {
  return recorded === found ? [] : [{ path, recorded, found, message }];
}

/** Checks all that needs no protocol. */
async function intact(certificate: Certificate, inputs: CertifyInputs, outputs: InputFile[]): Promise<Check> {
  const { source, subset, files } = inputs;
  const { status, split } = certificate;
  const { differences, considered } = checkIntact(certificate, source.benchmark);
  if (differences.length > 0) return { differences, due: [], kept: source, status };
  const kept = keptFrom(source, subset, certificate);
  const rows = await splitFiles(source, kept, { ...certificate, warnings: [] }, considered);
  const weights = outputs.find(({ name }) => baseName(name) === WEIGHTS_FILE);
  const due = [...rows, badgeOf(certificate), ...(files.vectors?.storedAs(VECTORS_FILE) ?? [])];
  if (weights && (await areWeightsOf(certificate, weights)))
    due.push({ name: WEIGHTS_FILE, content: weights.bytes });
  const message = 'split.sha256 is not the hash of the rows that the certificate lists';
  const unlike = misstated('split.sha256', split.sha256, sha256(rows[0]!.content), message);
  return { differences: unlike, due, kept, status };
}

async function replayed(stored: object, inputs: CertifyInputs, { options }: Recipe, controls: JobControls) {
  const { result, files, kept } = await issue(inputs, { ...options, issuedAt: '' }, controls);
  return { differences: compareCertificates(stored, result), due: files, kept, status: result.status };
}

/** Holds the kept rows, as they are, to today's gates. */
async function retest(
  certificate: Certificate,
  inputs: CertifyInputs,
  isChallenge: boolean,
  controls: JobControls,
): Promise<Retest> {
  const { sample, shuffled, tolerance: allowed } = certificate.options;
  // The seed is not the certificate's, which its maker may have chosen.
  const options = { sample, shuffled, tolerance: allowed };
  const { certification } = await certifyInputs(inputs, options, controls, certificate.split.rows);
  const { revision, status, reasons, gates, floor, bound, tolerance } = certification;
  const { limits, giveaways, heldOut, tests } = certification;
  const evidence = { limits, giveaways, heldOut, tests };
  return { isChallenge, revision, status, reasons, gates, floor, bound, tolerance, ...evidence };
}

/** A challenge's readers, beside the certificate's training split. Its own vectors hold no text of another split. */
function challengeFiles(own: CertifyFiles, { train = [], readerScores, vectors }: Challenge): CertifyFiles {
  const known = new Set(own.train?.map((file) => file.sha256));
  const added = train.filter((file) => !known.has(sha256(file.bytes)));
  const { source, labels } = own;
  vectors ??= added.length > 0 ? undefined : own.vectors;
  return { source, labels, train: [...(own.train ?? []), ...added], readerScores, vectors };
}

function uncheckedIn(certificate: Certificate): string[] {
  const { embeddings, inputs, revision } = certificate;
  return present([
    'the date',
    !isReplayable(revision) && `the figures of ${revision}`,
    ...leftOutOfReplay(certificate),
    embeddings && `that ${embeddings.model} made the vectors`,
    inputs.some(({ role }) => role === 'readerScores') && "who made the readers' scores",
  ]);
}

const refuted = (differences: Difference[]): Verification => ({
  verdict: 'NOT_VERIFIED',
  verified: false,
  differences,
  status: null,
  retests: [],
  outputsChecked: [],
  unchecked: [],
  warnings: [],
});

async function verify(given: VerifyFiles, controls: JobControls): Promise<Verification> {
  const { inputs, namedAsSource = inputs, outputs = [], challenge = {} } = given;
  const stored = readJson(given.certificate);
  const recipe = recipeOf(stored, given.certificate.name);
  const inputHashes = new Set(recipe.inputs.map((input) => input.sha256));
  const own = [...(challenge.train ?? []), ...(challenge.readerScores ?? [])].filter(({ bytes }) =>
    inputHashes.has(sha256(bytes)),
  );
  const matched = matchInputs(recipe, given.certificate.name, [...inputs, ...own], namedAsSource);
  if ('differences' in matched) return refuted(matched.differences);
  const replays = isReplayable(recipe.revision);
  // A replay names what is wrong with a malformed certificate better than its schema can.
  const issues = replays ? [] : (certificateSchema.safeParse(stored).error?.issues ?? []);
  const malformed = issues.map(({ path, message }) => ({
    path: path.join('.'),
    recorded: null,
    found: null,
    message: `${path.join('.')}: ${message}`,
  }));
  if (malformed.length > 0) return refuted(malformed);

  const certificate = stored as Certificate;
  const loaded = await loadInputs(matched.files, recipe.options, loaderFor(certificate));
  // Weights beside a certificate that has none came from an audit.
  const written = outputs.filter(
    ({ name }) => certificate.weights !== undefined || baseName(name) !== WEIGHTS_FILE,
  );
  const { differences, due, kept, status } = await (replays
    ? replayed(certificate, loaded, recipe, controls)
    : intact(certificate, loaded, written));
  if (differences.length === 0) {
    const message = 'replay is not the command that its inputs and options give';
    const replay = replayLine(certificate.inputs, certificate.options);
    differences.push(...misstated('replay', certificate.replay, replay, message));
  }
  if (due.length > 0) differences.push(...(await changedOutputs(written, due, kept.file)));
  const common = {
    status,
    outputsChecked: due.length > 0 ? written.map(({ name }) => dueAt(name, due)?.name ?? baseName(name)) : [],
    warnings: matched.unused.map((name) => ({
      code: 'unused_input',
      message: `${name} is not an input of this certificate, and was not used.`,
    })),
  };
  if (differences.length > 0) return { ...refuted(differences), ...common };

  const retests: Retest[] = [];
  if (status === 'CERTIFIED' && !replays) retests.push(await retest(certificate, loaded, false, controls));
  if (status === 'CERTIFIED' && Object.values(challenge).flat().some(Boolean)) {
    const stronger = await loadInputs(challengeFiles(matched.files, challenge), recipe.options);
    retests.push(await retest(certificate, stronger, true, controls));
  }
  const verified = retests.every((each) => each.status === 'CERTIFIED');
  const { revision, bound, tolerance, limits, split, source, scope, embeddings } = certificate;
  return {
    verdict: verified ? (replays ? 'VERIFIED' : 'UPHELD') : 'NOT_UPHELD',
    verified,
    differences,
    ...common,
    recorded: { revision, bound, tolerance, limits, kept: split.n, of: source.n, level: scope?.level },
    retests,
    unchecked: uncheckedIn(certificate),
    ...(embeddings && { embeddings }),
  };
}

/** `floor verify`: whether a certificate is intact, whether it replays, and whether its rows pass today's gates. */
export async function runVerify(
  files: VerifyFiles,
  controls: JobControls = {},
): Promise<Outcome<Verification>> {
  const result = await verify(files, controls);
  const report = verificationReport(result, files.certificate.name);
  return { result, good: result.verified, report, files: [] };
}
