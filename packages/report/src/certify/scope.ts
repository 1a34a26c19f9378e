import type { AuditResult, Certificate, Embeddings } from '@floor/certify';
import { countOf, listSome, withThousands } from '@floor/core';
import { fixed } from '../format.js';
import type { Section } from '../report.js';

type Fact = [string, string];

/** Which columns were read, in a line. A wrong guess would make the verdict another file's. */
export function readAs(rows: number, described: readonly Fact[]): Section {
  const columns = described
    .filter(([role]) => role !== 'classes')
    .map(([role, reading]) => `${role}: ${reading}`);
  return {
    title: 'Read as',
    blocks: [{ kind: 'text', text: [countOf(rows, 'row'), ...columns].join('; ') }],
  };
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

/** The vectors, the overlap with the training split and the weights, where a result has them. */
export function trainingFacts(
  result: Pick<AuditResult, 'overlap' | 'weights' | 'idColumn' | 'embeddings'> & {
    split?: { ids?: string[] | undefined };
  },
): Fact[] {
  const { embeddings, overlap, weights } = result;
  const noun = (result.idColumn ?? result.split?.ids) ? 'ids' : 'positions';
  const facts: Fact[] = embeddings ? [['embeddings', describeEmbeddings(embeddings)]] : [];
  if (overlap) {
    const { n, exact, near, paraphrase, ids } = overlap;
    const kinds = `${withThousands(exact.length)} exact, ${withThousands(near.length)} near${paraphrase ? `, ${withThousands(paraphrase.length)} close in meaning` : ''}`;
    facts.push(['overlap', n === 0 ? 'none' : `${countOf(n, 'row')} (${kinds}): ${noun} ${listSome(ids)}`]);
  }
  if (weights) {
    const { effectiveRows, blind, chance } = weights;
    const check = `they are fitted to bring the blind reader to ${fixed(blind)}, against ${fixed(chance)} by chance`;
    facts.push([
      'weights',
      weights.balanced === false
        ? 'none can take the cues out'
        : `${countOf(Math.round(effectiveRows), 'effective row')}; ${check}`,
    ]);
  }
  return facts;
}
