import {
  type CertificateInput,
  compareCertificates,
  type Difference,
  type Recipe,
  recipeOf,
  type Verification,
} from '@floor/certify';
import { baseName, InputError, type JobControls, sha256 } from '@floor/core';
import { type InputFile, readJson } from '@floor/io';
import { verificationReport } from '@floor/report/certify';
import { rowPathsOf } from '../dataset/index.js';
import type { Outcome } from '../outcome.js';
import { Vectors } from '../vectors/vectors.js';
import { changedOutput, dueAt } from './check-outputs.js';
import { type Certified, runCertify } from './run-certify.js';
import { WEIGHTS_FILE } from './weights-file.js';

export interface VerifyFiles {
  certificate: InputFile;
  /** The source and any further inputs, in any order. They are matched by hash. */
  inputs: readonly InputFile[];
  /** Those of the inputs that the caller named as the source. One of them must be an input of the certificate. */
  namedAsSource?: readonly InputFile[];
  /** Files of rows that were written with the certificate, to check too. */
  outputs?: readonly InputFile[];
}

type Hashed = InputFile & { sha256: string };

/** An input that was not given is a usage error; one that was given and is not the same is a difference. */
function changedInputs({ inputs }: Recipe, given: readonly Hashed[], file: string): Difference[] {
  const lacking = inputs.filter((input) => !given.some((each) => each.sha256 === input.sha256));
  const spare = given.filter((each) => !inputs.some((input) => input.sha256 === each.sha256));
  if (lacking.length > spare.length) {
    const faults = lacking.map(({ role, name, sha256: hash }) => {
      const message = `It was made with ${name} (${role}, SHA-256 ${hash.slice(0, 12)}…), and no file given has that hash.`;
      return { code: 'missing_input', file, message, option: role === 'source' ? 'source' : 'with' };
    });
    throw new InputError(faults);
  }
  return lacking.map(({ role, name, sha256: recorded }, i) => {
    const other = spare.find((each) => baseName(each.name) === name) ?? spare[i]!;
    const message = `${other.name} is not the ${role} file that was certified: its SHA-256 is ${other.sha256.slice(0, 12)}…, and the certificate has ${recorded.slice(0, 12)}…`;
    return {
      path: role === 'source' ? 'source.sha256' : `inputs.${role}.sha256`,
      recorded,
      found: other.sha256,
      message,
    };
  });
}

async function changedOutputs(
  outputs: readonly InputFile[],
  { files, kept }: Certified,
): Promise<Difference[]> {
  const pathOf = ({ name }: InputFile): string => dueAt(name, files)?.name ?? baseName(name);
  const changed = await Promise.all(
    outputs.map((output) => changedOutput(output, pathOf(output), dueAt(output.name, files))),
  );
  // With some of a split's files gone, the others would pass for all of it.
  const parts = files.filter(({ name }) => rowPathsOf(kept.file).includes(name));
  const gone = parts.filter(({ name }) => !outputs.some((output) => pathOf(output) === name));
  const missing = gone.map(({ name, content }) => ({
    path: name,
    recorded: null,
    found: sha256(content),
    message: `${name} is missing from the split`,
  }));
  return [...changed.flat(), ...(gone.length < parts.length ? missing : [])];
}

async function verify(
  { certificate, inputs, namedAsSource = inputs, outputs = [] }: VerifyFiles,
  controls: JobControls,
): Promise<Verification> {
  const stored = readJson(certificate);
  const recipe = recipeOf(stored, certificate.name);
  const given = inputs.map((file) => ({ ...file, sha256: sha256(file.bytes) }));
  const named = given.filter((_, at) => namedAsSource.includes(inputs[at]!));
  const isRecorded = (file: Hashed): boolean => recipe.inputs.some((input) => input.sha256 === file.sha256);
  const original = recipe.inputs.find(({ role }) => role === 'source')!.sha256;
  // The original among the further inputs must not vouch for an edited source.
  const credited = named.some(isRecorded) ? given : given.filter((file) => file.sha256 !== original);
  const changed = changedInputs(recipe, credited, certificate.name);
  if (changed.length > 0)
    return { verified: false, differences: changed, status: null, outputsChecked: [], warnings: [] };

  // Each file takes the name that it had, so that a renamed copy replays alike.
  const filesFor = (wanted: CertificateInput['role']): Hashed[] =>
    recipe.inputs
      .filter(({ role }) => role === wanted)
      .map(({ name, sha256: hash }) => ({ ...given.find((file) => file.sha256 === hash)!, name }));
  const files = {
    source: filesFor('source')[0]!,
    subset: filesFor('subset')[0],
    labels: filesFor('labels')[0],
    readerScores: filesFor('readerScores'),
    scores: filesFor('scores'),
    train: filesFor('train'),
    vectors: filesFor('vectors').map((file) => Vectors.fromFile(file))[0],
  };
  const replay = await runCertify(
    files,
    {
      ...recipe.options,
      revision: recipe.revision,
      readingRevision: recipe.readingRevision ?? 1,
      issuedAt: '',
    },
    controls,
  );
  // Weights that lie beside a certificate of another protocol came from an audit.
  const hasWeights = replay.files.some(({ name }) => name === WEIGHTS_FILE);
  const written = outputs.filter(({ name }) => hasWeights || baseName(name) !== WEIGHTS_FILE);
  const differences = [
    ...compareCertificates(stored as object, replay.result),
    ...(await changedOutputs(written, replay)),
  ];
  const unused = given.filter((file) => !isRecorded(file));
  return {
    verified: differences.length === 0,
    differences,
    status: replay.result.status,
    outputsChecked: written.map(({ name }) => dueAt(name, replay.files)?.name ?? baseName(name)),
    ...(replay.result.embeddings && { embeddings: replay.result.embeddings }),
    warnings: unused.map(({ name }) => ({
      code: 'unused_input',
      message: `${name} is not an input of this certificate, and was not used.`,
    })),
  };
}

/** `floor verify`: replays a certificate from its options, read as data, and compares everything. */
export async function runVerify(
  files: VerifyFiles,
  controls: JobControls = {},
): Promise<Outcome<Verification>> {
  const result = await verify(files, controls);
  return {
    result,
    good: result.verified,
    report: verificationReport(result, files.certificate.name),
    files: [],
  };
}
