import type { CertificateInput, Difference, Recipe } from '@floor/certify';
import { baseName, InputError, sha256 } from '@floor/core';
import type { InputFile } from '@floor/io';
import { Vectors } from '../vectors/vectors.js';
import type { CertifyFiles } from './certify-inputs.js';

type Hashed = InputFile & { sha256: string };

/** An input that was not given is a usage error; one that was given and is not the same is a difference. */
function changedInputs({ inputs }: Recipe, given: Hashed[], named: Hashed[], file: string): Difference[] {
  const lacking = inputs.filter((input) => !given.some((each) => each.sha256 === input.sha256));
  const spare = given.filter((each) => !inputs.some((input) => input.sha256 === each.sha256));
  const standIn = ({ role, name }: CertificateInput): Hashed | undefined =>
    spare.find((each) => baseName(each.name) === name) ??
    spare.find((each) => named.includes(each) === (role === 'source'));
  if (lacking.length > spare.length) {
    const absent = lacking.filter((input) => !standIn(input));
    const faults = (absent.length > 0 ? absent : lacking).map(({ role, name, sha256: hash }) => {
      const message = `It was made with ${name} (${role}, SHA-256 ${hash.slice(0, 12)}…), and no file given has that hash.`;
      return { code: 'missing_input', file, message, option: role === 'source' ? 'source' : 'with' };
    });
    throw new InputError(faults);
  }
  return lacking.map((input, i) => {
    const { role, sha256: recorded } = input;
    const other = standIn(input) ?? spare[i]!;
    const message = `${other.name} is not the ${role} file that was certified: its SHA-256 is ${other.sha256.slice(0, 12)}…, and the certificate has ${recorded.slice(0, 12)}…`;
    const path = role === 'source' ? 'source.sha256' : `inputs.${role}.sha256`;
    return { path, recorded, found: other.sha256, message };
  });
}

/** Finds each input of a certificate among some files, by its hash. */
export function matchInputs(
  recipe: Recipe,
  certificate: string,
  inputs: readonly InputFile[],
  namedAsSource: readonly InputFile[],
): { differences: Difference[] } | { files: CertifyFiles; unused: string[] } {
  const given = inputs.map((file) => ({ ...file, sha256: sha256(file.bytes) }));
  const named = given.filter((_, at) => namedAsSource.includes(inputs[at]!));
  const isRecorded = (file: Hashed): boolean => recipe.inputs.some((input) => input.sha256 === file.sha256);
  const original = recipe.inputs.find(({ role }) => role === 'source')!.sha256;
  // The original among the further inputs must not vouch for an edited source.
  const credited = named.some(isRecorded) ? given : given.filter((file) => file.sha256 !== original);
  const differences = changedInputs(recipe, credited, named, certificate);
  if (differences.length > 0) return { differences };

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
  return { files, unused: given.filter((file) => !isRecorded(file)).map(({ name }) => name) };
}
