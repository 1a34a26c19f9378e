import { groupBy } from '@floor/core';
import { range, rankingForm } from '@floor/probes/engine';
import { mean } from '@floor/stats';
import { type PreparedBenchmark, testedClasses } from './prepared-benchmark.js';

/** The mix takes at most this many fixed probes, of those that are this many standard errors from chance. */
const POOLED = { most: 4, leastZ: 2 };
/** And as many of each subset, of those that are this far from how they lean in the other rows. */
const WITHIN = { most: 2, leastZ: 3.5 };

/** How a probe leans toward a class, or toward the right option, in some rows. */
interface Lean {
  ranks: Float32Array;
  tested: number;
  /** The score statistic and its variance. Their ratio is about the probe's weight in a logit. */
  score: number;
  information: number;
}

/** Each item's rank, about zero: among its row's options, or among all rows. */
function centredRanks(scores: Float64Array, { benchmark, rowStarts }: PreparedBenchmark): Float32Array {
  const count = benchmark.rows.length;
  const { weights } = rankingForm(scores, range(count), { rowStarts });
  return new Float32Array(rowStarts ? weights : weights.map((doubled) => doubled - count - 1));
}

function leansIn(prepared: PreparedBenchmark, probes: readonly Float32Array[], rows: number[]): Lean[] {
  const { benchmark, rowStarts, data } = prepared;
  const { answers, classCount } = data.rows;
  const shares = new Float64Array(classCount);
  if (!rowStarts) for (const row of rows) shares[answers[row]!]! += 1 / rows.length;
  return probes.flatMap((ranks) => {
    const byClass = new Float64Array(classCount);
    let [total, squares] = [0, 0];
    for (const row of rows) {
      const rank = ranks[rowStarts ? rowStarts[row]! + answers[row]! : row]!;
      if (!rowStarts) byClass[answers[row]!]! += rank;
      total += rank;
      squares += rank * rank;
    }
    if (rowStarts) return [{ ranks, tested: 0, score: total, information: squares }];
    return testedClasses(benchmark).map((tested) => ({
      ranks,
      tested,
      score: byClass[tested]! - shares[tested]! * total,
      information: shares[tested]! * (1 - shares[tested]!) * (squares - (total * total) / rows.length),
    }));
  });
}

function strongest(leans: readonly Lean[], { most, leastZ }: typeof POOLED): Lean[] {
  const sizeOf = ({ score, information }: Lean): number =>
    information > 1e-6 ? Math.abs(score) / Math.sqrt(information) : 0;
  return leans
    .filter((lean) => sizeOf(lean) >= leastZ)
    .sort((a, b) => sizeOf(b) - sizeOf(a))
    .slice(0, most);
}

/** For some rows to learn from, gives the few fixed probes that lean most in them, pooled and by subset, as scores to mix. */
export function leaningProbes(prepared: PreparedBenchmark): (learn: number[]) => Float32Array[] {
  const { views, benchmark, data, subsets } = prepared;
  const { itemStarts, classCount } = data.rows;
  const probes = views.flatMap((view) => view.readings).map(({ scores }) => centredRanks(scores, prepared));
  const everyRow = [...benchmark.rows.keys()];
  const members = groupBy(subsets ? everyRow : [], (row) => subsets!.values[row]);
  const write = (lean: Lean, rows: readonly number[], earlier?: Float32Array): Float32Array => {
    const { ranks, tested, score, information } = lean;
    const into = earlier ?? new Float32Array(data.starts.at(-1)!);
    // A subset's mean rank would only tell the subset.
    const centre = classCount > 0 ? mean(rows.map((row) => ranks[row]!)) : 0;
    for (const row of rows) {
      for (let item = itemStarts[row]!; item < itemStarts[row + 1]!; item++)
        into[item * Math.max(1, classCount) + tested] = (score / information) * (ranks[item]! - centre);
    }
    return into;
  };

  return (learn) => {
    const all = leansIn(prepared, probes, learn);
    const chosen = strongest(all, POOLED);
    const within: Float32Array[] = [];
    for (const [name, rows] of groupBy(subsets ? learn : [], (row) => subsets!.values[row])) {
      const own = leansIn(prepared, probes, rows).map((lean, at) => ({
        ...lean,
        score: lean.score - (lean.information * all[at]!.score) / Math.max(1e-6, all[at]!.information),
      }));
      for (const [at, lean] of strongest(own, WITHIN).entries())
        within[at] = write(lean, members.get(name)!, within[at]);
    }
    return [...chosen.map((lean) => write(lean, everyRow)), ...within];
  };
}
