import type { Verification } from '@floor/certify';
import { countOf } from '@floor/core';
import type { Report } from '../report.js';

const DIFFERENCES_SHOWN = 20;

/**
 * The outcome of a replay, as a person reads it.
 *
 * @example
 * renderMarkdown(verificationReport(verification, 'certificate.json'));
 */
export function verificationReport(
  { verified, differences, status, outputsChecked, embeddings, warnings }: Verification,
  file: string,
): Report {
  const also = outputsChecked.length > 0 ? ` So do ${outputsChecked.join(', ')}.` : '';
  const more = differences.length - DIFFERENCES_SHOWN;
  const items = [
    ...differences.slice(0, DIFFERENCES_SHOWN).map(({ message }) => message),
    ...(more > 0 ? [`…and ${more} more, which the JSON result lists`] : []),
  ];
  const unchecked = embeddings
    ? [
        `The vectors were read from their file, which says that ${embeddings.model} made them. To check that too, certify the source again with the model.`,
      ]
    : [];
  return {
    title: `Verification of ${file}`,
    verdict: verified
      ? {
          label: 'VERIFIED',
          tone: 'good',
          summary: `The certificate reproduces in full, with the status ${String(status)}.${also}`,
        }
      : {
          label: 'NOT_VERIFIED',
          tone: 'bad',
          summary: `The certificate does not reproduce from these files: ${countOf(differences.length, 'difference')}.`,
        },
    sections: verified ? [] : [{ title: 'What differs', blocks: [{ kind: 'list', items }] }],
    warnings,
    next: verified
      ? unchecked
      : [
          status
            ? 'Do not rely on this certificate. Certify the source again for a true one.'
            : 'Find the exact file that was certified; a change of line endings is enough to alter a hash.',
        ],
  };
}
