import { quote, refuse } from '@floor/core';
import type { WorkerPool } from './engine/worker-pool.js';
import { type Design, isOfClass, pick } from './design.js';
import { extractFeatures, scoreItems, type TextRow } from './features/extract.js';
import { type FeatureMatrix, toMatrix } from './features/feature-matrix.js';
import type { Scorer } from './kernel/batch-scorer.js';
import { PROBES } from './probes/index.js';
import { type Dialect, DIALECTS } from './probes/passage.js';
import { isFitted, type Model, type Probe } from './probes/probe.js';

/** What a probe found in every item of the source. It is built once, and serves every subset and draw. */
export type ProbeReading =
  | { probe: Probe; scores: Float64Array }
  | { probe: Probe; features: FeatureMatrix; matrix: number; model: Model };

/** A function cannot cross threads, so workers know the built-in probes by name, and any other runs on this thread. */
function readHere(
  workers: WorkerPool,
  probe: Probe,
  rows: readonly TextRow[],
  dialect: Dialect,
): ProbeReading {
  if (isFitted(probe)) {
    const features = toMatrix(extractFeatures(probe, rows, dialect));
    return { probe, features, matrix: workers.newMatrixKey(), model: probe.model };
  }
  const scores = scoreItems([probe], rows, dialect)[0]!;
  if (scores.every(Number.isFinite)) return { probe, scores };
  const message = `The probe ${quote(probe.name)} gave a text a score that is not a finite number.`;
  refuse('bad_score', message);
}

/** Runs probes over texts, and leaves the fitted probes' features with every worker. @internal */
export async function readTexts(
  workers: WorkerPool,
  probes: readonly Probe[],
  rows: readonly TextRow[],
  dialect: Dialect['name'],
): Promise<ProbeReading[]> {
  const builtIn = probes.filter((probe) => PROBES.includes(probe));
  const fitted = builtIn.filter(isFitted);
  const fixed = builtIn.filter((probe) => !isFitted(probe));
  const readings = new Map<Probe, ProbeReading>();
  // The fixed probes take about as long as the first fitted one, so they go beside it.
  const steps = [...fitted.slice(0, 1), undefined, ...fitted.slice(1)];
  let done = 0;
  await workers.share(steps.length, async (step) => {
    workers.report('Reading the texts', done, steps.length);
    const probe = steps[step];
    if (probe) {
      const features = await workers.run('buildMatrix', probe.name, rows, dialect);
      readings.set(probe, { probe, features, matrix: workers.newMatrixKey(), model: probe.model });
    } else {
      const names = fixed.map(({ name }) => name);
      const columns = await workers.run('scoreItems', names, rows, dialect);
      fixed.forEach((each, i) => readings.set(each, { probe: each, scores: columns[i]! }));
    }
    done++;
  });
  const all = probes.map((probe) => readings.get(probe) ?? readHere(workers, probe, rows, DIALECTS[dialect]));
  const matrices = all.filter((reading) => 'matrix' in reading);
  await Promise.all(matrices.map(({ matrix, features }) => workers.runEverywhere('store', matrix, features)));
  return all;
}

/** A reading as a scorer of a test's items. @internal */
export function scorerOf(reading: ProbeReading, items: Uint32Array): Scorer {
  if ('scores' in reading) return { scores: pick(reading.scores, items) };
  return { matrix: reading.matrix, model: reading.model };
}

/** A scorer's scores for one class against the rest. Fitted scores are out of fold. @internal */
export async function scoresOf(
  workers: WorkerPool,
  scorer: Scorer,
  { items, folds, labels }: Pick<Design, 'items' | 'folds' | 'labels'>,
  tested = 1,
): Promise<Float64Array> {
  if (!('matrix' in scorer)) return 'scores' in scorer ? scorer.scores : scorer.counts;
  return workers.run('fit', scorer.matrix, scorer.model, { items, folds, labels: isOfClass(labels, tested) });
}
