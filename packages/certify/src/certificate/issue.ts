import { hashJson } from '@floor/core';
import { type Certificate, CERTIFICATE_FORMAT, type Certification } from './schema.js';

/** Where a certification came from. */
export interface Provenance extends Pick<Certificate, 'name' | 'inputs' | 'options' | 'replay' | 'issuedAt'> {
  /** The SHA-256 of the kept rows as they are written. */
  splitSha256: string;
}

/** The hash of all of a certificate but this hash and the time of issue. */
export const digestOf = (certificate: object): string =>
  hashJson({ ...certificate, digest: undefined, issuedAt: undefined });

/**
 * Makes a certificate of a certification, with its inputs, options and digest.
 *
 * @example
 * const { certification } = await certify(benchmark);
 * issueCertificate(certification, { name, splitSha256, inputs, options, replay, issuedAt });
 */
export function issueCertificate(certification: Certification, provenance: Provenance): Certificate {
  const { name, splitSha256, issuedAt, ...record } = provenance;
  const body = {
    format: CERTIFICATE_FORMAT,
    name,
    ...certification,
    source: { sha256: record.inputs.find(({ role }) => role === 'source')!.sha256, ...certification.source },
    split: { sha256: splitSha256, ...certification.split },
    ...record,
  } as const;
  return { ...body, digest: digestOf(body), issuedAt };
}
