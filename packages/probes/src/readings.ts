import type { Crew } from './crew/crew.js';
import { type Design, isOfClass, pick } from './design.js';
import type { TextRow } from './features/extract.js';
import type { FeatureMatrix } from './features/feature-matrix.js';
import type { Scorer } from './kernel/batch-scorer.js';
import type { Dialect } from './probes/passage.js';
import { isFitted, type Model, type Probe } from './probes/probe.js';

/** What a probe found in every item of the source. It is built once, and serves every subset and draw. */
export type Reading =
  | { probe: Probe; scores: Float64Array }
  | { probe: Probe; features: FeatureMatrix; matrix: number; model: Model };

/** Runs probes over texts, and leaves the fitted probes' features with every worker. */
export async function readTexts(
  crew: Crew,
  probes: readonly Probe[],
  rows: readonly TextRow[],
  dialect: Dialect['name'],
): Promise<Reading[]> {
  const fitted = probes.filter(isFitted);
  const fixed = probes.filter((probe) => !isFitted(probe));
  const readings = new Map<Probe, Reading>();
  let done = 0;
  await crew.share(fitted.length + 1, async (step) => {
    crew.report('Reading the texts', done, fitted.length + 1);
    // The fixed probes take about as long as the first fitted one, so they go beside it.
    const probe = step === 1 ? undefined : fitted[Math.max(0, step - 1)];
    if (probe) {
      const features = await crew.run('buildMatrix', probe.name, rows, dialect);
      readings.set(probe, { probe, features, matrix: crew.newMatrixKey(), model: probe.model });
    } else {
      const columns = await crew.run(
        'scoreItems',
        fixed.map(({ name }) => name),
        rows,
        dialect,
      );
      fixed.forEach((each, i) => readings.set(each, { probe: each, scores: columns[i]! }));
    }
    done++;
  });
  const all = probes.map((probe) => readings.get(probe)!);
  await Promise.all(
    all.flatMap((each) =>
      'matrix' in each ? [crew.runEverywhere('store', each.matrix, each.features)] : [],
    ),
  );
  return all;
}

/** A reading as a scorer of a test's items. */
export function scorerOf(reading: Reading, items: Uint32Array): Scorer {
  return 'scores' in reading
    ? { scores: pick(reading.scores, items) }
    : { matrix: reading.matrix, model: reading.model };
}

/** A scorer's scores for one class against the rest. Fitted scores are out of fold. */
export async function scoresOf(
  crew: Crew,
  scorer: Scorer,
  { items, folds, labels }: Pick<Design, 'items' | 'folds' | 'labels'>,
  tested = 1,
): Promise<Float64Array> {
  if ('matrix' in scorer)
    return crew.run('fit', scorer.matrix, scorer.model, { items, folds, labels: isOfClass(labels, tested) });
  return 'scores' in scorer ? scorer.scores : scorer.counts;
}
