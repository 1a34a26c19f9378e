import type { Certificate } from '@floor/certify';
import { listSome, present, withThousands } from '@floor/core';
import { type Fact, facts, paragraph, section } from '../blocks.js';
import { levelOf } from '../level.js';
import type { Report } from '../report.js';
import { LIMITS_OF_A_PASS } from './audit.js';
import { certificateReport } from './certificate.js';
import { describeEmbeddings } from './scope.js';

const READ = { labelled: 'the texts', paired: 'the two texts of each pair', choice: 'the options' } as const;

function scopeFacts(certificate: Certificate): Fact[] {
  const { revision, shape, source, split, options, heldOut, scope, overlap, embeddings } = certificate;
  const sampled =
    source.sampledFrom === undefined ? '' : `, which were sampled from ${withThousands(source.sampledFrom)}`;
  const ofSplit = scope?.crossFitted === false && `${withThousands(scope.trainedOn)}, of a training split`;
  return [
    ['Protocol', revision],
    ['Level', levelOf(scope?.level ?? (embeddings ? 'embeddings' : 'lexical'), heldOut.probes)],
    ['Split', options.split],
    ['Rows', `${withThousands(split.n)} kept of ${withThousands(source.n)}${sampled}`],
    ['Tested', `whether the wording of ${READ[shape]} gives the answer away`],
    ['Training rows', ofSplit || 'none but its own, in folds'],
    ['Rows of the source that the training split also has', overlap && withThousands(overlap.n)],
    ['Embeddings', embeddings && describeEmbeddings(embeddings)],
    ['Held-out readers', listSome(heldOut.probes, Infinity)],
  ];
}

/** A certificate as a section of a data set card. `verify` is the command that checks it. @internal */
export function cardReport(
  certificate: Certificate,
  described: readonly [string, string][],
  verify: string,
): Report {
  const { name, status, inputs, split, replay, digest } = certificate;
  const hashes = facts(
    ...inputs.map((input): Fact => [`${input.role}, ${input.name}`, input.sha256]),
    ['kept rows, certified.json', split.sha256],
    ['certificate', digest],
  );
  const columns = described.map(([role, how]) => `${role}: ${how}`).join('; ');
  const atHand = paragraph('With the source at hand, check this folder, or make it again:');
  const unsaid =
    'It says nothing of other splits, or of columns that were not read. Scores on the kept rows are not comparable with scores on the source.';
  const limits = status === 'CERTIFIED' ? 'What this pass does not mean' : 'What a pass would not mean';
  return {
    title: `Floor's test of ${name} for shortcuts`,
    verdict: certificateReport(certificate).verdict,
    sections: present([
      section('Scope', facts(...scopeFacts(certificate), ['Columns', columns])),
      section('SHA-256', hashes),
      section('Replay', atHand, { kind: 'command', text: `${verify}\n${replay}` }),
      section(limits, paragraph(LIMITS_OF_A_PASS), paragraph(unsaid)),
    ]),
    warnings: certificate.warnings.filter(({ code }) =>
      /^(?:unread|media_skipped|hidden_test_split|dropped_rows)/.test(code),
    ),
    next: [],
  };
}
