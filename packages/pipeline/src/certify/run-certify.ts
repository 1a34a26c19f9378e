import {
  type Certificate,
  type CertificateInput,
  issueCertificate,
  type ReplayOptions,
  replayOptionsSchema,
} from '@floor/certify';
import { baseName, type JobControls, sha256 } from '@floor/core';
import { renderBadge } from '@floor/report';
import { certificateBadge, type CertificateCommands, certificateReport } from '@floor/report/certify';
import { commandLine } from '../command-line.js';
import type { Outcome, OutputFile } from '../outcome.js';
import { VECTORS_FILE } from '../vectors/vectors.js';
import {
  type CertifyFiles,
  certifyInputs,
  type CertifyInputs,
  hashesOf,
  loadInputs,
} from './certify-inputs.js';
import type { Loaded } from './load-benchmark.js';
import { keptFrom, splitFiles } from './split-files.js';
import { hasRepeatedIds, WEIGHTS_FILE, weightsFile } from './weights-file.js';

export const BADGE_FILE = 'badge.svg';

export interface RunCertifyOptions extends ReplayOptions {
  /** The time of issue, in ISO 8601. */
  issuedAt: string;
  commands?: CertificateCommands;
}

/** A certification, with the input that its kept rows were written from. */
export interface Certified extends Outcome<Certificate> {
  kept: Loaded;
}

export const badgeOf = (certificate: Certificate): OutputFile => ({
  name: BADGE_FILE,
  content: renderBadge(certificateBadge(certificate)),
});

export function replayLine(inputs: readonly CertificateInput[], options: ReplayOptions): string {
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
  return issue(await loadInputs(files, options), options, controls);
}

export async function issue(
  loaded: CertifyInputs,
  options: RunCertifyOptions,
  controls: JobControls,
): Promise<Certified> {
  const { files, source, subset } = loaded;
  const { certification, considered, weights } = await certifyInputs(loaded, options, controls);
  files.vectors?.recordIn(certification);
  const weighted =
    weights && !hasRepeatedIds(weights)
      ? [{ name: WEIGHTS_FILE, content: weightsFile(weights, certification.scope!.level!) }]
      : [];
  if (weights && weighted.length === 0) {
    const message = `${WEIGHTS_FILE} was not written, since the ids repeat and could not be joined to a run log.`;
    certification.warnings.push({ code: 'no_weights', message });
  }
  const kept = keptFrom(source, subset, certification);
  const rows = await splitFiles(source, kept, certification, considered);
  const inputs = hashesOf(files);
  if (certification.embeddings)
    inputs.push({ role: 'vectors', name: VECTORS_FILE, sha256: certification.embeddings.sha256 });
  const replayOptions = recorded({
    ...options,
    ...source.benchmark.mapping,
    split: (files.source.folder ?? files.subset?.folder)?.choice ?? options.split,
    protocol: certification.protocol,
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
    report: certificateReport(certificate, source.benchmark.described, options.commands),
    files: [
      { name: 'certificate.json', content: printCertificate(certificate) },
      ...rows,
      ...weighted,
      ...(files.vectors?.fileNamed(VECTORS_FILE) ?? []),
      badgeOf(certificate),
    ],
  };
}

/** Indented JSON, with each list of numbers on one line. */
function printCertificate(certificate: Certificate): string {
  return `${JSON.stringify(certificate, null, 2).replace(/\[\n[\d\s,.]+\]/g, (list) => list.replace(/\s+/g, ''))}\n`;
}
