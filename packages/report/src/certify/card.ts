import type { Certificate } from '@floor/certify';
import { withThousands } from '@floor/core';
import { levelOf } from '../level.js';
import type { Report } from '../report.js';
import { LIMITS_OF_A_PASS } from './audit.js';
import { certificateReport } from './certificate.js';
import { describeEmbeddings } from './scope.js';

const READ = { labelled: 'the texts', paired: 'the two texts of each pair', choice: 'the options' } as const;

function scopeOf({
  revision,
  shape,
  source,
  split,
  options,
  heldOut,
  scope,
  overlap,
  embeddings,
}: Certificate): [string, string][] {
  const sampled =
    source.sampledFrom === undefined ? '' : `, which were sampled from ${withThousands(source.sampledFrom)}`;
  return [
    ['Protocol', revision],
    ['Level', levelOf(scope?.level ?? (embeddings ? 'embeddings' : 'lexical'), heldOut.probes)],
    ...(options.split === undefined ? [] : [['Split', options.split] satisfies [string, string]]),
    ['Rows', `${withThousands(split.n)} kept of ${withThousands(source.n)}${sampled}`],
    ['Tested', `whether the wording of ${READ[shape]} gives the answer away`],
    [
      'Training rows',
      scope?.crossFitted === false
        ? `${withThousands(scope.trainedOn)}, of a training split`
        : 'none but its own, in folds',
    ],
    ...(overlap
      ? [
          ['Rows of the source that the training split also has', withThousands(overlap.n)] satisfies [
            string,
            string,
          ],
        ]
      : []),
    ...(embeddings ? [['Embeddings', describeEmbeddings(embeddings)] satisfies [string, string]] : []),
    ['Held-out readers', heldOut.probes.map(({ name }) => name).join(', ')],
  ];
}

/** A certificate as a section of a data set card. `verify` is the command that checks it. @internal */
export function cardReport(
  certificate: Certificate,
  described: readonly [string, string][],
  verify: string,
): Report {
  const { name, status, inputs, split, replay, digest } = certificate;
  const hashes: [string, string][] = [
    ...inputs.map((input): [string, string] => [`${input.role}, ${input.name}`, input.sha256]),
    ['kept rows, certified.json', split.sha256],
    ['certificate', digest],
  ];
  return {
    title: `Floor's test of ${name} for shortcuts`,
    verdict: certificateReport(certificate).verdict,
    sections: [
      {
        title: 'Scope',
        blocks: [
          {
            kind: 'facts',
            facts: [
              ...scopeOf(certificate),
              ['Columns', described.map(([role, how]) => `${role}: ${how}`).join('; ')],
            ],
          },
        ],
      },
      { title: 'SHA-256', blocks: [{ kind: 'facts', facts: hashes }] },
      {
        title: 'Replay',
        blocks: [
          { kind: 'text', text: 'With the source at hand, check this folder, or make it again:' },
          { kind: 'command', text: `${verify}\n${replay}` },
        ],
      },
      {
        title: status === 'CERTIFIED' ? 'What this pass does not mean' : 'What a pass would not mean',
        blocks: [
          { kind: 'text', text: LIMITS_OF_A_PASS },
          {
            kind: 'text',
            text: 'It says nothing of other splits, or of columns that were not read. Scores on the kept rows are not comparable with scores on the source.',
          },
        ],
      },
    ],
    warnings: certificate.warnings.filter(({ code }) =>
      /^(?:unread|media_skipped|hidden_test_split|dropped_rows)/.test(code),
    ),
    next: [],
  };
}
