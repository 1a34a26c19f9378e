import { countOf, isBlank, listSome, type Warning, warningsFrom } from '@floor/core';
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
  const named = (index: number): string => idAt(rows[index]!.position);
  const about = (what: string, found: readonly number[], consequence: string): string | false =>
    found.length > 0 &&
    `${what}: ${countOf(found.length, 'row')} (${noun} ${listSome(found.map(named))}). ${consequence}`;
  const repeatsOption = (index: number): boolean => {
    const { texts } = rows[index]!;
    return shape !== 'labelled' && new Set(texts.map((text) => text.trim())).size < texts.length;
  };
  const copies = where((index) => units.standIn[index] !== index);
  const [conflicts, repeats] = [units.conflicts.flat(), where(repeatsOption)];
  const empty = where((index) => rows[index]!.texts.some(isBlank));
  const warnings = warningsFrom({
    duplicates: about('Duplicates of an earlier row', copies, 'Copies with the same label count once.'),
    conflicting_labels: about(
      'Duplicates with conflicting labels',
      conflicts,
      'They all stay, and share a fold.',
    ),
    near_duplicates: about(
      'Near duplicates of an earlier row',
      units.alike,
      'They stay, and share a fold with it.',
    ),
    repeated_options: about(
      'A repeated option',
      repeats,
      'Where it is the right one, a guess is right more often.',
    ),
    empty_texts: about('An empty text', empty, 'They were tested as they are.'),
  });
  return [...warnings, ...tellingColumns(benchmark, analysed)];
}
