import { aStar, drawStatistics, evaluate, isOfClass, rankingForm } from '@floor/probes';
import { mean, normalQuantile } from '@floor/stats';
import { adjustRankings, drawsFor } from '../../audit/seen-test.js';
import type { Study } from '../../audit/study.js';
import { nullOf, type Trial } from '../../audit/trial.js';
import { type Family, familyOf, GATE_LEVEL, LEAK_LEVEL } from '../../evidence.js';
import { type Answers, TRANSFER } from './answers.js';

export interface SealedTest {
  family: Family;
  gates: Record<string, boolean>;
  /** The simultaneous 95% upper limit on the readers' A*; null if none could be scored. */
  bound: number | null;
}

/** Tests every reader's answers as one family, on the same draws of the trial's null. */
export async function sealedTest(
  study: Study,
  trial: Trial,
  readers: readonly Answers[],
  tolerance: number,
): Promise<SealedTest> {
  const design = { ...trial.design, subsets: readers.map(({ rows }) => rows) };
  const cells = design.classes
    .flatMap((testedClass, tested) => {
      const labels = isOfClass(design.labels, testedClass);
      return readers.map(({ rows, scores }, subset) => {
        const own = scores[tested]!;
        return { tested, subset, scores: own, value: evaluate(rankingForm(own, rows, design), labels) };
      });
    })
    .filter(({ value }) => !Number.isNaN(value));

  const count = drawsFor(study, cells.length, 1);
  const plan = {
    design,
    scorers: cells.map(({ scores }) => ({ scores })),
    cells: cells.map(({ tested, subset }, scorer) => ({ scorer, tested, subset })),
    skipFlat: false,
  };
  const drawn = await drawStatistics(study.crew, plan, {
    draw: nullOf(study, trial, 'sealed').draw,
    count,
    stage: 'Gate: sealed readers',
  });
  const adjusted = adjustRankings(
    cells.map(({ value }) => value),
    drawn,
  );

  const results = cells.map(({ tested, subset, value }, i) => ({
    name: readers[subset]!.name,
    auroc: value,
    adjP: adjusted[i]!.adjP,
    n: readers[subset]!.rows.length,
    ...(design.classes.length > 1 && { class: study.benchmark.classes[tested]! }),
    draws: drawn[i]!,
  }));
  const transfer = results.filter(({ name }) => name === TRANSFER).map(({ auroc }) => auroc);
  const reach = normalQuantile(1 - LEAK_LEVEL / cells.length);
  const limits = cells.map(({ value }, i) => aStar(value) + reach * adjusted[i]!.nullDeviation);
  return {
    family: familyOf(results, { draws: count, seed: study.seed }),
    gates: {
      sealed_readers:
        results.length > 0 &&
        !results.some(({ adjP, auroc }) => adjP < GATE_LEVEL && aStar(auroc) > tolerance),
      // Rows are removed only from a set that leaks, so there the kept rows get no benefit of the doubt.
      ...(transfer.length > 0 && { transfer_within_tolerance: mean(transfer) <= tolerance }),
    },
    bound: limits.length > 0 ? Math.min(1, Math.max(...limits)) : null,
  };
}
