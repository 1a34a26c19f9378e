import { sumOf } from '@floor/core';
import { type Dialect, Passage } from '../probes/passage.js';
import type { FittedProbe, FixedProbe } from '../probes/probe.js';
import { FeatureSink, type ItemFeatures } from './feature-sink.js';

/** One row's texts: its options, or a labelled row's one text. Each text is an item. */
export interface TextRow {
  texts: readonly string[];
  question?: string | undefined;
}

/** The features that a probe finds in each item. @internal */
export function extractFeatures(
  probe: Pick<FittedProbe, 'model' | 'features'>,
  rows: readonly TextRow[],
  dialect: Dialect,
): ItemFeatures {
  const sink = new FeatureSink(probe.model === 'count');
  for (const text of rows.flatMap(({ texts }) => texts)) {
    probe.features(new Passage(text, dialect), sink);
    sink.endItem();
  }
  return sink.finish();
}

/** Each probe's score for each item. @internal */
export function scoreItems(
  probes: readonly Pick<FixedProbe, 'score'>[],
  rows: readonly TextRow[],
  dialect: Dialect,
): Float64Array[] {
  const itemCount = sumOf(rows, ({ texts }) => texts.length);
  const columns = probes.map(() => new Float64Array(itemCount));
  let item = 0;
  for (const row of rows) {
    const passages = row.texts.map((text) => new Passage(text, dialect));
    const question = row.question === undefined ? undefined : new Passage(row.question, dialect);
    passages.forEach((passage, index) => {
      const setting = { passages, index, question };
      probes.forEach((probe, column) => (columns[column]![item] = probe.score(passage, setting)));
      item++;
    });
  }
  return columns;
}
