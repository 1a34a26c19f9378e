import { sha256 } from '@floor/core';
import type { InputFile } from '@floor/io';
import { runCertify, runVerify } from '@floor/pipeline/certify';
import { checkResult } from '../checks.js';
import { type Target, textFile } from '../target.js';
import { ISSUED_AT, LABELLED, PAIRS } from './benchmark.js';

async function certified(source: InputFile, protocol: 'propensity' | 'v1') {
  const { result } = await runCertify({ source }, { protocol, issuedAt: ISSUED_AT });
  return { source, certificate: textFile('certificate.json', JSON.stringify(result, null, 1)) };
}

const [propensity, v1] = [await certified(LABELLED, 'propensity'), await certified(PAIRS, 'v1')];

export const certificates: Target = {
  name: 'certificate',
  weight: 2,
  examples: [propensity.certificate, v1.certificate],
  run: async (certificate) =>
    checkResult(await runVerify({ certificate, inputs: [propensity.source, v1.source] })),
};

/** The certificate is made to name the changed source, or the replay would stop at its hash. */
export const certifiedSource: Target = {
  name: 'source',
  weight: 1,
  examples: [LABELLED],
  async run(source) {
    const text = Buffer.from(propensity.certificate.bytes).toString();
    const [before, after] = [sha256(LABELLED.bytes), sha256(source.bytes)];
    const certificate = textFile('certificate.json', text.replaceAll(before, after));
    const outcome = await runVerify({ certificate, inputs: [source] });
    checkResult(outcome);
    if (outcome.good !== (before === after)) throw new Error('The verdict does not follow the source.');
  },
};
