import { range } from '@floor/probes/engine';
import type { CueSearch } from '../cues/cue-list.js';
import { Counter } from '../cues/tally.js';
import { columnsOf, type Reader } from '../learning/readers.js';
import type { AnalysisSet } from './analysis-set.js';
import { type FamilyTest, familyTest, type TestedReader } from './family-test.js';
import { findGiveaways, type Giveaway } from './giveaways.js';

/** How some rows stand against the fixed probes and some readers. */
export interface Inspection extends FamilyTest {
  analysed: AnalysisSet;
  counter: Counter;
  tested: TestedReader[];
  giveaways: Giveaway[];
  decisiveRows: number[];
}

export async function inspect(
  cues: CueSearch,
  analysed: AnalysisSet,
  readers: readonly Reader[],
  stage: string,
): Promise<Inspection> {
  const { prepared } = cues;
  const tested = readers.map((reader): TestedReader => {
    const { answered } = reader;
    const rows = answered && range(analysed.rows.length).filter((row) => answered[analysed.indices[row]!]);
    return { ...columnsOf(reader, prepared, analysed), reader, rows };
  });
  const counter = new Counter(prepared, analysed.indices);
  const [family, found] = await Promise.all([
    familyTest(prepared, analysed, tested, stage),
    prepared.workers.meanwhile(() => findGiveaways(cues, analysed, counter, tested)),
  ]);
  return { ...family, ...found, analysed, counter, tested };
}
