import { countOf, listSome, type Warning } from '@floor/core';
import { idNoun, idsOf } from '../benchmark/ids.js';
import { tellingColumns } from './telling-columns.js';
import type { PreparedBenchmark } from './prepared-benchmark.js';
import type { AnalysisSet } from './analysis-set.js';

/** Faults of the data that are no wording cue, as warnings. They name rows by id, and quote no text. */
export function hygiene(prepared: PreparedBenchmark, analysed: AnalysisSet): Warning[] {
  const { benchmark, units } = prepared;
  const { rows, shape } = benchmark;
  const [idAt, noun] = [idsOf(benchmark), idNoun(benchmark)];
  const where = (test: (index: number) => boolean): number[] => [...rows.keys()].filter(test);
  const about = (code: string, found: readonly number[], what: string, consequence: string): Warning[] =>
    found.length === 0
      ? []
      : [
          {
            code,
            message: `${what}: ${countOf(found.length, 'row')} (${noun} ${listSome(found.map((index) => idAt(rows[index]!.position)))}). ${consequence}`,
          },
        ];
  const repeatsOption = (index: number): boolean => {
    const { texts } = rows[index]!;
    return shape !== 'labelled' && new Set(texts.map((text) => text.trim())).size < texts.length;
  };
  return [
    ...about(
      'duplicates',
      where((index) => units.standIn[index] !== index),
      'Duplicates of an earlier row',
      'Copies with the same label count once.',
    ),
    ...about(
      'conflicting_labels',
      units.conflicts.flat(),
      'Duplicates with conflicting labels',
      'They all stay, and share a fold.',
    ),
    ...about(
      'near_duplicates',
      units.alike,
      'Near duplicates of an earlier row',
      'They stay, and share a fold with it.',
    ),
    ...about(
      'repeated_options',
      where(repeatsOption),
      'A repeated option',
      'Where it is the right one, a guess is right more often.',
    ),
    ...about(
      'empty_texts',
      where((index) => rows[index]!.texts.some((text) => text.trim() === '')),
      'An empty text',
      'They were tested as they are.',
    ),
    ...tellingColumns(benchmark, analysed),
  ];
}
