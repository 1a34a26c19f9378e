import { seeded } from '@floor/stats';
import type { CueSearch } from '../../audit/cue-list.js';
import type { SeenTest } from '../../audit/seen-test.js';
import type { Study } from '../../audit/study.js';
import type { Trial } from '../../audit/trial.js';
import { bandGauge } from './band-gauge.js';
import { cueGauge } from './cue-gauge.js';
import { familyGauge, ownersOf } from './family-gauge.js';
import { scoreGauge } from './score-gauge.js';
import { allowingForUnits, type Gauge, type Standing } from './term.js';

/** All that selection measures. */
export interface Gauges {
  /** The named cues and the bands of the fixed probes. A row is in one or not, so its carriers are all alike. */
  marks: Gauge[];
  /** The probes' scores and the families of features. */
  probes: Gauge[];
}

/** How these scores of the source's items go with the labels. `classes` are indices into the design's. */
export function gaugeOfScores(source: Trial, scores: Float64Array, classes: readonly number[]): Gauge {
  return allowingForUnits(scoreGauge(scores, source.design, classes), source.unitOfRow);
}

export function gaugesOf(
  study: Study,
  source: Trial,
  { seen, cues, whole }: { seen: SeenTest; cues: CueSearch; whole: Standing },
): Gauges {
  const { design, unitOfRow } = source;
  const classes = [...design.classes.keys()];
  const owners = ownersOf(source, study.rowStarts?.at(-1) ?? study.benchmark.rows.length);
  const random = seeded(study.seed, 'signs');
  const readings = study.views.flatMap((view) => view.readings);
  const bands = readings.flatMap((reading, scorer) =>
    'scores' in reading && !design.rowStarts ? [bandGauge(seen.scores[0]![scorer]!)] : [],
  );
  return {
    marks: [cueGauge(cues, source), ...bands].map((gauge) => allowingForUnits(gauge, unitOfRow)),
    probes: readings.flatMap((reading, scorer) => {
      if ('scores' in reading) return [gaugeOfScores(source, seen.scores[0]![scorer]!, classes)];
      // A reader that learned the cue from the whole source must find nothing either.
      const learned = classes.map((tested) => gaugeOfScores(source, seen.scores[tested]![scorer]!, [tested]));
      return reading.model === 'vote'
        ? learned
        : [...learned, familyGauge(reading.features, source, owners, whole, random)];
    }),
  };
}
