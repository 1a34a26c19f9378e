import { groupBy } from '@floor/core';
import { Passage } from '@floor/probes';
import type { Benchmark, BenchmarkRow } from '../benchmark/benchmark.js';
import type { LearningData } from './learning-data.js';
import type { Reader } from './readers.js';

/** The options that one would pick who remembered the partner's right option. */
function remembered({ texts }: BenchmarkRow, partner: BenchmarkRow): number[] {
  const right = new Passage(partner.texts[partner.answer]!);
  const similarity = texts.map((text) => (text === right.text ? 2 : new Passage(text).similarity(right)));
  return [...texts.keys()].filter((place) => similarity[place] === Math.max(...similarity));
}

/**
 * For each kind of overlap, a reader that gives the answer of a row's closest partner in the training split. The
 * learners never see those partners, but a tuned model did.
 */
export function recallReaders({ rows, shape }: Benchmark, { training, starts }: LearningData): Reader[] {
  if (!training) return [];
  const links = [...training.links.closest].sort(([a], [b]) => a - b);
  return [...groupBy(links, ([, { kind }]) => kind)].map(([kind, own]) => {
    const scores = new Float32Array(starts.at(-1)!);
    for (const [row, link] of own) {
      const partner = training.rows[link.partner]!;
      for (const candidate of shape === 'labelled' ? [partner.answer] : remembered(rows[row]!, partner))
        scores[starts[row]! + candidate] = 1;
    }
    return {
      name: `recall_${kind}`,
      description: 'the answer of the same or a similar row in the training split',
      scores,
      isCrossFitted: false,
      trainedOn: training.overlap.trainRows,
    };
  });
}
