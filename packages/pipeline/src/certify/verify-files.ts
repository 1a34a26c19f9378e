import { recipeOf } from '@floor/certify';
import { baseName } from '@floor/core';
import { readJson } from '@floor/io';
import { CERTIFICATE_FILE } from '../dataset/folder.js';
import { openDataset, openSplit, rowPathsOf, type SplitFile } from '../dataset/index.js';
import { type Environment, pathIn, readAll } from '../environment.js';
import { VECTORS_FILE } from '../vectors/vectors.js';
import { BADGE_FILE } from './run-certify.js';
import type { VerifyFiles } from './run-verify.js';
import { SPLIT_FILE_NAMES } from './split-files.js';
import { WEIGHTS_FILE } from './weights-file.js';

/** The name that a file was written under, whatever a browser or a person has called it since. */
function writtenAs(path: string): string {
  const name = baseName(path).replace(/ ?\(\d+\)(?=\.\w+$)/, '');
  return [...SPLIT_FILE_NAMES, WEIGHTS_FILE, BADGE_FILE].includes(name)
    ? name
    : name.replace(/^.*(?=\.)/, 'certified');
}

/** Reads a certificate, its inputs and the rows beside it. A folder that was certified is opened as it was then. */
export async function readVerifyFiles(
  environment: Environment,
  path: string,
  source: string,
  further: readonly string[] = [],
  kept: readonly string[] = [],
): Promise<VerifyFiles> {
  const place = environment.isFolder(path) ? pathIn(path, CERTIFICATE_FILE) : path;
  const certificate = await environment.read(place);
  const { inputs: recorded, options } = recipeOf(readJson(certificate), certificate.name);
  const { split } = options;
  const isDataset = (each: string): boolean => split !== undefined && environment.isFolder(each);

  const inputs: SplitFile[] = [];
  if (isDataset(source)) {
    const noTrain =
      options.noTrain === true ||
      !recorded.some(({ role, name }) => role === 'train' && name === recorded[0]!.name);
    const dataset = await openDataset(environment, source, { split, noTrain });
    inputs.push(dataset.source, ...dataset.train);
  } else inputs.push(...(await readAll(environment, [source])));
  const namedAsSource = isDataset(source) ? inputs.slice(0, 1) : [...inputs];
  for (const each of further) {
    const isSubset =
      isDataset(each) &&
      recorded.some(({ role, name }) => role === 'subset' && name === baseName(each.replace(/[\\/]+$/, '')));
    inputs.push(
      ...(isSubset ? [await openSplit(environment, each, split)] : await readAll(environment, [each])),
    );
  }

  const folder = place.slice(0, -CERTIFICATE_FILE.length);
  // A certificate may have been copied into the source's own folder, whose files are then no outputs.
  const layouts = inputs.filter(
    (file) => file.folder?.choice === split && !environment.isSameFile(file.name, folder || '.'),
  );
  const stored = recorded.some(({ role }) => role === 'vectors') ? [VECTORS_FILE] : [];
  const written = [...SPLIT_FILE_NAMES, WEIGHTS_FILE, BADGE_FILE, ...stored, ...layouts.flatMap(rowPathsOf)];
  const names = baseName(place) === CERTIFICATE_FILE ? [...new Set(written)] : [];
  const beside = names.map((name) => folder + name).filter((output) => environment.exists(output));
  const outputs = await readAll(environment, beside);
  // The vectors beside the certificate stand in for a file that was left out, never for one that was edited.
  if (inputs.length < new Set(recorded.map(({ sha256 }) => sha256)).size)
    inputs.push(...outputs.filter(({ name }) => name === folder + VECTORS_FILE));
  const elsewhere = await readAll(environment, kept);
  const named = elsewhere.map((file) => ({ ...file, name: writtenAs(file.name), path: file.name }));
  return { certificate, inputs, namedAsSource, outputs: [...outputs, ...named] };
}
