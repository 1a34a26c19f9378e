import type { AuditResult, Certificate, Embeddings } from '@floor/certify';
import { countOf, listSome, withThousands } from '@floor/core';
import { type Fact, paragraph, type Part, section } from '../blocks.js';
import { fixed } from '../format.js';
import type { Section } from '../report.js';

/** Which columns were read, in a line. A wrong guess would make the verdict another file's. */
export function readAs(rows: number, described: readonly [string, string][]): Part<Section> {
  const columns = described
    .filter(([role]) => role !== 'classes')
    .map(([role, reading]) => `${role}: ${reading}`);
  return section('Read as', paragraph([countOf(rows, 'row'), ...columns].join('; ')));
}

/** Which readers a certificate covers, and how many rows they learned from. */
export function scopeOf({ scope, heldOut, revision, split, source, transfer }: Certificate): string {
  const names = (scope?.readers ?? heldOut.probes.map(({ name }) => name)).join(', ') || 'no reader';
  const removed = transfer ? `, or from the ${withThousands(source.n - split.n)} removed ones` : '';
  if (scope && !scope.crossFitted)
    return `${names}; they learned from ${countOf(scope.trainedOn, 'row')} of the training split`;
  const trainedOn = scope
    ? `${countOf(scope.trainedOn, 'row')} of the source, in the other folds`
    : `at most ${countOf(Math.ceil((revision.startsWith('v1') ? 0.8 : 0.9) * split.n), 'kept row')}`;
  return `${names}; with no training split, they learned from ${trainedOn}${removed}`;
}

export const describeEmbeddings = ({ model, revision, texts }: Embeddings): string =>
  `${model}${revision === null ? '' : ` at ${revision.slice(0, 12)}`}, on ${countOf(texts, 'text')}`;

const describeOverlap = (
  { n, exact, near, paraphrase, ids }: NonNullable<Certificate['overlap']>,
  noun: string,
): string =>
  `${countOf(n, 'row')} (${withThousands(exact.length)} exact, ${withThousands(near.length)} near${paraphrase ? `, ${withThousands(paraphrase.length)} close in meaning` : ''}): ${noun} ${listSome(ids)}`;

const describeWeights = ({ effectiveRows, blind, chance }: NonNullable<Certificate['weights']>): string =>
  `${countOf(Math.round(effectiveRows), 'effective row')}; they are fitted to bring the blind reader to ${fixed(blind)}, against ${fixed(chance)} by chance`;

/** The vectors, the overlap with the training split and the weights, where a result has them. */
export function trainingFacts(result: AuditResult | Certificate): Fact[] {
  const { embeddings, overlap, weights } = result;
  const noun = ('split' in result ? result.split.ids : result.idColumn) ? 'ids' : 'positions';
  return [
    ['embeddings', embeddings && describeEmbeddings(embeddings)],
    ['overlap', overlap && (overlap.n === 0 ? 'none' : describeOverlap(overlap, noun))],
    [
      'weights',
      weights && (weights.balanced === false ? 'none can take the cues out' : describeWeights(weights)),
    ],
  ];
}
