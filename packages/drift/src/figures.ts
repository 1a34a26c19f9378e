import { seeded } from '@floor/stats';
import { bandsOf } from './floor-test/bands.js';
import type { Subsets } from './floor-test/subsets.js';
import { known, medianInterval, medianOfKnown } from './floor-test/summary.js';
import { testGaps } from './gap-test.js';
import type { DriftResult, FloorTest, GapPair } from './result.js';

type Figures = FloorTest &
  Pick<DriftResult, 'medianDeltaInterval' | 'medianFloor' | 'medianDrift' | 'nullMoved'> &
  Pick<DriftResult, 'bands' | 'bandTies' | 'sensitivity' | 'domains' | 'gap'>;

/** All that follows from the cells and the gap pairs, whether they were measured or read from a release. */
export function figuresOf(subsets: Subsets, gapPairs: readonly GapPair[], seed: number): Figures {
  const cells = subsets.all.cells.map(({ text }) => text);
  return {
    ...subsets.all.test(),
    medianDeltaInterval: medianInterval(known(cells.map(({ delta }) => delta)), seeded(seed, 'delta')),
    medianFloor: medianOfKnown(cells.map(({ floor }) => floor)),
    medianDrift: medianOfKnown(cells.map(({ drift }) => drift)),
    nullMoved: subsets.all.pooled?.histogram() ?? [],
    ...bandsOf(cells),
    sensitivity: subsets.sensitivity(),
    domains: subsets.domains.cells.length > 0 ? subsets.domains.test() : null,
    gap: testGaps(gapPairs, seed),
  };
}
