import { type Certificate, certificateSchema } from '@floor/certify';
import { hashJson, type Row, sha256, unlessRefused } from '@floor/core';
import { type InputFile, readJson, readTable, readText } from '@floor/io';
import { CERTIFICATE_FILE } from '../dataset/folder.js';
import { openSplit, readSplit } from '../dataset/index.js';
import { DICT_FILE } from '../dataset/write-split.js';
import type { Environment } from '../environment.js';
import { hashesOfPassing, readOutput, unprotected } from '../output-folder.js';
import { VECTORS_FILE } from '../vectors/vectors.js';
import { BADGE_FILE, badgeOf } from './run-certify.js';
import { SPLIT_FILE_NAMES } from './split-files.js';
import { areWeightsOf, WEIGHTS_FILE } from './weights-file.js';

/** Whether rows are the kept ones. A file of one subject lacks the column that names it. */
const areKept = (rows: readonly Row[], kept: readonly Row[]): boolean =>
  rows.length === kept.length &&
  rows.every((row, at) =>
    Object.keys(row).every((key) => hashJson(row[key] ?? '') === hashJson(kept[at]![key] ?? '')),
  );

/** The kept rows in a data set's own layout, with what `save_to_disk` puts beside them. */
async function layoutIn(environment: Environment, out: string, { options }: Certificate, kept: Row[]) {
  const split = await openSplit(unprotected(environment), out, options.split);
  if (!areKept((await readSplit(split, options)).rows, kept)) return [];
  const { parts, saved } = split.folder!;
  return [...[...parts, ...saved].map(({ name }) => name), ...(saved.length > 0 ? [DICT_FILE] : [])];
}

/** The files of a certificate's folder that has no record: those that agree with the certificate. */
export async function recogniseCertified(
  environment: Environment,
  out: string,
): Promise<Record<string, string>> {
  const stored = await unlessRefused(async () => {
    const [file, rows] = await Promise.all(
      [CERTIFICATE_FILE, 'certified.json'].map((name) => readOutput(environment, out, name)),
    );
    const certificate = file && certificateSchema.safeParse(readJson(file)).data;
    const isWhole = certificate && rows && sha256(rows.bytes) === certificate.split.sha256;
    return certificate && { certificate, kept: isWhole ? (readJson(rows) as Row[]) : undefined };
  });
  if (!stored) return {};
  const { certificate, kept } = stored;
  const { source, split, options, inputs, embeddings } = certificate;

  const holdsKept = async (file: InputFile): Promise<boolean> => {
    // A user's own copy in a binary format is not Floor's, though it has the same rows.
    const [binary] = /\.(?:xlsx|parquet)$/.exec(file.name) ?? [];
    if (!kept || (binary && !inputs.some(({ name }) => name.toLowerCase().includes(binary)))) return false;
    return areKept((await readSplit(file, options)).rows, kept);
  };
  const holdsLabels = async (file: InputFile): Promise<boolean> =>
    inputs.some(({ role }) => role === 'labels') &&
    [split.n, split.n + 1].includes((await readTable(file, { header: false })).rows.length);
  const layout =
    kept &&
    options.split !== undefined &&
    (await unlessRefused(() => layoutIn(environment, out, certificate, kept)));
  return hashesOfPassing(environment, out, {
    ...Object.fromEntries(
      SPLIT_FILE_NAMES.map((name) => [name, name.includes('labels') ? holdsLabels : holdsKept]),
    ),
    ...Object.fromEntries((layout || []).map((name) => [name, () => true])),
    [CERTIFICATE_FILE]: () => true,
    'certified.json': () => kept !== undefined,
    'removed.json': (file) => (readJson(file) as Row[] | null)?.length === source.n - split.n,
    'kept-ids.txt': (file) =>
      [split.rows, split.ids].some((ids) => ids?.map((id) => `${id}\n`).join('') === readText(file)),
    [BADGE_FILE]: (file) => readText(file) === badgeOf(certificate).content,
    [VECTORS_FILE]: (file) => sha256(file.bytes) === embeddings?.sha256,
    [WEIGHTS_FILE]: (file) => areWeightsOf(certificate, file),
  });
}
