import {
  type Certificate,
  type CertificateInput,
  certify,
  certifyOptions,
  issueCertificate,
  positionWarnings,
  type ReplayOptions,
  replayOptionsSchema,
} from '@floor/certify';
import { baseName, InputError, type JobControls, optionName, pickOptions, sha256 } from '@floor/core';
import { type InputFile, readTable } from '@floor/io';
import { renderBadge } from '@floor/report';
import { certificateBadge, certificateReport } from '@floor/report/certify';
import { commandLine } from '../command-line.js';
import type { SplitFile } from '../dataset/index.js';
import type { Outcome } from '../outcome.js';
import { type Vectors, VECTORS_FILE } from '../vectors/vectors.js';
import { loadBenchmark, type Loaded } from './load-benchmark.js';
import { keptFrom, splitFiles } from './split-files.js';
import { loadTraining } from './training.js';
import { hasRepeatedIds, WEIGHTS_FILE, weightsFile } from './weights-file.js';

/** A file, with its hash if the caller has already worked that out. */
type Input = SplitFile & { sha256?: string };

export interface CertifyFiles {
  source: Input;
  /** Rows of the source, to certify as they are. */
  subset?: Input | undefined;
  labels?: Input | undefined;
  readerScores?: readonly Input[] | undefined;
  scores?: readonly Input[] | undefined;
  train?: readonly Input[] | undefined;
  vectors?: Vectors | undefined;
}

export interface RunCertifyOptions extends ReplayOptions {
  /** The time of issue, in ISO 8601. */
  issuedAt: string;
  /** The revision to replay, in place of the protocol's latest. */
  revision?: string | undefined;
}

/** A certification, with the input that its kept rows were written from. */
export interface Certified extends Outcome<Certificate> {
  kept: Loaded;
}

function inputsOf(files: CertifyFiles): CertificateInput[] {
  return (['source', 'subset', 'labels', 'readerScores', 'scores', 'train'] as const).flatMap((role) =>
    [files[role] ?? []]
      .flat()
      .map((file) => ({ role, name: baseName(file.name), sha256: file.sha256 ?? sha256(file.bytes) })),
  );
}

function replayLine(inputs: readonly CertificateInput[], options: ReplayOptions): string {
  const named = (wanted: CertificateInput['role']): string[] =>
    inputs.filter(({ role }) => role === wanted).map(({ name }) => name);
  const [subset] = named('subset');
  return commandLine(['certify', subset ?? named('source')[0]!], {
    ...options,
    source: subset && named('source'),
    labelsFile: named('labels'),
    readerScores: named('readerScores'),
    scores: named('scores'),
    // A folder's own training split bears its name, and needs no flag.
    train: named('train').filter((name) => options.split === undefined || name !== named('source')[0]),
    embeddings: named('vectors'),
    out: 'replay',
  });
}

/** The options that bear on the result, in one order however they were given. */
function recorded(options: ReplayOptions): ReplayOptions {
  const given = Object.keys(replayOptionsSchema.shape).map(
    (key) => [key, options[key as keyof ReplayOptions]] as const,
  );
  return Object.fromEntries(given.filter(([, value]) => value !== undefined));
}

/** `floor certify`: a benchmark in; a certificate, the kept rows and a badge out. */
export async function runCertify(
  files: CertifyFiles,
  options: RunCertifyOptions,
  controls: JobControls = {},
): Promise<Certified> {
  if (files.subset && files.labels) {
    throw new InputError({
      code: 'bad_flag',
      message: `${optionName('labelsFile')} cannot go with ${optionName('source')}: one file cannot label both sets. Put the labels in a column.`,
    });
  }
  const bare = (file: InputFile): InputFile => ({ ...file, name: baseName(file.name) });
  const source = await loadBenchmark(bare(files.source), files.labels && bare(files.labels), options);
  const { mapping } = source.benchmark;
  const subset =
    files.subset &&
    (await loadBenchmark(bare(files.subset), undefined, { ...mapping, header: options.header }));
  const readers = await Promise.all((files.readerScores ?? []).map((file) => readTable(bare(file))));
  const log = files.scores?.length
    ? await (await import('../lift/read-run-logs.js')).readRunLogs(files.scores.map(bare), options)
    : undefined;
  source.benchmark.warnings.push(
    ...[subset?.table, ...readers, log].flatMap((input) => input?.warnings ?? []),
  );

  const train = await loadTraining(files.train?.map(bare), source.benchmark, options);

  const { certification, considered, weights } = await certify(source.benchmark, {
    ...pickOptions(certifyOptions, options),
    ...controls,
    revision: options.revision,
    train,
    embed: files.vectors?.embed,
    subset: subset?.benchmark,
    readers,
    scores: log?.rows,
  });
  files.vectors?.recordIn(certification);
  const weighted =
    weights && !hasRepeatedIds(weights) ? [{ name: WEIGHTS_FILE, content: weightsFile(weights) }] : [];
  if (weights && weighted.length === 0) {
    const message = `${WEIGHTS_FILE} was not written, since the ids repeat and could not be joined to a run log.`;
    certification.warnings.push({ code: 'no_weights', message });
  }
  const joined = ['kept-ids.txt', ...weighted.map(({ name }) => name)].join(' and ');
  certification.warnings.push(...positionWarnings(source.benchmark, joined));
  const kept = keptFrom(source, subset, certification);
  const rows = await splitFiles(source, kept, certification, considered);
  const inputs = inputsOf(files);
  if (certification.embeddings)
    inputs.push({ role: 'vectors', name: VECTORS_FILE, sha256: certification.embeddings.sha256 });
  const replayOptions = recorded({
    ...options,
    ...mapping,
    readingRevision: undefined,
    split: (files.source.folder ?? files.subset?.folder)?.choice ?? options.split,
    protocol: options.protocol ?? (certification.protocol as ReplayOptions['protocol']),
  });
  const certificate = issueCertificate(certification, {
    name: options.name ?? baseName((files.subset ?? files.source).name),
    splitSha256: sha256(rows[0]!.content),
    inputs,
    options: replayOptions,
    replay: replayLine(inputs, replayOptions),
    issuedAt: options.issuedAt,
  });
  return {
    result: certificate,
    kept,
    good: certificate.status === 'CERTIFIED',
    report: certificateReport(certificate, source.benchmark.described),
    files: [
      { name: 'certificate.json', content: printCertificate(certificate) },
      ...rows,
      ...weighted,
      ...(files.vectors?.fileNamed(VECTORS_FILE) ?? []),
      { name: 'badge.svg', content: renderBadge(certificateBadge(certificate)) },
    ],
  };
}

/** Indented JSON, with each list of numbers on one line. */
function printCertificate(certificate: Certificate): string {
  return `${JSON.stringify(certificate, null, 2).replace(/\[\n[\d\s,.]+\]/g, (list) => list.replace(/\s+/g, ''))}\n`;
}
