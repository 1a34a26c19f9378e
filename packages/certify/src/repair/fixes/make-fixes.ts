import { optionName, refuse } from '@floor/core';
import { seeded } from '@floor/stats';
import type { Benchmark } from '../../benchmark/benchmark.js';
import { PUBLISHED_SEED } from '../../sample.js';
import { findOverlap } from '../../training/overlap.js';
import { FIX_NAMES, type FixName } from '../options.js';
import { type Changes, reworded, type Version, without, wordingOf } from '../version.js';
import type { Wording } from '../write-back/texts.js';
import { balancePlaces } from './answer-place.js';
import { findCopies } from './copies.js';
import { type Level, levelCapitals, levelled, levelMarks, levelSpaces } from './level.js';

export interface FixSettings {
  skipFix?: readonly (FixName | 'all')[] | undefined;
  seed?: number | undefined;
  shuffled?: boolean | undefined;
  train?: readonly Benchmark[] | undefined;
}

/** What one fix did, by the rows' positions in the source. */
export interface Fixed {
  name: FixName;
  origins: number[];
  /** The rows that it would have changed, if their layout had allowed it. */
  unwritable: number[];
}

/** A fix gives the positions to drop, or new wording; or nothing, where it does not apply to the benchmark. */
type Fix = (version: Version, settings: FixSettings) => number[] | Changes | undefined;

function levelling(level: Level): Fix {
  return (version) => {
    if (version.benchmark.shape === 'labelled') return undefined;
    const changes = new Map<number, Wording>();
    for (const row of version.benchmark.rows) {
      const wording = levelled(wordingOf(version, row), level);
      if (wording) changes.set(row.position, wording);
    }
    return changes;
  };
}

const FIXES: Record<FixName, Fix> = {
  'white-space': levelling(levelSpaces),
  'trailing-marks': levelling(levelMarks),
  'first-capitals': levelling(levelCapitals),
  copies: ({ benchmark }) => findCopies(benchmark),
  overlap: ({ benchmark }, { train = [] }) =>
    train.length === 0
      ? undefined
      : findOverlap(benchmark, train)
          // A text in common may be a stock question, so only a group that the user named counts.
          .filter(({ kind }) => kind !== 'group' || benchmark.mapping.groupKey !== undefined)
          .map(({ position }) => position),
  'answer-place': (version, { seed = PUBLISHED_SEED, shuffled }) =>
    version.benchmark.shape !== 'choice' || version.benchmark.unordered || shuffled
      ? undefined
      : balancePlaces(version, seeded(seed, 'answer-place')),
};

/** Makes each fix that applies and is not skipped. Making them again changes nothing. */
export function makeFixes(start: Version, settings: FixSettings): { version: Version; fixed: Fixed[] } {
  const { skipFix = [] } = settings;
  let version = start;
  const fixed: Fixed[] = [];
  for (const name of FIX_NAMES.filter((each) => !skipFix.includes(each) && !skipFix.includes('all'))) {
    const found = FIXES[name](version, settings);
    if (!found) continue;
    const { origins } = version;
    if (Array.isArray(found) && found.length === origins.length) {
      const message = `Every row is also in the training split. Give another one, or ${optionName('skipFix', name)}.`;
      refuse('no_rows', message, { file: start.table.file, option: 'skipFix' });
    }
    const drops = Array.isArray(found);
    const made = drops ? { version: without(version, found), unwritable: [] } : reworded(version, found);
    const failed = new Set<number>(made.unwritable);
    const positions = (drops ? found : [...found.keys()]).filter((position) => !failed.has(position));
    const originOf = (position: number): number => origins[position]!;
    fixed.push({ name, origins: positions.map(originOf), unwritable: made.unwritable.map(originOf) });
    version = made.version;
  }
  return { version, fixed };
}
