import { groupBy, type Row } from '@floor/core';
import { seeded } from '@floor/stats';
import type { Subject } from '../estimate/estimate.js';
import { winnerOf } from '../series/cells.js';
import { rowsOf } from '../series/series.js';

/**
 * A sheet for people to fill in: the same random questions for every system, mixed, and without the judge's scores.
 * The labels that there are come first and are kept, so a larger sample adds to a smaller one.
 */
export function sampleToLabel(subjects: readonly Subject[], size: number, seed: number): Row[] {
  const systems = subjects.filter(({ series }) => series.role !== 'floor');
  const byJudge = groupBy(systems, ({ series }) => JSON.stringify([series.name, series.reference]));
  const answers = [...byJudge.values()].flatMap(([subject]) =>
    subject!.series.items
      .filter((item) => rowsOf(item).length > 0)
      .map((item) => ({ ...subject!, item, labels: subject!.people?.pairs.get(item.id) })),
  );
  const units = [...groupBy(answers, ({ item }) => item.unit)].map(([unit, own]) => ({
    own,
    draw: seeded(seed, 'sample', unit).next() - Number(own.some(({ labels }) => labels)),
  }));
  const chosen = units.sort((a, b) => a.draw - b.draw).filter(({ draw }, at) => at < size || draw < 0);
  const isPaired = ({ hasReference, reference }: Subject['series']): boolean =>
    hasReference && !subjects.some(({ series }) => series.name === reference);
  return chosen.flatMap(({ own }) =>
    own
      .map(({ series, item, labels }) => {
        const random = seeded(seed, 'run', series.name, item.id);
        const seen = item.slots.flatMap(([slot]) => slot!.judgment ?? []);
        const { run, input, output, referenceOutput } = seen[random.below(seen.length)] ?? {};
        const label = labels?.[0]?.[1];
        const texts = {
          ...(input !== undefined && { question: input }),
          ...(output !== undefined && { answer: output }),
          ...(referenceOutput !== undefined && { reference_answer: referenceOutput }),
        };
        const blanks = series.hasScores
          ? {
              score: label ? label.score + series.min : null,
              ...(isPaired(series) && { reference_score: label ? label.reference + series.min : null }),
            }
          : { winner: label ? winnerOf(label) : null };
        const names = {
          item: item.id,
          system: series.name,
          ...(seen.length > 1 && !series.repeats && { run }),
        };
        return { draw: random.next(), row: { ...names, ...texts, ...blanks } };
      })
      .sort((a, b) => a.draw - b.draw)
      .map(({ row }) => row),
  );
}
