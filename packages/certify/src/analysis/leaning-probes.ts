import { range, rankingForm } from '@floor/probes/engine';
import { type PreparedBenchmark, testedClasses } from './prepared-benchmark.js';

/** The mix takes at most this many fixed probes, of those that are this many standard errors from chance. */
const MOST_PROBES = 4;
const LEAST_Z = 2;

/** Each item's rank, about zero: among its row's options, or among all rows. */
function centredRanks(scores: Float64Array, { benchmark, rowStarts }: PreparedBenchmark): Float32Array {
  const count = benchmark.rows.length;
  const { weights } = rankingForm(scores, range(count), { rowStarts });
  return new Float32Array(rowStarts ? weights : weights.map((doubled) => doubled - count - 1));
}

/** For some rows to learn from, gives the few fixed probes that lean most in them, as scores to mix. */
export function leaningProbes(prepared: PreparedBenchmark): (learn: readonly number[]) => Float32Array[] {
  const { views, benchmark, rowStarts, data } = prepared;
  const { answers, classCount } = data.rows;
  const probes = views.flatMap(({ readings }) =>
    readings.map(({ scores }) => centredRanks(scores, prepared)),
  );

  return (learn) => {
    const shares = new Float64Array(classCount);
    if (!rowStarts) for (const row of learn) shares[answers[row]!]! += 1 / learn.length;
    const leans = probes.flatMap((ranks) => {
      const byClass = new Float64Array(classCount);
      let [total, squares] = [0, 0];
      for (const row of learn) {
        const rank = ranks[rowStarts ? rowStarts[row]! + answers[row]! : row]!;
        if (!rowStarts) byClass[answers[row]!]! += rank;
        total += rank;
        squares += rank * rank;
      }
      if (rowStarts) return [{ ranks, tested: 0, z: total / Math.sqrt(squares) }];
      const spread = squares - (total * total) / learn.length;
      return testedClasses(benchmark).map((tested) => {
        const share = shares[tested]!;
        return {
          ranks,
          tested,
          z: (byClass[tested]! - share * total) / Math.sqrt(share * (1 - share) * spread),
        };
      });
    });

    return leans
      .filter(({ z }) => Math.abs(z) >= LEAST_Z && Number.isFinite(z))
      .sort((a, b) => Math.abs(b.z) - Math.abs(a.z))
      .slice(0, MOST_PROBES)
      .map(({ ranks, tested, z }) => {
        const scores = new Float32Array(data.starts.at(-1)!);
        ranks.forEach(
          (rank, item) => (scores[item * Math.max(1, classCount) + tested] = Math.sign(z) * rank),
        );
        return scores;
      });
  };
}
