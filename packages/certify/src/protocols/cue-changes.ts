import { listSome, quote } from '@floor/core';
import type { CueSearch } from '../cues/cue-list.js';
import type { Certification } from '../certificate/schema.js';
import { type Cued, cuedRows, facing, nameOf } from '../cues/describe.js';
import { type Counter, REMAINS_FROM } from '../cues/tally.js';

const CUES_LISTED = 20;
const STEPS_LISTED = 12;

type CueChanges = NonNullable<Certification['cues']>;

const strongest = ({ rules, phrases }: CueSearch): Cued[] =>
  [...rules, ...phrases].sort((a, b) => Math.abs(b.z) - Math.abs(a.z));

/** The source's strongest cues, and how each stands in the kept rows. */
export function cuesBeforeAndAfter(source: CueSearch, kept: Counter): CueChanges {
  return strongest(source)
    .slice(0, CUES_LISTED)
    .map((finding) => ({
      ...nameOf(source.prepared, finding, source.counter),
      before: facing(finding, finding),
      after: facing(finding, kept.tally(finding.mark, finding.tested)),
    }));
}

/**
 * What would mend the source, with the cues that selection could not remove first. A counter-example has the
 * feature and a label that it does not point to; enough of them bring its hits down to chance. Among
 * labelled rows that takes as many rows of the other kind, without the feature, as keep the classes' shares.
 */
export function repairSteps(source: CueSearch, kept: Counter): NonNullable<Certification['repair']>['cues'] {
  const { prepared, counter } = source;
  return strongest(source)
    .slice(0, 10 * STEPS_LISTED)
    .map((finding) => ({ finding, after: facing(finding, kept.tally(finding.mark, finding.tested)) }))
    .sort((a, b) => Number(b.after.z >= REMAINS_FROM) - Number(a.after.z >= REMAINS_FROM))
    .slice(0, STEPS_LISTED)
    .map(({ finding, after }) => {
      const { rows, hits, expected } = facing(finding, finding);
      return {
        ...nameOf(prepared, finding, counter),
        remains: after.z >= REMAINS_FROM,
        rows: cuedRows(finding, counter).map(({ row }) => prepared.benchmark.rows[row]!.position),
        counterExamples: Math.max(1, Math.ceil((hits * rows) / expected - rows - 1e-9)),
      };
    });
}

/** The gates test whole probes, so they can pass while a single cue still leans. */
export function stillLeaning(cues: CueChanges): string {
  const leaning = cues.filter(({ after }) => after.z >= REMAINS_FROM);
  const named = listSome(leaning.map(({ feature, after }) => `${quote(feature)} (z ${after.z.toFixed(1)})`));
  return named && `The kept rows pass every gate, but these cues of the source still lean in them: ${named}.`;
}
