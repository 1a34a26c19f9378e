import { countOf, listSome, optionName, quote, type Warning } from '@floor/core';
import type { CueSearch } from '../../audit/cue-list.js';
import type { Trial } from '../../audit/trial.js';
import type { Counter } from '../../cues/tally.js';
import { type Family, LEAK_LEVEL } from '../../evidence.js';
import { findGiveaways } from '../../learning/giveaways.js';
import { learningDataOf } from '../../learning/learning-data.js';
import { columnsOf, crossFitted, namedAsLearners, trainReaders } from '../../learning/readers.js';

/** What a pass under balanced/1 leaves open. Its gates are frozen, so these are warnings, which no replay compares. */
export async function cautions(
  cues: CueSearch,
  { source, kept, counter, heldOut }: { source: Trial; kept: Trial; counter: Counter; heldOut: Family },
): Promise<Warning[]> {
  const { study } = cues;
  const warnings: Warning[] = [
    {
      code: 'no_training_split',
      message: `The readers learned from this file alone, and a reader with more data may do better, even above the bound. If the benchmark has a training split, give it with ${optionName('train')}.`,
    },
  ];
  const firing = heldOut.probes.filter(({ adjP, auroc }) => adjP < LEAK_LEVEL && auroc > 0.5);
  if (firing.length > 0) {
    const names = listSome(firing.map(({ name, auroc }) => `${name} (AUROC ${auroc.toFixed(3)})`));
    const message = `These readers are within the tolerance, but significantly above chance on the kept rows: ${names}.`;
    warnings.push({ code: 'reader_above_chance', message });
  }

  const data = await learningDataOf(study.workers, study.benchmark, { train: [] }, true);
  const plan = { readers: namedAsLearners(['marks']), ...crossFitted(study, data, source, 'learn') };
  const readers = (await trainReaders(study, data, [plan])).map((reader) => columnsOf(reader, study, kept));
  const [giveaway] = findGiveaways(cues, kept, counter, readers);
  if (giveaway) {
    const { by, pointsTo, rows, hits, expected } = giveaway;
    const cue = by === 'marks' ? 'a telling word or an extreme of style' : quote(by);
    const message = `Giveaway rows remain: ${cue} points to ${quote(pointsTo)} in ${countOf(rows, 'kept row')}, and is correct in ${hits}, against ${Math.round(expected)} by chance. ${optionName('protocol', 'propensity')} removes such rows.`;
    warnings.push({ code: 'giveaways_remain', message });
  }
  return warnings;
}
